; The math library's arithmetic. math/real_operations.c explains each step, and gets the same bits.
;
; A significand is worked on in CX:BX:DI:SI, which leaves AX and DX to MUL and DIV. A result's exponent is in DX and its
; sign in AL. Arguments are the callee's to overwrite.
        INCLUDE model.inc
        EXTRN   ___to_double_in_full:PROC

FIRST           = 2 + RETURN_ADDRESS
RESULT          EQU     <[bp+FIRST]>
A               EQU     <[bp+FIRST+POINTER]>
B               EQU     <[bp+FIRST+POINTER+12]>
ROWS            EQU     <[bp-12]>               ; The first significand that is pushed after BEGIN.
EXPONENT        = 8
NEGATIVE        = 10

BIAS                    = 1023
INFINITE_EXPONENT       = 8000
LEAST_EXPONENT          = -16200
ZERO_EXPONENT           = -16300

BEGIN MACRO
        push    bp
        mov     bp, sp
        push    si
        push    di
ENDM

; Applies one operation to the lowest word, and another to the rest.
WORDS MACRO low, high, source
        low     si, source[0]
        high    di, source[2]
        high    bx, source[4]
        high    cx, source[6]
ENDM

PUSH_WORDS MACRO
        push    cx
        push    bx
        push    di
        push    si
ENDM

BIT_LEFT MACRO
        shl     si, 1
        rcl     di, 1
        rcl     bx, 1
        rcl     cx, 1
ENDM

; Shifts the carry in.
BIT_RIGHT MACRO
        rcr     cx, 1
        rcr     bx, 1
        rcr     di, 1
        rcr     si, 1
ENDM

NEGATE MACRO
        not     cx
        not     bx
        not     di
        neg     si
        sbb     di, -1
        sbb     bx, -1
        sbb     cx, -1
ENDM

        .CODE
; The ends of all that return a Real.
        .piece
normalize PROC NEAR
        jcxz    @@word
@@bits: test    ch, ch
        js      finish
@@bit:  dec     dx
        shl     si, 1
        rcl     di, 1
        rcl     bx, 1
        adc     cx, cx
        jns     @@bit
        jmp     finish
@@word: mov     cx, bx
        or      cx, di
        or      cx, si
        jz      @@zero
        mov     cx, bx
        mov     bx, di
        mov     di, si
        xor     si, si
        sub     dx, 16
        jmp     normalize
@@zero: mov     dx, ZERO_EXPONENT
normalize ENDP
finish:
        push    ax
        xchg    ax, si
        mov     si, di
        LOAD_ES di, RESULT
        stosw
        xchg    ax, si
        stosw
        xchg    ax, bx
        stosw
        xchg    ax, cx
        stosw
        xchg    ax, dx
        stosw
        pop     ax
        stosb
        mov     di, [bp-4]
        mov     si, [bp-2]
        mov     sp, bp
        pop     bp
        RETURN

; Shifts right by AX, which is unsigned. Keeps DX.
        .piece
shift_right PROC NEAR
        cmp     ax, 64
        jb      @@words
        mov     ax, 64
@@word: mov     si, di
        mov     di, bx
        mov     bx, cx
        xor     cx, cx
        sub     al, 16
@@words:
        cmp     al, 16
        jae     @@word
        test    al, al
        jz      @@done
@@bit:  BIT_RIGHT
        clc
        dec     ax
        jnz     @@bit
@@done: ret
shift_right ENDP

; The high half of ROWS times A.
        .piece
multiply PROC NEAR
        xor     si, si
        xor     di, di
        xor     bx, bx
        xor     cx, cx
        mov     ax, ROWS[0]
        test    ax, ax
        jz      @@one
        mul     WORD PTR A[6]
        mov     si, dx
@@one:  mov     ax, ROWS[2]
        test    ax, ax
        jz      @@two
        mul     WORD PTR A[4]
        add     si, dx
        adc     di, cx
        mov     ax, ROWS[2]
        mul     WORD PTR A[6]
        add     si, ax
        adc     di, dx
        adc     bx, cx
