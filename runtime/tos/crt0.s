; Start-up for TOS programs. GEMDOS enters with the basepage at 4(SP), and has cleared the BSS.
        xref    ___start_program,__stack_top,__image_end
        xdef    __start

        section text
__start move.l  4(sp),a3
        lea     __stack_top,sp
        move.l  #__image_end,d0
        sub.l   a3,d0
        move.l  d0,-(sp)
        move.l  a3,-(sp)
        clr.w   -(sp)
        move.w  #$4a,-(sp)              ; Mshrink gives spare memory back.
        trap    #1
        lea     12(sp),sp
        move.l  a3,-(sp)
        jsr     ___start_program
