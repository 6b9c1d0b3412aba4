; A jmp_buf holds the return address, D2-D7, A2-A6 and SP.
        include int.i

        section text
        xdef    _setjmp,_longjmp

        piece
_setjmp move.l  (sp)+,a1
        move.l  (sp),a0
        move.l  a1,(a0)
        movem.l d2-d7/a2-a7,4(a0)
        moveq   #0,d0
        jmp     (a1)

        piece
_longjmp
        move.l  4(sp),a0
        ifd     __MSHORT__
        move.w  8(sp),d0
        else
        move.l  8(sp),d0
        endif
        bne.s   .jump
        moveq   #1,d0
.jump   move.l  (a0)+,a1
        movem.l (a0),d2-d7/a2-a7
        jmp     (a1)
