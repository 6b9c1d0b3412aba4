; Integer arithmetic for the compiler. Operands of 32 bits are DX:AX and CX:BX. One of 64 bits is CX:BX:DX:AX, and
; what follows it is on the stack.
        INCLUDE model.inc

NEGATE MACRO high, low
        neg     high
        neg     low
        sbb     high, 0
ENDM

        .CODE
FUNCTION __mulsi3
        jcxz    @@short_factor
        mov     es, ax
        xchg    cx, dx
        mul     dx
        xchg    ax, cx
        mul     bx
        add     cx, ax
        mov     ax, es
@@low:  mul     bx
        add     dx, cx
        RETURN
@@short_factor:
        test    dx, dx
        jz      @@low
        xchg    cx, ax
        xchg    ax, dx
        mul     bx
        xchg    cx, ax
        jmp     @@low

; Leaves the quotient in DX:AX and the remainder in CX:BX.
        .piece
divide PROC NEAR
        test    cx, cx
        jnz     @@long_divisor
        cmp     dx, bx
        jb      @@low
        xchg    cx, ax
        xchg    ax, dx
        div     bx
        xchg    cx, ax
@@low:  div     bx
        mov     bx, dx
        mov     dx, cx
        xor     cx, cx
        ret

; With both scaled down until the divisor is a word, the quotient is right or one too large.
@@long_divisor:
        push    si
        push    di
        push    dx
        push    ax
        mov     si, bx
        mov     di, cx
        test    ch, ch
        jz      @@scale
        mov     al, ah
        mov     ah, dl
        mov     dl, dh
        xor     dh, dh
        mov     bl, bh
        mov     bh, cl
        mov     cl, ch
        xor     ch, ch
@@scale:
        shr     dx, 1
        rcr     ax, 1
        shr     cx, 1
        rcr     bx, 1
        inc     cx
        loop    @@scale
        div     bx
        sub     ax, 1                           ; Now right or one too small, so that no product overflows.
        adc     ax, cx
        mov     es, ax
        mul     di
        xchg    cx, ax
        mov     ax, es
        mul     si
        add     dx, cx
        pop     bx
        pop     cx
        sub     bx, ax
        sbb     cx, dx
        mov     ax, es
        inc     ax
        sub     bx, si
        sbb     cx, di
        jnc     @@done
        dec     ax
        add     bx, si
        adc     cx, di
@@done: xor     dx, dx
        pop     di
        pop     si
        ret
divide ENDP

FUNCTION __udivsi3
        test    cx, cx
        jnz     @@long_divisor
        cmp     dx, bx
        jb      @@low
        xchg    cx, ax
        xchg    ax, dx
        div     bx
        xchg    cx, ax
@@low:  div     bx
        mov     dx, cx
        RETURN
@@long_divisor:
        call    divide
        RETURN

FUNCTION __umodsi3
        call    divide
        xchg    ax, bx
        mov     dx, cx
        RETURN

FUNCTION __divsi3
        test    cx, cx
        js      @@negative_divisor
        test    dx, dx
        js      @@negative_dividend
@@positive:
        call    divide
        RETURN
@@negative_divisor:
        NEGATE  cx, bx
        test    dx, dx
        jns     @@negative
        NEGATE  dx, ax
        jmp     @@positive
@@negative_dividend:
        NEGATE  dx, ax
@@negative:
        call    divide
        NEGATE  dx, ax
        RETURN

FUNCTION __modsi3
        test    cx, cx
        jns     @@divisor_ready
        NEGATE  cx, bx
@@divisor_ready:
        test    dx, dx
        js      @@negative
        call    divide
@@done: xchg    ax, bx
        mov     dx, cx
        RETURN
@@negative:
        NEGATE  dx, ax
        call    divide
        NEGATE  cx, bx
        jmp     @@done

; Adds the product of two words to the result's words from `low` up.
PRODUCT MACRO a, b, low, high, carry
        mov     ax, a
        mul     WORD PTR b
        add     low, ax
IFNB <high>
        adc     high, dx
