; char *__digits(char *end, uint64_t value, unsigned base, char ten), which divides only the words that are not zero.
        INCLUDE model.inc

VALUE   = 2 + RETURN_ADDRESS + POINTER

; Puts the digit in DL before ES:DI.
STORE_DIGIT MACRO
        LOCAL   store
        xchg    ax, dx
        add     al, '0'
        cmp     al, '9'
        jbe     store
        sub     al, '0' + 10
        add     al, [bp+VALUE+10]
store:  dec     di
        mov     es:[di], al
ENDM

        .CODE
FUNCTION __digits
        push    bp
        mov     bp, sp
        push    si
        push    di
        LOAD_ES di, [bp+2+RETURN_ADDRESS]
        mov     bx, [bp+VALUE+8]
@@shrink:
        mov     ax, [bp+VALUE+6]
        or      ax, [bp+VALUE+4]
        jnz     @@long_long
        mov     si, [bp+VALUE]
        mov     cx, [bp+VALUE+2]
@@next: xor     dx, dx
        jcxz    @@word
        xchg    ax, cx
        div     bx
        xchg    ax, cx
@@divide:
        xchg    ax, si
        div     bx
        xchg    ax, si
@@digit:
        STORE_DIGIT
        jmp     @@next
@@word: mov     ax, si
        cmp     bl, 10
        je      @@decimal
        cmp     si, bx
        jae     @@divide
        xchg    dx, si                          ; The last digit needs no division.
        test    dx, dx
        jnz     @@digit
        jmp     @@done
@@tens: div     bx
        add     dl, '0'
        dec     di
        mov     es:[di], dl
        xor     dx, dx
@@decimal:
        cmp     ax, bx
        jae     @@tens
        test    al, al
        jz      @@done
        add     al, '0'
        dec     di
        mov     es:[di], al

@@done: xchg    ax, di
        RESULT_IN es
        pop     di
        pop     si
        pop     bp
        RETURN

@@long_long:
        mov     si, 6
        xor     dx, dx
@@part: mov     ax, [bp+si+VALUE]
        div     bx
        mov     [bp+si+VALUE], ax
        dec     si
        dec     si
        jns     @@part
        STORE_DIGIT
        jmp     @@shrink

        END
