; Floating point on an 8087, for -mfpu=8087 and -mfpu=auto. These helpers take the place of the library's, and fall back
; on them if there is no coprocessor, or if it meets anything unusual: its subnormals and infinities are not IEEE's.
        INCLUDE ../model.inc

UNUSUAL         = 1Fh                           ; Every exception but an inexact result.
CONTROL         = 12FFh                         ; 53 bits, to nearest, with exceptions masked.

; An instruction with an operand at BP + displacement.
ESCAPE MACRO opcode, operation, displacement
        wait
        DB      opcode, 46h + 8 * operation, displacement
ENDM

FLOAT_ARITHMETIC = 0D8h
FLOAT_MOVE      = 0D9h
DOUBLE_ARITHMETIC = 0DCh
DOUBLE_MOVE     = 0DDh
LOAD            = 0
STORE_AND_POP   = 3
ADDITION        = 0
MULTIPLICATION  = 1
SUBTRACTION     = 4
DIVISION        = 6

        .DATA
state   DB      0                               ; Positive if there is an 8087, negative if not.

        .CODE
        .piece
detect PROC NEAR
        push    bp
        mov     bp, sp
        push    ax
        mov     ax, CONTROL
        push    ax
        push    ax
        DB      0DBh, 0E3h                      ; FNINIT. Without a coprocessor, WAIT could hang.
        push    ax
        pop     ax
        DB      0DDh, 7Eh, -6                   ; FNSTSW
        push    ax
        pop     ax
        mov     al, -1
        cmp     BYTE PTR [bp-6], 0
        jne     @@known
        ESCAPE  0D9h, 5, -4                     ; FLDCW
        wait
        mov     al, 1
@@known:
        mov     state, al
        mov     ax, [bp-2]
        mov     sp, bp
        pop     bp
        ret
detect ENDP

; Starts a helper. Its registers must be as they were when it reaches CHECK, which may still leave for the software.
HELPER MACRO name, prefix
        EXTRN   ___soft_&name:PROC
        .piece
@@unusual:
        DB      0DBh, 0E2h                      ; FNCLEX
        mov     sp, bp
        pop     bp
@@software:
        jmp     ___soft_&name
@@not_ready:
        jl      @@software
        call    detect
ENTRY prefix&name
        cmp     state, 0
        jle     @@not_ready
        push    bp
        mov     bp, sp
ENDM

; Given the bytes that the helper has pushed.
CHECK MACRO pushed
        push    ax
        ESCAPE  0DDh, 7, -2-pushed              ; FSTSW
        wait
        test    BYTE PTR [bp-2-pushed], UNUSUAL
        jnz     @@unusual
        pop     ax
ENDM

POP_DOUBLE MACRO
        pop     ax
        pop     dx
        pop     bx
        pop     cx
        pop     bp
ENDM

DOUBLE_HELPER MACRO name, operation
        HELPER  name, __
        push    cx
        push    bx
        push    dx
        push    ax
        ESCAPE  DOUBLE_MOVE, LOAD, -8
        ESCAPE  DOUBLE_ARITHMETIC, operation, 2+RETURN_ADDRESS
        ESCAPE  DOUBLE_MOVE, STORE_AND_POP, -8
        CHECK   8
        POP_DOUBLE
        RETURN  8
ENDM

FLOAT_HELPER MACRO name, operation
        HELPER  name, __
        push    cx
        push    bx
        push    dx
        push    ax
        ESCAPE  FLOAT_MOVE, LOAD, -8
        ESCAPE  FLOAT_ARITHMETIC, operation, -4
        ESCAPE  FLOAT_MOVE, STORE_AND_POP, -8
        CHECK   8
        pop     ax
        pop     dx
        mov     sp, bp
        pop     bp
        RETURN
ENDM

        DOUBLE_HELPER adddf3, ADDITION
        DOUBLE_HELPER subdf3, SUBTRACTION
        DOUBLE_HELPER muldf3, MULTIPLICATION
        DOUBLE_HELPER divdf3, DIVISION
        FLOAT_HELPER mulsf3, MULTIPLICATION     ; Adding floats is no quicker here.
        FLOAT_HELPER divsf3, DIVISION

        HELPER  sqrt
        sub     sp, 8
        ESCAPE  DOUBLE_MOVE, LOAD, 2+RETURN_ADDRESS
        wait
        DB      0D9h, 0FAh                      ; FSQRT
        ESCAPE  DOUBLE_MOVE, STORE_AND_POP, -8
        CHECK   8
        POP_DOUBLE
        RETURN

        END
