; Blocks of memory. Long words move only when both addresses can be made even.
        include int.i

        section text
        xdef    _memcpy,_memmove,_memset,_memchr,_memcmp,___copy

; Copies D0 bytes, with \1 and \2 as the source and the destination. D1 is the difference of the addresses.
copy    macro
        lsr.b   #1,d1
        bcs.s   .odd\@
        moveq   #16,d1
        cmp.l   d1,d0
        bcs.s   .tail\@
        move.w  a0,d1
        lsr.b   #1,d1
        bcc.s   .even\@
        move.b  \1,\2
        subq.l  #1,d0
.even\@ moveq   #32,d1
        bra.s   .test\@
.block\@
        rept    8
        move.l  \1,\2
        endr
.test\@ sub.l   d1,d0
        bcc.s   .block\@
        add.l   d1,d0
        bra.s   .longs\@
.long\@ move.l  \1,\2
.longs\@
        subq.w  #4,d0
        bcc.s   .long\@
        addq.w  #4,d0
        bra.s   .tail\@
.eight\@
        rept    8
        move.b  \1,\2
        endr
.odd\@  subq.l  #8,d0
        bcc.s   .eight\@
        addq.l  #8,d0
        bra.s   .tail\@
.byte\@ move.b  \1,\2
.tail\@ dbra    d0,.byte\@
        move.l  4(sp),d0
        rts
        endm

        piece
downwards
        add.l   d0,a0
        add.l   d0,a1
        copy    -(a0),-(a1)
_memcpy
_memmove
        move.l  4(sp),a1
        move.l  8(sp),a0
        move.l  12(sp),d0
        move.l  a1,d1
        sub.l   a0,d1
        cmp.l   d0,d1
        bcs     downwards
        copy    (a0)+,(a1)+

; D0, D1 and A0 are memcpy's arguments.
        piece
___copy move.l  a0,-(sp)
        move.l  d1,-(sp)
        move.l  d0,-(sp)
        jsr     _memcpy
        lea     12(sp),sp
        rts

        piece
_memset move.l  4(sp),a0
        move.l  8+INT(sp),d0
        moveq   #16,d1
        cmp.l   d1,d0
        bcc.s   .large
        move.b  7+INT(sp),d1
        bra.s   .tail
.large  move.w  a0,d1
        lsr.b   #1,d1
        bcc.s   .even
        move.b  7+INT(sp),(a0)+
        subq.l  #1,d0
.even   move.b  7+INT(sp),d1
        lsl.w   #8,d1
        move.b  7+INT(sp),d1
        move.w  d1,a1
        swap    d1
        move.w  a1,d1
        move.w  #32,a1
        bra.s   .test
.block  rept    8
        move.l  d1,(a0)+
        endr
.test   sub.l   a1,d0
        bcc.s   .block
        add.l   a1,d0
        bra.s   .longs
.long   move.l  d1,(a0)+
.longs  subq.w  #4,d0
        bcc.s   .long
        addq.w  #4,d0
        bra.s   .tail
.byte   move.b  d1,(a0)+
.tail   dbra    d0,.byte
        move.l  4(sp),d0
        rts

        piece
_memchr move.l  4(sp),a0
        move.b  7+INT(sp),d1
        move.l  8+INT(sp),d0
        subq.l  #1,d0
        bcs.s   .absent
.next   cmp.b   (a0)+,d1
        dbeq    d0,.next
        beq.s   .found
        clr.w   d0
        subq.l  #1,d0
        bcc.s   .next
.absent moveq   #0,d0
        rts
.found  move.l  a0,d0
        subq.l  #1,d0
        rts

        piece
_memcmp move.l  4(sp),a0
        move.l  8(sp),a1
        move.l  12(sp),d0
        subq.l  #1,d0
        bcs.s   .equal
.next   cmpm.b  (a1)+,(a0)+
        dbne    d0,.next
        bhi.s   .greater
        bne.s   .less
        clr.w   d0
        subq.l  #1,d0
        bcc.s   .next
.equal  moveq   #0,d0
        rts
.greater
        moveq   #1,d0
        rts
.less   moveq   #-1,d0
        rts
