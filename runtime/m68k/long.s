; Multiplication and division of 32-bit integers, for the compiler: D0 by D1.
        section text
        xdef    ___mulsi3,___udivsi3,___umodsi3,___divsi3,___modsi3

        piece
___mulsi3
        move.l  d2,a0
        move.l  d0,d2
        swap    d2
        tst.w   d2
        beq.s   .first_short
        mulu    d1,d2
.first_short
        swap    d1
        tst.w   d1
        bne.s   .second_long
.low    swap    d1
        mulu    d1,d0
        swap    d0
        add.w   d2,d0
        swap    d0
        move.l  a0,d2
        rts
.second_long
        move.w  d2,a1
        move.w  d1,d2
        mulu    d0,d2
        add.w   a1,d2
        bra.s   .low

; Also leaves the remainder in D1.
        piece
___udivsi3
        cmp.l   #$10000,d1
        bcc.s   .long_divisor
        divu    d1,d0
        bvs.s   .long_quotient
        swap    d0
        move.w  d0,d1
        clr.w   d0
        swap    d0
        rts
.long_quotient
        move.w  d0,a0
        clr.w   d0
        swap    d0
        divu    d1,d0
        move.w  d0,a1
        move.w  a0,d0
        divu    d1,d0
        swap    d0
        move.w  d0,d1
        move.w  a1,d0
        swap    d0
        rts

; With both scaled down until the divisor is a word, the quotient is right or one too large.
.long_divisor
        move.l  d0,a0
        move.l  d1,a1
.nibble cmp.l   #$100000,d1
        bcs.s   .bit
        lsr.l   #4,d0
        lsr.l   #4,d1
        bra.s   .nibble
.bit    lsr.l   #1,d0
        lsr.l   #1,d1
        cmp.l   #$10000,d1
        bcc.s   .bit
        divu    d1,d0
        and.l   #$ffff,d0
        beq.s   .lowered
        subq.w  #1,d0                   ; Now right or one too small, so that no product overflows.
.lowered
        move.w  a1,d1
        mulu    d0,d1
        sub.l   d1,a0
        move.l  a1,d1
        swap    d1
        mulu    d0,d1
        swap    d1
        clr.w   d1
        sub.l   d1,a0
        cmp.l   a1,a0
        bcs.s   .done
        sub.l   a1,a0
        addq.w  #1,d0
.done   move.l  a0,d1
        rts

        piece
___umodsi3
        jsr     ___udivsi3
        move.l  d1,d0
        rts

        piece
___divsi3
        tst.l   d1
        bmi.s   .negative_divisor
        tst.l   d0
        bmi.s   .negative_dividend
.positive
        jmp     ___udivsi3
.negative_divisor
        neg.l   d1
        tst.l   d0
        bpl.s   .negative
        neg.l   d0
        bra.s   .positive
.negative_dividend
        neg.l   d0
.negative
        jsr     ___udivsi3
        neg.l   d0
        rts

        piece
___modsi3
        tst.l   d1
        bpl.s   .divisor_ready
        neg.l   d1
.divisor_ready
        tst.l   d0
        bmi.s   .negative
        jsr     ___udivsi3
        move.l  d1,d0
        rts
.negative
        neg.l   d0
        jsr     ___udivsi3
        move.l  d1,d0
        neg.l   d0
        rts
