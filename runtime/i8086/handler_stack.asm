; How an interrupt handler gets a stack in DGROUP, when it needs SS to equal DS.
;
; The handler has pushed every register and loaded DS. Its parameters are those registers, so they are copied to the new
; stack, and back again in case it has changed them. A handler that has itself left for another stack, by calling DOS
; for example, can be interrupted again; each such level therefore starts halfway down what the last one had.
        INCLUDE model.inc

SAVED_WORDS     = 12                            ; Nine registers, and what the CPU pushed.

        PUBLIC  __handler_stack_top, __handler_next_top

        .DATA?
        .piece  2
stack_bottom    DB      2048 DUP (?)
__handler_stack_top LABEL   BYTE

        .DATA
        .piece  2
__handler_next_top DW      OFFSET __handler_stack_top

        .CODE
FUNCTION _enter_handler_stack
        cli
        pop     bp                              ; The return address.
IF @CodeSize
        pop     bx
ENDIF
        mov     si, sp
        mov     dx, ss
        mov     cx, __handler_next_top
        mov     ax, ds
        cmp     ax, dx
        je      on_it
        mov     ss, ax
        mov     sp, cx
        mov     di, cx
        sub     di, OFFSET stack_bottom
        shr     di, 1
        sub     __handler_next_top, di
on_it:  push    cx
        push    dx
        push    si
        sub     sp, 2 * SAVED_WORDS
        mov     di, sp
        mov     es, ax
        mov     ds, dx
        mov     cx, SAVED_WORDS
        rep     movsw
        mov     ds, ax
IF @CodeSize
        push    bx
ENDIF
        push    bp
        RETURN

; Jumped to in place of the handler's own return.
FUNCTION _leave_handler_stack
        cli
        mov     si, sp
        les     di, [si+2*SAVED_WORDS]
        mov     ax, [si+2*SAVED_WORDS+4]
        mov     __handler_next_top, ax
        mov     bx, di
        mov     cx, SAVED_WORDS
        rep     movsw
        mov     ax, es
        mov     ss, ax
        mov     sp, bx
        pop     bp
        pop     di
        pop     si
        pop     ds
        pop     es
        pop     dx
        pop     cx
        pop     bx
        pop     ax
        iret

        END
