; The stack in DGROUP that an interrupt handler switches to when it needs SS to equal DS.
        INCLUDE model.inc

        .DATA?
        .piece  2
        PUBLIC  __handler_stack_bottom, __handler_stack_top
__handler_stack_bottom  DB      1024 DUP (?)
__handler_stack_top     LABEL   BYTE

        END
