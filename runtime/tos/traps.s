; Enters the system with the words at D0 as arguments. No call takes more than 28 bytes of them.
        section text

; The system may destroy D2 and A2, and Super may return on another stack.
entry   macro
        piece
        xdef    \1
\1      link    a6,#-8
        movem.l d2/a2,(sp)
        move.l  d0,a0
        move.l  24(a0),-(sp)
        movem.l (a0),d0-d2/a0-a2
        movem.l d0-d2/a0-a2,-(sp)
        trap    #\2
        movem.l -8(a6),d2/a2
        unlk    a6
        rts
        endm

        entry   ___enter_gemdos,1
        entry   ___enter_bios,13
        entry   ___enter_xbios,14
