; What lets one source serve all six memory models. A source that defines FAR_VARIANT first gets the far-pointer
; forms of its functions, whose names start with _f.

IFDEF FAR_VARIANT
FAR_POINTERS    = 1
ELSEIFDEF __FAR_DATA__
FAR_POINTERS    = 1
ELSE
FAR_POINTERS    = 0
ENDIF
POINTER         = 2 + 2 * FAR_POINTERS
RETURN_ADDRESS  = 2 + 2 * @CodeSize

; The arguments on the stack, after `mov bx, sp` on entry.
IF FAR_POINTERS
ARGUMENTS       EQU     <ss:[bx+RETURN_ADDRESS]>
ELSE
ARGUMENTS       EQU     <[bx+RETURN_ADDRESS]>
ENDIF

; Another way into the current piece, under its C name.
ENTRY MACRO name
IFDEF FAR_VARIANT
        PUBLIC  __f&name
__f&name LABEL  PROC
ELSE
        PUBLIC  _&name
_&name  LABEL   PROC
ENDIF
ENDM

; A helper that coprocessor/8087.asm may replace, and then falls back on under the second name.
SOFT_ENTRY MACRO name
        WEAK    ___&name
___&name LABEL  PROC
        ENTRY   __soft_&name
ENDM

; Starts a function, which the linker drops if it is not used.
FUNCTION MACRO name
        .piece
        ENTRY   name
ENDM

RETURN MACRO popped
IF @CodeSize
        retf    popped
ELSE
        retn    popped
ENDIF
ENDM

; Brackets code that loads pointers into DS.
SAVE_DS MACRO
IF FAR_POINTERS
        push    ds
ENDIF
ENDM

RESTORE_DS MACRO
IF FAR_POINTERS
        pop     ds
ENDIF
ENDM

; Loads a pointer into DS and a register.
LOAD_DS MACRO register, source
IF FAR_POINTERS
        lds     register, source
ELSE
        mov     register, source
ENDIF
ENDM

; Loads a pointer into ES and a register.
LOAD_ES MACRO register, source
IF FAR_POINTERS
        les     register, source
ELSE
        mov     register, ds
        mov     es, register
        mov     register, source
ENDIF
ENDM

; Completes a result whose offset is in AX.
RESULT_IN MACRO segment_register
IF FAR_POINTERS
        mov     dx, segment_register
ENDIF
ENDM

RESULT_NULL MACRO
        xor     ax, ax
IF FAR_POINTERS
        cwd
ENDIF
ENDM

; Copies CX bytes upwards.
COPY MACRO
        LOCAL   done
        shr     cx, 1
        rep     movsw
        jnc     done
        movsb
done:
ENDM