@@two:  mov     ax, ROWS[4]
        test    ax, ax
        jz      @@three
        mul     WORD PTR A[2]
        add     si, dx
        adc     di, cx
        adc     bx, cx
        mov     ax, ROWS[4]
        mul     WORD PTR A[4]
        add     si, ax
        adc     di, dx
        adc     bx, cx
        mov     ax, ROWS[4]
        mul     WORD PTR A[6]
        add     di, ax
        adc     bx, dx
        adc     cx, cx
@@three:
        mov     ax, ROWS[6]
        test    ax, ax
        jz      @@done
        mul     WORD PTR A[0]
        add     si, dx
        adc     di, 0
        adc     bx, 0
        adc     cx, 0
        mov     ax, ROWS[6]
        mul     WORD PTR A[2]
        add     si, ax
        adc     di, dx
        adc     bx, 0
        adc     cx, 0
        mov     ax, ROWS[6]
        mul     WORD PTR A[4]
        add     di, ax
        adc     bx, dx
        adc     cx, 0
        mov     ax, ROWS[6]
        mul     WORD PTR A[6]
        add     bx, ax
        adc     cx, dx
@@done: ret
multiply ENDP

FUNCTION __to_real
        BEGIN
        WORDS   mov, mov, A[-1]                 ; A byte to the left.
        and     si, 0FF00h
        mov     dx, A[6]
        REPT    3
        BIT_LEFT
        ENDM
        xor     ax, ax
        shl     dx, 1
        adc     al, al
        REPT    5
        shr     dx, 1
        ENDM
        jz      @@subnormal
        or      ch, 80h
        sub     dx, BIAS
        cmp     dx, BIAS
        jle     @@done
        mov     dx, INFINITE_EXPONENT
@@done: jmp     finish
@@subnormal:
        mov     dx, 1 - BIAS
        jmp     normalize

FUNCTION __real_from_integer
        BEGIN
        WORDS   mov, mov, A
        mov     dx, A[8]
        add     dx, 63
        mov     al, 0
        test    cx, cx
        jns     @@positive
        inc     ax
        NEGATE
@@positive:
        jmp     normalize

FUNCTION __to_double
X       EQU     <[bp+FIRST]>
        push    bp
        mov     bp, sp
        mov     ax, X[EXPONENT]
        add     ax, BIAS - 1                    ; The leading one adds the 1.
        cmp     ax, 2 * BIAS - 1
        jae     @@extreme
        test    BYTE PTR X[7], 80h
        jz      @@extreme
        mov     cl, 4
        shl     ax, cl
        mov     cl, X[NEGATIVE]
        ror     cl, 1
        or      ah, cl
        push    ax
        mov     ax, X[1]
        mov     dx, X[3]
        mov     bx, X[5]
        mov     cl, X[7]
        mov     ch, 0
        REPT    3
        shr     cx, 1
        rcr     bx, 1
        rcr     dx, 1
        rcr     ax, 1
        ENDM
        jnc     @@rounded
        test    WORD PTR X[0], 0BFFh            ; Neither odd nor above the midpoint?
        jz      @@rounded
        add     ax, 1
        adc     dx, 0
        adc     bx, 0
        adc     cx, 0
@@rounded:
        pop     bp
        add     cx, bp
        pop     bp
        RETURN
@@extreme:
        pop     bp
        jmp     ___to_double_in_full

FUNCTION __real_difference
        BEGIN
        xor     BYTE PTR B[NEGATIVE], 1
        jmp     SHORT @@sum
        ENTRY   __real_sum
        BEGIN
@@sum:  push    bp
        WORDS   mov, mov, A
        mov     ax, A[EXPONENT]
        sub     ax, B[EXPONENT]
        jg      @@load_b
        jl      @@a_is_smaller
        WORDS   sub, sbb, B
        jnc     @@load_b
        WORDS   mov, mov, A
@@a_is_smaller:
        neg     ax
        mov     dl, A[NEGATIVE]
        add     bp, 12                          ; From here A is the larger.
        jmp     @@align
@@load_b:
        WORDS   mov, mov, B
        mov     dl, B[NEGATIVE]
@@align:
        call    shift_right
        mov     al, A[NEGATIVE]
        cmp     al, dl
        mov     dx, A[EXPONENT]
        jne     @@subtract
        WORDS   add, adc, A
        pop     bp
        jnc     @@done
        BIT_RIGHT
        inc     dx
