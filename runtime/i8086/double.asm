; The compiler's helpers for double. The first operand, and the result, are CX:BX:DX:AX; the second is on the stack.
;
; Unpacked, a significand is CL:BX:DX:AX with its leading one at bit 4 of CL. CH holds the bits below, of which the
; lowest also stands for all that were lost. SI holds the sign and exponent, in place, but with the exponent one too
; small: adding the significand, leading one and all, then packs the number, and a carry from rounding is right too.
        INCLUDE model.inc

B       EQU     <[bp+2+RETURN_ADDRESS]>
EXPONENT        = 7FF0h
LEADING_ONE     = 10h
BIAS            = 1023

BEGIN MACRO
        push    bp
        mov     bp, sp
        push    si
        push    di
ENDM

EXCHANGE MACRO
        xchg    ax, B
        xchg    dx, B[2]
        xchg    bx, B[4]
        xchg    cx, B[6]
ENDM

BIT_LEFT MACRO
        rcl     ax, 1
        rcl     dx, 1
        rcl     bx, 1
        rcl     cl, 1
ENDM

BIT_RIGHT MACRO
        shr     cl, 1
        rcr     bx, 1
        rcr     dx, 1
        rcr     ax, 1
        rcr     ch, 1
ENDM

BYTE_LEFT MACRO
        mov     cl, bh
        mov     bh, bl
        mov     bl, dh
        mov     dh, dl
        mov     dl, ah
        mov     ah, al
ENDM

BYTE_RIGHT MACRO
        mov     al, ah
        mov     ah, dl
        mov     dl, dh
        mov     dh, bl
        mov     bl, bh
        mov     bh, cl
ENDM

        .CODE
        .piece
SOFT_ENTRY subdf3
        push    bp
        mov     bp, sp
        xor     BYTE PTR B[7], 80h
        jmp     add_framed

not_finite:                                     ; B is infinite or not a number.
        cmp     di, si
        jne     second_operand
        xor     cx, B[6]
        js      not_a_number
        xor     cx, B[6]
        and     cx, 0Fh
        or      ax, cx
        or      ax, bx
        or      ax, dx
        jnz     not_a_number
second_operand:
        mov     ax, B
        mov     dx, B[2]
        mov     bx, B[4]
        mov     cx, B[6]
        jmp     finish
not_a_number:
        mov     cx, EXPONENT + 8
        jmp     finish

tiny_addend:                                    ; The exponent field is zero, which counts as one.
        test    si, si
        jnz     @@second_normal
        mov     si, B[6]
        and     si, 8000h
        jmp     aligned
@@second_normal:
        mov     di, ax
        or      di, dx
        or      di, bx
        jnz     @@subnormal
        test    cl, cl
        jz      second_operand
@@subnormal:
        mov     di, LEADING_ONE
        jmp     unpacked

SOFT_ENTRY adddf3
        push    bp
        mov     bp, sp
add_framed:
        push    si
        push    di
        mov     si, B[6]
        mov     di, cx
        and     si, EXPONENT
        and     di, EXPONENT
        cmp     si, di
        jae     @@ordered
        EXCHANGE                                ; The smaller exponent is now in the registers.
        xchg    si, di
@@ordered:
        cmp     si, EXPONENT
        je      not_finite
        xor     cx, di
        xor     ch, B[7]
        mov     es, cx                          ; Its sign says whether to subtract.
        xor     ch, ch
        test    di, di
        jz      tiny_addend
        or      cl, LEADING_ONE
unpacked:
        xchg    si, di
        sub     di, si
        cmp     di, 55 * 16
        ja      second_operand
        mov     si, B[6]
        and     si, 0FFF0h
        sub     si, LEADING_ONE
        test    di, 10h
        jz      @@twos
        BIT_RIGHT
@@twos: test    di, 20h
        jz      @@fours
        BIT_RIGHT
        BIT_RIGHT
@@fours:
        test    di, 40h
        jz      @@bytes
REPT 4
        BIT_RIGHT
ENDM
@@bytes:
        sub     di, 80h
        jb      aligned
        neg     ch
        mov     ch, al
        jnc     @@move
        or      ch, 1
