; Blocks of memory, with the string instructions.
        INCLUDE model.inc

        .CODE
FUNCTION memcpy
        mov     bx, sp
        mov     ax, di
        mov     dx, si
        SAVE_DS
        LOAD_ES di, ARGUMENTS
        LOAD_DS si, ARGUMENTS[POINTER]
        mov     cx, ARGUMENTS[2*POINTER]
        mov     bx, di
        COPY
        RESTORE_DS
        mov     si, dx
        xchg    di, ax
        xchg    ax, bx
        RESULT_IN es
        RETURN

IFNDEF FAR_VARIANT
FUNCTION __copy
        xchg    di, ax
IF FAR_POINTERS
        mov     es, dx
        mov     dx, ds
        mov     ds, cx
        xchg    si, bx
        push    bp
        mov     bp, sp
        mov     cx, [bp+2+RETURN_ADDRESS]
        pop     bp
        COPY
        mov     ds, dx
        mov     si, bx
        xchg    di, ax
        RETURN  2
ELSE
        mov     cx, ds
        mov     es, cx
        xchg    si, dx
        mov     cx, bx
        COPY
        mov     si, dx
        xchg    di, ax
        RETURN
ENDIF
ENDIF

FUNCTION memmove
        mov     bx, sp
        push    si
        push    di
        SAVE_DS
        LOAD_ES di, ARGUMENTS
        LOAD_DS si, ARGUMENTS[POINTER]
IF FAR_POINTERS
        mov     ax, es
        mov     dx, ds
        cmp     ax, dx
        jne     @@compare_paragraphs
ENDIF
        cmp     di, si
@@compared:
        mov     cx, ARGUMENTS[2*POINTER]
        mov     ax, di
        ja      @@downwards
        COPY
@@done: RESTORE_DS
        pop     di
        pop     si
        RESULT_IN es
        RETURN
@@downwards:
        std
        dec     cx
        add     si, cx
        add     di, cx
        inc     cx
        shr     cx, 1
        jnc     @@words
        movsb
@@words:
        dec     si
        dec     di
        rep     movsw
        cld
        jmp     @@done
IF FAR_POINTERS
@@compare_paragraphs:                           ; Blocks in different segments may overlap too.
        push    bx
        mov     cl, 4
        mov     bx, di
        shr     bx, cl
        add     ax, bx
        mov     bx, si
        shr     bx, cl
        add     dx, bx
        pop     bx
        cmp     ax, dx
        jne     @@compared
        mov     ax, di
        mov     dx, si
        and     ax, 15
        and     dx, 15
        cmp     ax, dx
        jmp     @@compared
ENDIF

FUNCTION memset
        mov     bx, sp
        mov     dx, di
        LOAD_ES di, ARGUMENTS
        mov     al, ARGUMENTS[POINTER]
        mov     cx, ARGUMENTS[POINTER+2]
        mov     bx, di
        mov     ah, al
        shr     cx, 1
        rep     stosw
        jnc     @@done
        stosb
@@done: mov     di, dx
        xchg    ax, bx
        RESULT_IN es
        RETURN

FUNCTION memchr
        mov     bx, sp
        mov     dx, di
        LOAD_ES di, ARGUMENTS
        mov     al, ARGUMENTS[POINTER]
        mov     cx, ARGUMENTS[POINTER+2]
        jcxz    @@absent
        repne   scasb
        jne     @@absent
        xchg    ax, di
        dec     ax
        mov     di, dx
        RESULT_IN es
        RETURN
@@absent:
        mov     di, dx
        RESULT_NULL
        RETURN

FUNCTION memcmp
        mov     bx, sp
        mov     dx, si
        push    di
        SAVE_DS
        LOAD_DS si, ARGUMENTS
        LOAD_ES di, ARGUMENTS[POINTER]
        mov     cx, ARGUMENTS[2*POINTER]
        xor     ax, ax
        shr     cx, 1
        jnc     @@words
        cmpsb
        jne     @@differ
@@words:                                        ; ZF is set if there are none.
        repe    cmpsw
        je      @@done
        mov     al, [si-2]                      ; The high bytes decide only if the low ones are equal.
        lahf
        cmp     al, es:[di-2]
        jne     @@differ
        sahf
@@differ:
        sbb     ax, ax
        or      al, 1
@@done: RESTORE_DS
        pop     di
        mov     si, dx
        RETURN

        END
