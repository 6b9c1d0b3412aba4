; The functions of internal/big.h.
        INCLUDE model.inc

        .CODE
FUNCTION __big_multiply
        mov     bx, sp
        push    si
        push    di
        LOAD_ES di, ARGUMENTS
        mov     cx, ARGUMENTS[POINTER]
        mov     si, ARGUMENTS[POINTER+2]
        mov     dx, ARGUMENTS[POINTER+4]
        jcxz    @@done
@@next: mov     bx, dx
        mov     ax, es:[di]
        mul     si
        add     ax, bx
        adc     dx, 0
        stosw
        loop    @@next
@@done: xchg    ax, dx
        pop     di
        pop     si
        RETURN

FUNCTION __big_divide
        mov     bx, sp
        push    di
        LOAD_ES di, ARGUMENTS
        mov     cx, ARGUMENTS[POINTER]
        mov     bx, ARGUMENTS[POINTER+2]
        xor     dx, dx
        jcxz    @@done
        add     di, cx
        add     di, cx
@@next: dec     di
        dec     di
        mov     ax, es:[di]
        div     bx
        mov     es:[di], ax
        loop    @@next
@@done: xchg    ax, dx
        pop     di
        RETURN

        END
