; The string functions that programs spend their time in.
        INCLUDE model.inc

; Moves ES:DI past a string's null, and leaves in CX its size, null included. Clears AX.
MEASURE MACRO
        xor     ax, ax
        mov     cx, -1
        repne   scasb
        not     cx
ENDM

; Reads DS:SI until it finds CL or a null. Unrolled, since a taken jump costs as much as a character.
SEARCH MACRO again, found, ended
again:
REPT 3
        lodsb
        cmp     al, cl
        je      found
        test    al, al
        jz      ended
ENDM
        lodsb
        cmp     al, cl
        je      found
        test    al, al
        jnz     again
ENDM

        .CODE
FUNCTION strlen
        mov     bx, sp
        mov     dx, di
        LOAD_ES di, ARGUMENTS
        MEASURE
        xchg    ax, cx
        dec     ax
        mov     di, dx
        RETURN

FUNCTION strcat
        mov     bx, sp
        push    di
        LOAD_ES di, ARGUMENTS
        MEASURE
        lea     dx, [di-1]
        jmp     copy_string
ENTRY strcpy
        mov     bx, sp
        push    di
        mov     dx, ARGUMENTS
copy_string:                                    ; To the offset in DX.
        LOAD_ES di, ARGUMENTS[POINTER]
        MEASURE
        sub     di, cx
        xchg    si, di
        xchg    di, dx
        SAVE_DS
IF FAR_POINTERS
        mov     ax, es
        mov     ds, ax
        les     ax, ARGUMENTS
ELSE
        mov     ax, ARGUMENTS
ENDIF
        COPY
        RESTORE_DS
        mov     si, dx
        pop     di
        RESULT_IN es
        RETURN

FUNCTION strcmp
        mov     bx, sp
        mov     dx, si
        mov     cx, di
        SAVE_DS
        LOAD_DS si, ARGUMENTS
        LOAD_ES di, ARGUMENTS[POINTER]
        xor     ax, ax
@@next:
REPT 4
        lodsb
        scasb
        jne     @@differ
        test    al, al
        jz      @@done
ENDM
        jmp     @@next
@@differ:
        sbb     ax, ax
        or      al, 1
@@done: RESTORE_DS
        mov     si, dx
        mov     di, cx
        RETURN

FUNCTION strncmp
        mov     bx, sp
        mov     dx, si
        push    di
        SAVE_DS
        LOAD_DS si, ARGUMENTS
        LOAD_ES di, ARGUMENTS[POINTER]
        mov     cx, ARGUMENTS[2*POINTER]
        jcxz    @@equal
@@next: lodsb
        scasb
        jne     @@differ
        test    al, al
        loopnz  @@next
@@equal:
        xor     ax, ax
        jmp     @@done
@@differ:
        sbb     ax, ax
        or      al, 1
@@done: RESTORE_DS
        pop     di
        mov     si, dx
        RETURN

FUNCTION strchr
        mov     bx, sp
        mov     dx, si
        SAVE_DS
        mov     cl, ARGUMENTS[POINTER]
        LOAD_DS si, ARGUMENTS
        SEARCH  @@next, @@found, @@absent
@@absent:
        mov     si, dx
        RESTORE_DS
        RESULT_NULL
        RETURN
@@found:
        xchg    ax, si
        dec     ax
        mov     si, dx
        RESULT_IN ds
        RESTORE_DS
        RETURN

FUNCTION strrchr
        mov     bx, sp
        mov     dx, di
        LOAD_ES di, ARGUMENTS
        MEASURE
        dec     di
        mov     al, ARGUMENTS[POINTER]
        std
        repne   scasb
        cld
        xchg    ax, di
        mov     di, dx
        jne     @@absent
        inc     ax
        RESULT_IN es
        RETURN
@@absent:
        RESULT_NULL
        RETURN

FUNCTION strstr
        mov     bx, sp
        push    si
        push    di
        SAVE_DS
        LOAD_ES di, ARGUMENTS[POINTER]
        LOAD_DS si, ARGUMENTS
        mov     ax, si
        mov     cl, es:[di]
        test    cl, cl
        jz      @@found
        lea     bx, [di+1]
        SEARCH  @@next, @@candidate, @@absent
@@absent:
        RESULT_NULL
        jmp     @@done
@@candidate:
        mov     dx, si
        mov     di, bx
@@compare:
        cmp     BYTE PTR es:[di], 0
        je      @@matched
        cmpsb
        je      @@compare
        mov     si, dx
        jmp     @@next
@@matched:
        xchg    ax, dx
        dec     ax
@@found:
        RESULT_IN ds
@@done: RESTORE_DS
        pop     di
        pop     si
        RETURN

IF FAR_POINTERS
SET_MEMBER      EQU     <es:[bx]>
ELSE
SET_MEMBER      EQU     <[bx]>
ENDIF

FUNCTION strspn
        mov     bx, sp
        push    si
        SAVE_DS
        LOAD_DS si, ARGUMENTS
IF FAR_POINTERS
        les     dx, ARGUMENTS[POINTER]
ELSE
        mov     dx, ARGUMENTS[POINTER]
ENDIF
        mov     cx, si
@@next: lodsb
        mov     bx, dx
@@member:
        mov     ah, SET_MEMBER
        test    ah, ah
        jz      @@done
        inc     bx
        cmp     al, ah
        jne     @@member
        jmp     @@next
@@done: xchg    ax, si
        stc
        sbb     ax, cx
        RESTORE_DS
        pop     si
        RETURN

FUNCTION strcspn
        mov     bx, sp
        push    si
        SAVE_DS
        LOAD_DS si, ARGUMENTS
IF FAR_POINTERS
        les     bx, ARGUMENTS[POINTER]
ELSE
        mov     bx, ARGUMENTS[POINTER]
ENDIF
        mov     dx, si
        mov     cl, SET_MEMBER
        test    cl, cl
        jz      @@one
        mov     ch, SET_MEMBER[1]
        test    ch, ch
        jz      @@one
        cmp     BYTE PTR SET_MEMBER[2], 0
        jne     @@many
        cmp     cl, ch
        jae     @@two
        xchg    cl, ch
@@two:                                          ; Most characters are above both blanks and punctuation.
REPT 5
        lodsb
        cmp     al, cl
        jbe     @@low
ENDM
        lodsb
        cmp     al, cl
        ja      @@two
@@low:  je      @@done
        cmp     al, ch
        je      @@done
        test    al, al
        jnz     @@two
        jmp     @@done
        SEARCH  @@one, @@done, @@done
@@done: xchg    ax, si
        stc
        sbb     ax, dx
        RESTORE_DS
        pop     si
        RETURN
@@many: push    di
        push    bp
IFE FAR_POINTERS
        push    ds
        pop     es
ENDIF
        mov     di, bx
        MEASURE
        mov     bp, cx
@@next: lodsb
        mov     di, bx
        mov     cx, bp
        repne   scasb
        jne     @@next
        pop     bp
        pop     di
        jmp     @@done

        END
