; The inner loop of text streams: see internal/library.h.
        INCLUDE model.inc

        .CODE
FUNCTION __copy_plain
        push    di
        mov     di, dx
        xchg    cx, ax
        SAVE_DS
IF FAR_POINTERS
        mov     es, bx
        mov     bx, sp
        lds     bx, ss:[bx+4+RETURN_ADDRESS]
ELSE
        push    ds
        pop     es
ENDIF
        xchg    si, bx
        jcxz    @@done
@@next: lodsb
        cmp     al, 1Ah
        jbe     @@done
        stosb
        loop    @@next
@@done: xchg    ax, di
        sub     ax, dx
        mov     si, bx
        RESTORE_DS
        pop     di
        RETURN  4*FAR_POINTERS

        END