@@move: BYTE_RIGHT
        xor     cl, cl
        jmp     @@bytes

aligned:
        sub     B[6], si
        mov     di, es
        test    di, di
        js      subtract
        add     ax, B
        adc     dx, B[2]
        adc     bx, B[4]
        adc     cl, B[6]
        cmp     cl, 2 * LEADING_ONE
        jb      round
        BIT_RIGHT
        jnc     @@kept
        or      ch, 1
@@kept: add     si, LEADING_ONE
        mov     di, si
        shl     di, 1
        cmp     di, (EXPONENT - LEADING_ONE) * 2
        je      infinite

round:  add     ch, 80h
        jz      tie
increment:
        mov     ch, 0
        adc     ax, 0
        jc      carry
pack:   add     cx, si
finish: pop     di
        pop     si
        pop     bp
        RETURN  8
tie:    mov     di, ax
        shr     di, 1
        jmp     increment
carry:  adc     dx, ax
        adc     bx, ax
        adc     cx, si
        jmp     finish

infinite:                                       ; These two take the sign from SI.
        or      si, EXPONENT
        jmp     empty
zero:   and     si, 8000h
empty:  mov     cx, si
        xor     ax, ax
        cwd
        mov     bx, ax
        jmp     finish

subtract:
        not     ax
        not     dx
        not     bx
        not     cl
        neg     ch
        cmc
        adc     ax, B
        adc     dx, B[2]
        adc     bx, B[4]
        adc     cl, B[6]
        js      @@negative
@@positive:
        test    cl, LEADING_ONE
        jnz     round
        test    cl, cl
        jz      @@cancelled
@@bit:  test    si, EXPONENT
        jz      round
        sub     si, LEADING_ONE
        shl     ch, 1
        BIT_LEFT
        test    cl, LEADING_ONE
        jz      @@bit
        jmp     round
@@negative:                                     ; The exponents were equal, so nothing is in CH.
        xor     si, 8000h
        not     dx
        not     bx
        not     cl
        neg     ax
        sbb     dx, -1
        sbb     bx, -1
        sbb     cl, -1
        jmp     @@positive
@@cancelled:
        mov     di, bx
        or      di, dx
        or      di, ax
        jnz     @@byte
        jcxz    finish
@@byte: cmp     bh, 2 * LEADING_ONE
        jae     @@bit
        test    si, EXPONENT - 70h
        jz      @@bit
        sub     si, 80h
        BYTE_LEFT
        mov     al, ch
        xor     ch, ch
        jmp     @@positive

; Multiplication and division keep the exponent, less one, times 8, so that it cannot overflow.
ZERO_CLASS      = 1
INFINITE_CLASS  = 2                             ; What is not a number is of both classes.

; Unpacks both operands, each with its sign in the top byte. Their exponents go in SI and DI.
UNPACK MACRO unusual
        mov     si, cx
        mov     di, B[6]
        and     si, EXPONENT
        and     di, EXPONENT
        sub     si, LEADING_ONE
        sub     di, LEADING_ONE
        cmp     si, EXPONENT - LEADING_ONE
        jae     unusual
        cmp     di, EXPONENT - LEADING_ONE
        jae     unusual
        sub     cx, si
        sub     B[6], di
        shr     si, 1
        shr     di, 1
ENDM

; Unpacks any one operand, with its exponent in SI and its class in DI.
        .piece
classify PROC NEAR
        mov     si, cx
        and     cx, 800Fh
        mov     di, cx
        and     di, 0Fh
        or      di, ax
        or      di, dx
        or      di, bx
        and     si, EXPONENT
        jz      @@tiny
        cmp     si, EXPONENT
        je      @@not_finite
        or      cl, LEADING_ONE
        sub     si, LEADING_ONE
        shr     si, 1
@@finite:
        xor     di, di
        ret
@@tiny: test    di, di
        mov     di, ZERO_CLASS
        jz      @@done
@@bit:  sub     si, 8
        clc
        BIT_LEFT
        test    cl, LEADING_ONE
        jz      @@bit
        jmp     @@finite
