; What code compiled with -fstack-check relies on.
        INCLUDE ../i8086/model.inc

        EXTRN   __stack_bottom:BYTE, __stack_top:BYTE

SLACK   = 256                                   ; For interrupts, and for routines that do not check.

        .DATA
        PUBLIC  ___stack_limit
___stack_limit  DW      OFFSET __stack_bottom + SLACK
message         DB      'Stack overflow; link with a larger -mstack-size', 13, 10
MESSAGE_SIZE    = $ - message

        .CODE
FUNCTION __stack_overflow
        mov     sp, OFFSET __stack_top
        mov     dx, OFFSET message
        mov     cx, MESSAGE_SIZE
        mov     bx, 2
        mov     ah, 40h
        int     21h
        mov     ax, 4C03h
        int     21h

        END