ENDIF
IFNB <carry>
        adc     carry, 0
ENDIF
ENDM

FUNCTION __muldi3
A       EQU     <[bp-8]>
B       EQU     <[bp+2+RETURN_ADDRESS]>
        push    bp
        mov     bp, sp
        push    cx
        push    bx
        push    dx
        push    ax
        push    si
        mul     WORD PTR B
        mov     es, ax
        mov     si, dx
        or      bx, cx                          ; The high halves are often zero.
        xor     cx, cx
        xchg    cx, bx
        jcxz    @@first_done
        xor     cx, cx
        PRODUCT A[4], B, bx, cx
        PRODUCT A[4], B[2], cx
        PRODUCT A[6], B, cx
@@first_done:
        mov     ax, B[4]
        or      ax, B[6]
        jz      @@second_done
        PRODUCT A, B[4], bx, cx
        PRODUCT A[2], B[4], cx
        PRODUCT A, B[6], cx
@@second_done:
        PRODUCT A, B[2], si, bx, cx
        PRODUCT A[2], B, si, bx, cx
        PRODUCT A[2], B[2], bx, cx
        mov     ax, es
        mov     dx, si
        pop     si
        mov     sp, bp
        pop     bp
        RETURN  8

; Whole words move first, then bytes, and then single bits.
SHIFT MACRO name, move_words, move_bytes, shift_bit
FUNCTION name
        push    si
        mov     si, sp
        mov     si, ss:[si+2+RETURN_ADDRESS]
        and     si, 63
@@words:
        sub     si, 16
        jb      @@bits
        move_words
        jmp     @@words
@@bits: test    si, 8
        jz      @@odd
        move_bytes
@@odd:  shr     si, 1
        jnc     @@pairs
        shift_bit
@@pairs:
        and     si, 3
        jz      @@done
@@pair: shift_bit
        shift_bit
        dec     si
        jnz     @@pair
@@done: pop     si
        RETURN  2
ENDM

WORD_LEFT MACRO
        mov     cx, bx
        mov     bx, dx
        xchg    dx, ax
        xor     ax, ax
ENDM

BYTE_LEFT MACRO
        mov     ch, cl
        mov     cl, bh
        mov     bh, bl
        mov     bl, dh
        mov     dh, dl
        mov     dl, ah
        mov     ah, al
        xor     al, al
ENDM

BIT_LEFT MACRO
        shl     ax, 1
        rcl     dx, 1
        rcl     bx, 1
        rcl     cx, 1
ENDM

WORD_RIGHT MACRO
        xchg    ax, dx
        mov     dx, bx
        mov     bx, cx
        xor     cx, cx
ENDM

SIGNED_WORD_RIGHT MACRO
        xchg    ax, dx
        mov     dx, bx
        mov     bx, cx
        shl     cx, 1
        sbb     cx, cx
ENDM

MOVE_BYTES_RIGHT MACRO
        mov     al, ah
        mov     ah, dl
        mov     dl, dh
        mov     dh, bl
        mov     bl, bh
        mov     bh, cl
        mov     cl, ch
ENDM

BYTE_RIGHT MACRO
        MOVE_BYTES_RIGHT
        xor     ch, ch
ENDM

SIGNED_BYTE_RIGHT MACRO
        MOVE_BYTES_RIGHT
        shl     ch, 1
        sbb     ch, ch
ENDM

BIT_RIGHT MACRO
        shr     cx, 1
        rcr     bx, 1
        rcr     dx, 1
        rcr     ax, 1
ENDM

SIGNED_BIT_RIGHT MACRO
        sar     cx, 1
        rcr     bx, 1
        rcr     dx, 1
        rcr     ax, 1
ENDM

        SHIFT   __ashldi3, WORD_LEFT, BYTE_LEFT, BIT_LEFT
        SHIFT   __lshrdi3, WORD_RIGHT, BYTE_RIGHT, BIT_RIGHT
        SHIFT   __ashrdi3, SIGNED_WORD_RIGHT, SIGNED_BYTE_RIGHT, SIGNED_BIT_RIGHT

        END
