; Conversions between float (DX:AX), double (CX:BX:DX:AX) and 32-bit integers, beside those in single.asm.
        INCLUDE model.inc

REBIAS  = (1023 - 127) * 16

        .CODE
FUNCTION __floatsidf
        test    dx, dx
        jns     unsigned_to_double
        neg     dx
        neg     ax
        sbb     dx, 0
        mov     cx, 8000h + (1023 + 27) * 16
        jmp     to_double
ENTRY __floatunsidf
unsigned_to_double:
        mov     cx, (1023 + 27) * 16
to_double:
        test    dx, dx
        jnz     @@place
        sub     ch, 1
        xchg    dx, ax
        test    dx, dx
        jnz     @@place
        mov     bx, ax
        mov     cx, ax
        RETURN
@@place:                                        ; In AL:BX:DX, with the first byte that is not zero in AL.
        test    dh, dh
        jnz     @@bytes
        sub     cx, 8 * 16
        xchg    dh, dl
        xchg    dl, ah
        xchg    ah, al
@@bytes:
        mov     bh, dl
        mov     bl, ah
        xchg    al, dh
        xor     dl, dl
        mov     ah, dl
@@left: cmp     al, 10h
        jae     @@right
        sub     cx, 16
        shl     dx, 1
        rcl     bx, 1
        rcl     al, 1
        jmp     @@left
@@shift:
        add     cx, 16
        shr     al, 1
        rcr     bx, 1
        rcr     dx, 1
@@right:
        cmp     al, 20h
        jae     @@shift
        add     cx, ax
        xor     ax, ax
        RETURN

FUNCTION __fixdfsi
ENTRY __fixunsdfsi
        mov     es, cx
        mov     ax, cx
REPT 3
        shl     dx, 1
        rcl     bx, 1
        rcl     ax, 1
ENDM
        and     cx, 7FF0h
        sub     cx, 1023 * 16
        jb      to_zero
REPT 4
        shr     cx, 1
ENDM
        xchg    al, dh
        mov     dl, bh
        mov     ah, bl
        jmp     to_integer

ENTRY __fixsfsi
ENTRY __fixunssfsi
        mov     es, dx
        mov     cx, dx
        shl     cx, 1
        mov     cl, ch
        xor     ch, ch
        sub     cl, 127
        jb      to_zero
        mov     dh, dl
        mov     dl, ah
        mov     ah, al
        mov     al, ch
to_integer:                                     ; DX:AX is the fraction, CX the exponent, and ES has the sign.
        or      dh, 80h
        neg     cx
        add     cx, 31
        js      @@too_large
        cmp     cl, 16
        jae     @@word
        jcxz    @@sign
@@bit:  shr     dx, 1
        rcr     ax, 1
        loop    @@bit
@@sign: mov     cx, es
        test    cx, cx
        jns     @@done
        neg     dx
        neg     ax
        sbb     dx, 0
@@done: RETURN
@@word: sub     cl, 16
        xchg    ax, dx
        shr     ax, cl
        xor     dx, dx
        jmp     @@sign
@@too_large:
        mov     dx, 8000h
        xor     ax, ax
        RETURN
to_zero:
        xor     ax, ax
        cwd
        RETURN

FUNCTION __extendsfdf2
        mov     cx, dx
        xchg    bx, ax
        xchg    ax, dx
        and     ax, 8000h
        xor     cx, ax
        xor     dx, dx
REPT 3
        shr     cx, 1
        rcr     bx, 1
        rcr     dx, 1
ENDM
        cmp     cx, 10h
        jb      @@tiny
        cmp     cx, 0FF0h
        jb      @@rebias
        add     ax, REBIAS
@@rebias:
        add     ax, REBIAS
@@done: add     cx, ax
        xor     ax, ax
        RETURN
@@tiny: jcxz    @@maybe_zero
@@bit:  sub     ax, 16
        shl     dx, 1
        rcl     bx, 1
        rcl     cx, 1
        cmp     cl, 10h
        jb      @@bit
        jmp     @@rebias
@@maybe_zero:
        test    bx, bx
        jnz     @@bit
        test    dx, dx
        jnz     @@bit
        jmp     @@done

FUNCTION __truncdfsf2
        push    si
        mov     si, cx
        and     si, 8000h
        xor     cx, si
        neg     ax
        jnc     @@sticky_kept
        or      dl, 1
@@sticky_kept:
        sub     cx, REBIAS
        cmp     cx, 10h
        jl      @@tiny
        cmp     cx, 0FF0h
        jae     @@large
@@shift:
REPT 3
        shl     dx, 1
        rcl     bx, 1
        rcl     cx, 1
ENDM
        mov     ax, bx
        shr     bx, 1                           ; Ties go to even.
        adc     dx, 7FFFh
        adc     ax, 0
        adc     si, cx
@@done: mov     dx, si
        pop     si
        RETURN
@@tiny: xor     ax, ax
        cmp     cx, -24 * 16
        jl      @@done
        mov     ax, cx
        and     cx, 0Fh
        sub     ax, cx
        or      cl, 10h
@@bit:  shr     cx, 1
        rcr     bx, 1
        rcr     dx, 1
        jnc     @@kept
        or      dl, 1
@@kept: add     ax, 16
        jle     @@bit
        jmp     @@shift
@@large:
        or      si, 7F80h
        xor     ax, ax
        or      bx, dx
        cmp     bx, 1
        sbb     cx, 7FF0h - REBIAS
        jb      @@done
        or      si, 40h                         ; Not a number.
        jmp     @@done

        END
