; The compiler's helpers for float, whose operands are DX:AX and CX:BX.
;
; Unpacked, a significand is DL:AX, with the bits below it in DH; SI is as in double.asm. Unusual operands and results
; go by way of double, which is wide enough that rounding twice gives the same answer.
        INCLUDE model.inc

        EXTRN   ___adddf3:PROC, ___muldf3:PROC, ___divdf3:PROC, ___extendsfdf2:PROC, ___truncdfsf2:PROC

EXPONENT        = 7F80h
LEADING_ONE     = 80h
BIAS            = 127

AS_DOUBLE MACRO operation
        mov     si, ax
        mov     di, dx
        xchg    ax, bx
        mov     dx, cx
        call    ___extendsfdf2
        push    cx
        push    bx
        push    dx
        push    ax
        xchg    ax, si
        mov     dx, di
        call    ___extendsfdf2
        call    operation
        call    ___truncdfsf2
        jmp     finish
ENDM

BIT_RIGHT MACRO
        shr     dl, 1
        rcr     ax, 1
        rcr     dh, 1
ENDM

        .CODE
        .piece
tiny_addend:
        test    si, si
        jz      unusual_sum
        test    dl, dl
        jnz     unusual_sum
        test    ax, ax
        jz      second_operand
unusual_sum:
        AS_DOUBLE ___adddf3
second_operand:
        xchg    ax, bx
        mov     dx, cx
        jmp     finish

ENTRY __subsf3
        xor     ch, 80h
ENTRY __addsf3
        push    si
        push    di
        mov     si, cx
        mov     di, dx
        and     si, EXPONENT
        and     di, EXPONENT
        cmp     si, di
        jae     @@ordered
        xchg    ax, bx                          ; The smaller exponent is now in DX.
        xchg    dx, cx
        xchg    si, di
@@ordered:
        cmp     si, EXPONENT - LEADING_ONE
        jae     unusual_sum
        test    di, di
        jz      tiny_addend
        xchg    si, di
        sub     di, si
        cmp     di, 26 * 128
        ja      second_operand
        mov     si, cx
        and     si, 0FF80h
        sub     si, LEADING_ONE
        xor     ch, dh                          ; Its sign says whether to subtract.
        or      cl, LEADING_ONE
        or      dl, LEADING_ONE
        xor     dh, dh
        test    di, 80h
        jz      @@twos
        BIT_RIGHT
@@twos: test    di, 100h
        jz      @@fours
        BIT_RIGHT
        BIT_RIGHT
@@fours:
        test    di, 200h
        jz      @@eights
REPT 4
        BIT_RIGHT
ENDM
@@eights:
        sub     di, 400h
        jae     @@byte
        test    ch, ch
        js      @@subtract
        add     ax, bx
        adc     dl, cl
        jnc     round
        rcr     dl, 1
        rcr     ax, 1
        rcr     dh, 1
        jnc     @@kept
        or      dh, 1
@@kept: add     si, LEADING_ONE

round:  add     dh, 80h
        jz      tie
increment:
        mov     dh, 0
        adc     ax, 0
        adc     dx, si
finish: pop     di
        pop     si
        RETURN
tie:    mov     di, ax
        shr     di, 1
        jmp     increment

@@byte: neg     dh
        mov     dh, al
        jnc     @@move
        or      dh, 1
@@move: mov     al, ah
        mov     ah, dl
        xor     dl, dl
        jmp     @@eights

@@subtract:
        neg     dh
        sbb     bx, ax
        sbb     cl, dl
        xchg    ax, bx
        mov     dl, cl
        jnc     @@positive
        xor     si, 8000h                       ; The exponents were equal, so nothing is in DH.
        not     dl
        neg     ax
        sbb     dl, -1
@@positive:
        test    dl, dl
        js      round
        mov     di, dx
        or      di, ax
        jz      finish
@@bit:  test    si, EXPONENT
        jz      round
        sub     si, LEADING_ONE
        shl     dh, 1
        rcl     ax, 1
        adc     dl, dl
        jns     @@bit
        jmp     round

; Rounds DX:AX, whose leading one is at bit 31, or else at bit 30, which lowers the exponent.
round_long:
        test    dh, dh
        js      @@normal
        sub     si, LEADING_ONE
        shl     ax, 1
        rcl     dx, 1
@@normal:
        xchg    al, ah
        xchg    ah, dl
        xchg    dl, dh
        jmp     round

; Puts the exponent fields, less one, in SI and DI, if both operands are normal.
EXPONENTS MACRO unusual
        push    si
        push    di
        mov     si, dx
        mov     di, cx
        and     si, EXPONENT
        and     di, EXPONENT
        sub     si, LEADING_ONE
        sub     di, LEADING_ONE
        cmp     si, EXPONENT - LEADING_ONE
        jae     unusual
        cmp     di, EXPONENT - LEADING_ONE
        jae     unusual
ENDM