@@done: jmp     finish
@@subtract:
        NEGATE
        WORDS   add, adc, A
        mov     bp, cx
        or      bp, bx
        or      bp, di
        or      bp, si
        pop     bp
        jnz     @@rest
        mov     al, 0
@@rest: jmp     normalize

FUNCTION __real_product
        BEGIN
        push    WORD PTR B[6]
        push    WORD PTR B[4]
        push    WORD PTR B[2]
        push    WORD PTR B[0]
        call    multiply
        mov     dx, A[EXPONENT]
        add     dx, B[EXPONENT]
        inc     dx
        cmp     dx, LEAST_EXPONENT
        jge     @@bounded
        mov     dx, LEAST_EXPONENT
@@bounded:
        mov     al, A[NEGATIVE]
        xor     al, B[NEGATIVE]
        jmp     normalize

FUNCTION __real_series
COEFFICIENTS    EQU     <B>
COUNT           EQU     <WORD PTR B[POINTER]>
SIGN            EQU     <BYTE PTR A[EXPONENT]>
        BEGIN
        WORDS   mov, mov, A
        mov     ax, A[EXPONENT]
        not     ax
        call    shift_right
        mov     A[0], si
        mov     A[2], di
        mov     A[4], bx
        mov     A[6], cx
        xor     si, si
        xor     di, di
        xor     bx, bx
        xor     cx, cx
@@term: xchg    ax, bx
        LOAD_ES bx, COEFFICIENTS
        add     WORD PTR COEFFICIENTS, 8
        mov     dl, A[NEGATIVE]
        add     si, es:[bx]
        adc     di, es:[bx+2]
        adc     ax, es:[bx+4]
        adc     cx, es:[bx+6]
        xchg    ax, bx
        jns     @@magnitude
        xor     dl, 1
        NEGATE
@@magnitude:
        mov     SIGN, dl
        PUSH_WORDS
        call    multiply
        add     sp, 8
        cmp     SIGN, 0
        je      @@signed
        NEGATE
@@signed:
        dec     COUNT
        jnz     @@term
        xor     ch, 80h
        xor     ax, ax
        cwd
        jmp     normalize

; Divides DX:AX by SI, giving FFFFh where the quotient would be more. The remainder is BP:DX.
        .piece
root_digit PROC NEAR
        xor     bp, bp
        cmp     dx, si
        jae     @@most
        div     si
        ret
@@most: xchg    ax, dx
        add     dx, si
        adc     bp, bp
        mov     ax, 0FFFFh
        ret
root_digit ENDP

FUNCTION __real_root
        BEGIN
        WORDS   mov, mov, A
        mov     dx, A[EXPONENT]
        mov     al, A[NEGATIVE]
        test    cx, cx
        jnz     @@nonzero
        jmp     finish
@@nonzero:
        sar     dx, 1
        jc      @@odd
        BIT_RIGHT
@@odd:  push    dx
        push    bp
        push    si

        mov     si, 0FFFFh                      ; The first digit, in SI.
        cmp     cx, 0FFFEh
        jae     @@square
        mov     si, cx
        stc
        rcr     si, 1
        test    cx, cx
        js      @@newton
        mov     ax, cx
        shr     ax, 1
        shr     ax, 1
        mov     si, 5580h
        add     si, cx
        sub     si, ax
@@newton:
        REPT    2
        mov     dx, cx
        mov     ax, bx
        div     si
        add     si, ax
        rcr     si, 1
        ENDM
@@square:
        mov     ax, si
        mul     si
        sub     bx, ax
        sbb     cx, dx
        jns     @@second
@@less: add     bx, si
        adc     cx, 0
        dec     si
        add     bx, si
        adc     cx, 0
        js      @@less