@@not_finite:
        neg     di
        mov     di, INFINITE_CLASS
        adc     di, 0
@@done: ret
classify ENDP

; Does the work of UNPACK, or else ends the operation. ES is 3 for a division, whose second operand has the opposite
; effect, and 0 for a multiplication.
unpack_unusual PROC NEAR
        EXCHANGE
        call    classify
        push    si
        mov     si, es
        test    di, 3
        jpe     @@second_done
        xor     di, si
@@second_done:
        mov     es, di
        EXCHANGE
        call    classify
        push    ax
        mov     ax, es
        or      di, ax
        pop     ax
        jnz     @@special
        pop     di
        ret
@@special:
        pop     ax
        pop     ax
        xor     ch, B[7]
        mov     si, cx
        cmp     di, INFINITE_CLASS
        jb      zero
        ja      not_a_number
        and     si, 8000h
        jmp     infinite
unpack_unusual ENDP

; These end a multiplication or a division, given the sign in DI and the exponent in SI.
unpack_result:                                  ; From CX:BX:DX:AX, with the leading one at bit 60.
        lea     sp, [bp-4]
        xchg    al, ah
        xchg    ah, dl
        xchg    dl, dh
        xchg    dh, bl
        xchg    bl, bh
        xchg    bh, cl
        xchg    cl, ch
scale:  cmp     si, (EXPONENT - LEADING_ONE) / 2
        jae     @@out_of_range
        shl     si, 1
        or      si, di
        jmp     round
@@out_of_range:
        xchg    si, di
        test    di, di
        jns     infinite
        cmp     di, -55 * 8
        jl      zero
@@bit:  BIT_RIGHT
        jnc     @@kept
        or      ch, 1
@@kept: add     di, 8
        jnz     @@bit
        jmp     round

; The operands as 16-bit digits, with the leading ones at bits 63 and 60. B0 is the byte at B, times 256.
A3      EQU     <WORD PTR [bp-7]>
A2      EQU     <WORD PTR [bp-9]>
A1      EQU     <WORD PTR [bp-11]>
A0      EQU     <WORD PTR [bp-13]>
B3      EQU     <WORD PTR B[5]>
B2      EQU     <WORD PTR B[3]>
B1      EQU     <WORD PTR B[1]>
A_SIGN  EQU     <BYTE PTR [bp-5]>
STATE   EQU     <BYTE PTR [bp-14]>
INEXACT = 1
COMPLETE = 2

LOAD_B0 MACRO
        mov     ah, B
        xor     al, al
ENDM

; Adds AX times a digit to a column and the two after it.
TERM MACRO digit, low, middle, high
        mul     digit
        add     low, ax
        adc     middle, dx
IFNB <high>
        adc     high, 0
ENDIF
ENDM

; Only the top ten of the sixteen products are made, unless the others could change the rounding.
        .piece
unusual_product:
        xor     si, si
        mov     es, si
        call    unpack_unusual
        jmp     multiply
SOFT_ENTRY muldf3
        BEGIN
        mov     si, ax
        or      si, dx
        jnz     @@ordered
        EXCHANGE                                ; A short operand is cheaper in second place.
@@ordered:
        UNPACK  unusual_product
multiply:
        add     si, di
        sub     si, (BIAS - 2) * 8              ; Right for a product of two or more.
        mov     di, B
        or      di, B[2]
        jnz     @@general
        cmp     WORD PTR B[4], di
        jne     @@general
        cmp     BYTE PTR B[6], LEADING_ONE
        jne     @@general
        xor     ch, B[7]                        ; By a power of two.
        mov     di, cx
        and     di, 8000h
        xor     ch, ch
        sub     si, 8
        jmp     scale

@@general:
        mov     es, si
REPT 3
        shl     ax, 1
        rcl     dx, 1
        rcl     bx, 1
        rcl     cl, 1
ENDM
        push    cx
        push    bx
        push    dx
        push    ax
        xor     bx, bx
        push    bx
        mov     cx, bx
        mov     si, bx
        test    di, di
        jnz     @@columns
        cmp     B[4], bl
        je      @@short
