; <i86.h>: software interrupts, segments and ports.
        INCLUDE model.inc

        .CODE
; Builds `int n` on the stack, which keeps the call re-entrant and fit for a ROM. INT 25h and 26h leave flags there.
FUNCTION int86
        xor     dx, dx
        jmp     interrupt
ENTRY int86x
        mov     dx, 1
interrupt:
NUMBER          EQU     <[bp+2+RETURN_ADDRESS]>
INPUTS          EQU     <NUMBER[2]>
OUTPUTS         EQU     <NUMBER[2+POINTER]>
SEGMENTS        EQU     <NUMBER[2+2*POINTER]>
HAS_SEGMENTS    EQU     <WORD PTR [bp-2]>
        push    bp
        mov     bp, sp
        push    dx
        push    si
        push    di
        push    ds
        mov     al, 0CDh                        ; int n
        mov     ah, NUMBER
        mov     bx, 0CB90h                      ; nop, retf
        cmp     ah, 25h
        je      @@leaves_flags
        cmp     ah, 26h
        jne     @@build
@@leaves_flags:
        mov     bl, 5Dh                         ; pop bp, retf
@@build:
        push    bx
        push    ax
        mov     cx, sp
        push    bp
        push    cs
        mov     ax, OFFSET @@back
        push    ax
        push    ss
        push    cx

        mov     ax, ds
        mov     es, ax
        test    dx, dx
        jz      @@load
        LOAD_DS bx, SEGMENTS
        mov     es, [bx]
        mov     ax, [bx+6]
@@load: push    ax
        LOAD_DS si, INPUTS
        mov     ax, [si]
        mov     bx, [si+2]
        mov     cx, [si+4]
        mov     dx, [si+6]
        mov     di, [si+10]
        mov     si, [si+8]
        pop     ds
        clc
        retf

@@back: pop     bp
        pushf
        cld
        push    ds
        push    si
        mov     ds, [bp-8]
        LOAD_DS si, OUTPUTS
        mov     [si], ax
        mov     [si+2], bx
        mov     [si+4], cx
        mov     [si+6], dx
        pop     WORD PTR [si+8]
        mov     [si+10], di
        pop     dx
        pop     cx
        mov     [si+14], cx
        and     cx, 1
        mov     [si+12], cx
        cmp     HAS_SEGMENTS, 0
        je      @@done
        LOAD_DS bx, SEGMENTS
        mov     [bx], es
        mov     [bx+6], dx
@@done: lea     sp, [bp-8]
        pop     ds
        pop     di
        pop     si
        mov     sp, bp
        pop     bp
        RETURN

FUNCTION segread
        mov     bx, sp
        mov     ax, ds
IF @CodeSize
        mov     dx, ss:[bx+2]                   ; The caller's CS.
ELSE
        mov     dx, cs
ENDIF
        LOAD_DS bx, ARGUMENTS
        mov     [bx], es
        mov     [bx+2], dx
        mov     [bx+4], ss
        mov     [bx+6], ax
        mov     ds, ax
        RETURN

FUNCTION movedata
        mov     bx, sp
        mov     ax, di
        mov     dx, si
        mov     si, ARGUMENTS[2]
        mov     es, ARGUMENTS[4]
        mov     di, ARGUMENTS[6]
        mov     cx, ARGUMENTS[8]
        push    ds
        mov     ds, ARGUMENTS
        COPY
        pop     ds
        mov     si, dx
        xchg    di, ax
        RETURN

; Handlers call these on any stack.
PORT_ARGUMENTS MACRO
        mov     bx, sp
        mov     dx, ss:[bx+RETURN_ADDRESS]
ENDM

FUNCTION inportb
ENTRY inp
        PORT_ARGUMENTS
        in      al, dx
        xor     ah, ah
        RETURN

FUNCTION inport
ENTRY inpw
        PORT_ARGUMENTS
        in      ax, dx
        RETURN

FUNCTION outportb
ENTRY outp
        PORT_ARGUMENTS
        mov     ax, ss:[bx+RETURN_ADDRESS+2]
        out     dx, al
        RETURN

FUNCTION outport
ENTRY outpw
        PORT_ARGUMENTS
        mov     ax, ss:[bx+RETURN_ADDRESS+2]
        out     dx, ax
        RETURN

FUNCTION enable
ENTRY _enable
        sti
        RETURN

FUNCTION disable
ENTRY _disable
        cli
        RETURN

        END