@@second:                                       ; In DI.
        xchg    ax, di
        mov     dx, bx
        shr     cx, 1
        rcr     dx, 1
        rcr     ax, 1
        rcl     cx, 1
        call    root_digit
        shr     cx, 1
        rcl     dx, 1
        rcl     bp, 1
        mov     bx, dx
        pop     cx
        mov     di, ax
        mul     di
        sub     cx, ax
        sbb     bx, dx
        sbb     bp, 0
        jns     @@third
        add     cx, di
        adc     bx, si
        adc     bp, 0
        sub     di, 1
        sbb     si, 0
        add     cx, di
        adc     bx, si
        adc     bp, 0

@@third:                                        ; In CX.
        xchg    ax, cx
        mov     dx, bx
        shr     bp, 1
        rcr     dx, 1
        rcr     ax, 1
        call    root_digit
        mov     cx, ax
        mov     bx, dx
        mul     di
        neg     ax
        sbb     bx, dx
        sbb     bp, 0
        jns     @@fourth
@@back: dec     cx
        add     ax, di
        adc     bx, si
        adc     bp, 0
        js      @@back

@@fourth:
        mov     dx, bx
        call    root_digit
        mov     bx, di
        mov     di, cx
        mov     cx, si
        xchg    si, ax
        pop     bp
        pop     dx
        mov     al, 0
        jmp     finish

FUNCTION __real_quotient
DIGIT   EQU     <WORD PTR A[0]>
LEFT    EQU     <BYTE PTR A[2]>
WHOLE   EQU     <BYTE PTR A[3]>
        BEGIN
        WORDS   mov, mov, A
        mov     dx, A[EXPONENT]
        mov     al, B[NEGATIVE]
        xor     al, A[NEGATIVE]
        jcxz    @@known
        cmp     WORD PTR B[6], 0
        jne     @@finite
        mov     cx, 8000h
        xor     bx, bx
        xor     di, di
        xor     si, si
        mov     dx, INFINITE_EXPONENT
@@known:
        jmp     finish
@@finite:
        mov     A[NEGATIVE], al
        sub     dx, B[EXPONENT]
        cmp     dx, LEAST_EXPONENT
        jge     @@bounded
        mov     dx, LEAST_EXPONENT
@@bounded:
        mov     ax, B[6]
        shl     ax, 1
        or      ax, B[4]
        or      ax, B[2]
        or      ax, B[0]
        mov     al, A[NEGATIVE]
        jz      @@known
        mov     ah, 1
        WORDS   sub, sbb, B
        jnc     @@start
        WORDS   add, adc, B
        mov     ah, 0
        dec     dx
@@start:
        mov     A[EXPONENT], dx
        mov     WHOLE, ah
        mov     LEFT, 4

@@digit:
        mov     dx, cx
        xchg    ax, bx
        xor     cx, cx
        cmp     dx, B[6]
        jb      @@divide
        add     dx, ax
        adc     cx, cx
        mov     ax, 0FFFFh
        jmp     @@guessed
@@divide:
        div     WORD PTR B[6]
@@guessed:
        mov     bx, dx
        mov     DIGIT, ax
        mul     WORD PTR B[4]
        sub     di, ax
        sbb     bx, dx
        sbb     cx, 0
        mov     ax, DIGIT
        mul     WORD PTR B[2]
        sub     si, ax
        sbb     di, dx
        sbb     bx, 0
        sbb     cx, 0
        mov     ax, DIGIT
        mul     WORD PTR B[0]
        neg     ax
        sbb     si, dx
        sbb     di, 0
        sbb     bx, 0
        sbb     cx, 0
        jz      @@right
@@back: dec     DIGIT
        add     ax, B[0]
        adc     si, B[2]
        adc     di, B[4]
        adc     bx, B[6]
        adc     cx, 0
        jnz     @@back
@@right:
        push    DIGIT
        mov     cx, bx
        mov     bx, di
        mov     di, si
        xchg    si, ax
        dec     LEFT
        jnz     @@digit

        xchg    ax, si
        or      ax, di
        or      ax, bx
        or      ax, cx
        pop     si
        pop     di
        pop     bx
        pop     cx
        shr     WHOLE, 1
        jnc     @@sticky
        BIT_RIGHT
        jc      @@inexact
@@sticky:
        test    ax, ax
        jz      @@done
@@inexact:
        or      si, 1
@@done: mov     dx, A[EXPONENT]
        mov     al, A[NEGATIVE]
        jmp     finish

        END