; Given in SI the result's exponent field, less two, unpacks the operands if that is safely in range.
UNPACK MACRO unusual
        cmp     si, EXPONENT - 2 * LEADING_ONE
        jae     unusual
        add     si, LEADING_ONE
        xor     dh, ch
        mov     di, dx
        and     di, 8000h
        or      si, di
        or      dl, LEADING_ONE
        or      cl, LEADING_ONE
ENDM

        .piece
unusual_product:
        AS_DOUBLE ___muldf3
SOFT_ENTRY mulsf3
        EXPONENTS unusual_product
        add     si, di
        sub     si, (BIAS - 1) * 128
        UNPACK  unusual_product
        push    si
        mov     si, ax
        mov     ch, dl                          ; The factors are CH:SI and CL:BX.
        mul     bx
        push    ax
        mov     di, dx
        mov     al, ch
        xor     ah, ah
        mul     bx
        add     di, ax
        adc     dl, dh
        mov     bx, dx
        mov     al, cl
        xor     ah, ah
        mul     si
        add     di, ax
        adc     bx, dx
        mov     al, ch
        mul     cl
        add     ax, bx
        xchg    dx, ax
        xchg    ax, di
        pop     bx
        pop     si
        test    bx, bx
        jz      round_long
        or      al, 1
        jmp     round_long

; One step of long division, of the remainder in DX:AX by CX:BX. Gives the digit in ES.
        .piece
divide_digit PROC NEAR
        xor     si, si
        cmp     dx, cx
        jae     @@largest
        div     cx
@@estimated:
        mov     di, dx
        mov     es, ax
        mul     bx
        xchg    di, dx
        neg     ax
        sbb     dx, di
        sbb     si, 0
        jnz     @@lower
        ret
@@lower:
        mov     di, es
        dec     di
        mov     es, di
        add     ax, bx
        adc     dx, cx
        adc     si, 0
        jnz     @@lower
        ret
@@largest:
        add     dx, ax
        adc     si, si
        mov     ax, 0FFFFh
        jmp     @@estimated
divide_digit ENDP

unusual_quotient:
        AS_DOUBLE ___divdf3
SOFT_ENTRY divsf3
        EXPONENTS unusual_quotient
        sub     si, di
        add     si, (BIAS - 2) * 128
        UNPACK  unusual_quotient
        push    si
        mov     ch, cl
        mov     cl, bh
        mov     bh, bl
        xor     bl, bl
        mov     dh, dl
        mov     dl, ah
        mov     ah, al
        mov     al, bl
        shr     dx, 1
        rcr     ax, 1
        call    divide_digit
        push    es
        call    divide_digit
        or      dx, ax
        mov     ax, es
        pop     dx
        pop     si
        jz      round_long
        or      al, 1
        jmp     round_long

FUNCTION __floatsisf
        xor     cx, cx
        test    dx, dx
        jns     from_magnitude
        mov     ch, 80h
        neg     dx
        neg     ax
        sbb     dx, 0
        jmp     from_magnitude
ENTRY __floatunsisf
        xor     cx, cx
from_magnitude:
        add     cx, (BIAS + 30) * 128
        test    dx, dx
        jnz     @@byte
        sub     cx, 16 * 128
        xchg    dx, ax
        test    dx, dx
        jnz     @@byte
        RETURN
@@byte: test    dh, dh
        jnz     @@test
        sub     cx, 8 * 128
        xchg    dh, dl
        xchg    dl, ah
        xchg    ah, al
@@test: cmp     dh, 40h
        jae     @@round
        sub     cx, 128
        shl     ax, 1
        rcl     dx, 1
        jmp     @@test
@@round:
        push    si
        push    di
        mov     si, cx
        jmp     round_long

; Jumps if two words are not a number.
CHECK_NAN MACRO high, low, unordered
        mov     si, high
        and     si, 7FFFh
        cmp     low, 1
        sbb     si, EXPONENT
        jae     unordered
ENDM

; Gives -1, 0 or 1. Unordered operands give 1, and set the carry flag.
        .piece
compare PROC NEAR
        push    si
        CHECK_NAN dx, ax, @@unordered
        CHECK_NAN cx, bx, @@unordered
        mov     si, dx
        xor     si, cx
        pop     si
        js      @@signs_differ
        cmp     dx, cx
        jne     @@differ
        sub     ax, bx
        je      @@done
@@differ:
        sbb     ax, ax
        xor     dx, ax
@@by_sign:
        shl     dx, 1
        sbb     ax, ax
        or      al, 1
@@done: ret
@@signs_differ:
        or      cx, dx
        shl     cx, 1
        or      ax, bx
        or      ax, cx
        jnz     @@by_sign
        ret
@@unordered:
        pop     si
        mov     ax, 1
        stc
        ret
compare ENDP

FUNCTION __lesf2
ENTRY __ltsf2
ENTRY __eqsf2
ENTRY __nesf2
        call    compare
        RETURN

FUNCTION __gesf2
ENTRY __gtsf2
        call    compare
        jnc     @@done
        neg     ax
@@done: RETURN

FUNCTION __unordsf2
        call    compare
        sbb     ax, ax
        neg     ax
        RETURN

        END
