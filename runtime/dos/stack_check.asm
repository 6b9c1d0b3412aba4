; What code compiled with -fstack-check relies on.
        INCLUDE ../i8086/model.inc

        EXTRN   __stack_bottom:BYTE, __stack_top:BYTE
        EXTRN   __handler_stack_top:BYTE, __handler_next_top:WORD
        WEAK    __handler_stack_top
        WEAK    __handler_next_top

SLACK   = 256                                   ; For interrupts, and for routines that do not check.

        .DATA
        PUBLIC  ___stack_limit
___stack_limit  DW      OFFSET __stack_bottom + SLACK
message         DB      'Stack overflow; link with a larger -mstack-size', 13, 10
MESSAGE_SIZE    = $ - message

        .CODE
; Under an interrupt handler the stack may be another, whose limit is not known. Then this returns.
FUNCTION __stack_overflow
        push    ax
        push    bx
        mov     ax, ss
IFDEF __FAR_DATA__
        mov     bx, SEG __stack_top
ELSE
        mov     bx, ds
ENDIF
        cmp     ax, bx
        jne     @@other_stack
        mov     ax, OFFSET __handler_stack_top
        test    ax, ax
        jz      @@overflow
        cmp     ax, __handler_next_top
        je      @@overflow
@@other_stack:
        pop     bx
        pop     ax
        RETURN
@@overflow:
        mov     sp, OFFSET __stack_top
        mov     dx, OFFSET message
        mov     cx, MESSAGE_SIZE
        mov     bx, 2
        mov     ah, 40h
        int     21h
        mov     ax, 4C03h
        int     21h

        END