@@columns:                                      ; BX and CX hold what is carried into column 3.
        LOAD_B0
        TERM    A3, bx, cx, si
        mov     ax, B1
        TERM    A2, bx, cx, si
        mov     ax, B2
        TERM    A1, bx, cx, si
        mov     ax, B3
        TERM    A0, bx, cx, si
        push    bx
        xor     bx, bx
        mov     ax, B1
        TERM    A3, cx, si, bx
        mov     ax, B2
        TERM    A2, cx, si, bx
        mov     ax, B3
        TERM    A1, cx, si, bx
        xor     di, di
        mov     ax, B2
        TERM    A3, si, bx, di
@@last_terms:
        mov     ax, B3
        TERM    A2, si, bx, di
        mov     ax, B3
        TERM    A3, bx, di
        xchg    ax, cx
        mov     dx, si
        mov     cx, di
        pop     di
        mov     si, es
        cmp     ch, LEADING_ONE
        jae     @@normal
        sub     si, 8
        shl     di, 1
        rcl     ax, 1
        rcl     dx, 1
        rcl     bx, 1
        rcl     cx, 1
@@normal:
        test    STATE, COMPLETE
        jnz     @@complete
        test    si, si
        js      @@redo
        cmp     al, 80h - 7                     ; The other products add less than 7 here.
        jb      @@decided
        cmp     al, 80h
        jbe     @@redo
@@decided:
        push    ax
        mov     ah, A_SIGN
        xor     ah, B[7]
        xor     al, al
        xchg    di, ax
        pop     ax
        jmp     unpack_result
@@complete:
        neg     di
        jc      @@inexact
        test    STATE, INEXACT
        jz      @@decided
@@inexact:
        or      al, 1
        jmp     @@decided

@@short:                                        ; B3 is the only digit.
        mov     STATE, COMPLETE
        mov     ax, B3
        mul     A0
        push    ax
        mov     cx, dx
        mov     ax, B3
        TERM    A1, cx, si
        jmp     @@last_terms

@@redo: LOAD_B0
        mov     di, ax
        mul     A0
        push    ax
        mov     si, dx
        xor     bx, bx
        xor     cx, cx
        mov     ax, di
        TERM    A1, si, cx, bx
        mov     ax, B1
        TERM    A0, si, cx, bx
        push    si
        xor     si, si
        mov     ax, di
        TERM    A2, cx, bx, si
        mov     ax, B1
        TERM    A1, cx, bx, si
        mov     ax, B2
        TERM    A0, cx, bx, si
        pop     ax
        or      cx, ax
        pop     ax
        or      cx, ax
        neg     cx
        mov     al, COMPLETE
        adc     al, 0
        mov     STATE, al
        mov     cx, si
        xor     si, si
        jmp     @@columns

; Long division in 16-bit digits. Each is estimated from the divisor's top digit, and lowered while too large.
D3      EQU     <WORD PTR B[6]>
D2      EQU     <WORD PTR B[4]>
D1      EQU     <WORD PTR B[2]>
D0      EQU     <WORD PTR B>

        .piece
unusual_quotient:
        mov     si, 3
        mov     es, si
        call    unpack_unusual
        jmp     divide
SOFT_ENTRY divdf3
        BEGIN
        UNPACK  unusual_quotient
divide: sub     si, di
        add     si, (BIAS - 1) * 8              ; Right for a quotient of one or more.
        push    si
        xor     ch, B[7]
        push    cx
        mov     ch, cl
        BYTE_LEFT
        xor     al, al
        shr     cx, 1
        rcr     bx, 1
        rcr     dx, 1
        rcr     ax, 1
        xchg    di, ax
        mov     si, dx
        push    cx
        push    bx

        mov     cx, B[5]
        mov     bx, B[3]
        mov     dx, B[1]
        LOAD_B0
REPT 3
        shl     ax, 1
        rcl     dx, 1
        rcl     bx, 1
        rcl     cx, 1
ENDM
        mov     D3, cx
        mov     D2, bx
        mov     D1, dx
        mov     D0, ax
        pop     ax
        pop     dx

@@digit:                                        ; The remainder is DX:AX:SI:DI.
        xor     cx, cx
        cmp     dx, D3
        jae     @@largest
        div     D3
@@estimated:
        mov     bx, dx
        push    ax
        mov     es, ax
        mul     D2
        sub     si, ax
        sbb     bx, dx
        sbb     cx, 0
        mov     ax, D1
        or      ax, D0
        jz      @@subtracted
        mov     ax, es
        mul     D1
        sub     di, ax
        sbb     si, dx
        sbb     bx, 0
        sbb     cx, 0
        mov     ax, es
        mul     D0
        neg     ax
        sbb     di, dx
        sbb     si, 0
        sbb     bx, 0
        sbb     cx, 0
@@subtracted:
        jcxz    @@right
        pop     dx
@@lower:
        dec     dx
        add     ax, D0
        adc     di, D1
        adc     si, D2
        adc     bx, D3
        adc     cx, 0
        jnz     @@lower
        push    dx
@@right:
        mov     dx, bx
        xchg    ax, di
        xchg    ax, si
        lea     bx, [bp-16]
        cmp     sp, bx
        jne     @@digit

        or      dx, ax
        or      dx, si
        or      dx, di
        pop     ax
        jz      @@exact
        or      al, 1
@@exact:
        pop     dx
        pop     bx
        pop     cx
        pop     di
        and     di, 8000h
        pop     si
        cmp     ch, LEADING_ONE
        jae     unpack_result
        sub     si, 8
        shl     ax, 1
        rcl     dx, 1
        rcl     bx, 1
        rcl     cx, 1
        jmp     unpack_result
@@largest:
        add     dx, ax
        adc     cx, cx
        mov     ax, 0FFFFh
        jmp     @@estimated

; Jumps if four words are not a number.
CHECK_NAN MACRO top, a, b, c, scratch, unordered
        LOCAL   finite
        mov     scratch, top
        shl     scratch, 1
        cmp     scratch, 2 * EXPONENT
        jb      finite
        ja      unordered
        mov     scratch, a
        or      scratch, b
        or      scratch, c
        jnz     unordered
finite:
ENDM

; Gives -1, 0 or 1. Unordered operands give 1, and set the carry flag.
        .piece
compare PROC NEAR
SECOND  EQU     <[bp+4+RETURN_ADDRESS]>
        push    bp
        mov     bp, sp
        push    si
        CHECK_NAN cx, bx, dx, ax, si, @@unordered
        CHECK_NAN SECOND[6], SECOND[4], SECOND[2], SECOND, si, @@unordered
        mov     si, SECOND[6]
        xor     si, cx
        js      @@signs_differ
        cmp     cx, SECOND[6]
        jne     @@differ
        cmp     bx, SECOND[4]
        jne     @@differ
        cmp     dx, SECOND[2]
        jne     @@differ
        sub     ax, SECOND
        je      @@done
@@differ:
        sbb     ax, ax
        xor     cx, ax
@@by_sign:
        xchg    ax, cx
        cwd
        xchg    ax, dx
        or      al, 1
        clc
@@done: pop     si
        pop     bp
        ret
@@signs_differ:
        or      ax, dx
        or      ax, bx
        mov     dx, SECOND[6]
        or      dx, cx
        shl     dx, 1
        or      ax, dx
        or      ax, SECOND[4]
        or      ax, SECOND[2]
        or      ax, SECOND
        jz      @@done
        jmp     @@by_sign
@@unordered:
        mov     ax, 1
        stc
        jmp     @@done
compare ENDP

FUNCTION __ledf2
ENTRY __ltdf2
ENTRY __eqdf2
ENTRY __nedf2
        call    compare
        RETURN  8

FUNCTION __gedf2
ENTRY __gtdf2
        call    compare
        jnc     @@done
        neg     ax
@@done: RETURN  8

FUNCTION __unorddf2
        call    compare
        sbb     ax, ax
        neg     ax
        RETURN  8

        END
