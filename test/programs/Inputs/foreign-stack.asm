; int raiseOnStack(unsigned segment, unsigned top)
; Raises interrupt 60h as another program would: on its own stack, with its own DS and ES, and with the direction flag
; set. Returns the AX that the handler leaves, or -1 if it changed any other register.
_TEXT   segment byte public 'CODE'
        assume  cs:_TEXT
        public  _raiseOnStack
ifdef __FAR_CODE__
first   equ     6
_raiseOnStack proc far
else
first   equ     4
_raiseOnStack proc near
endif
        push    bp
        mov     bp, sp
        push    si
        push    di
        push    ds
        mov     ax, [bp+first]
        mov     bx, [bp+first+2]
        mov     cx, ss
        mov     dx, sp
        cli
        mov     ss, ax
        mov     sp, bx
        sti
        push    cx
        push    dx
        mov     ds, ax
        mov     es, ax
        mov     ax, 100
        mov     bx, 1
        mov     cx, 2
        mov     dx, 4
        mov     si, 8
        mov     di, 16
        mov     bp, 32
        std
        int     60h
        cld
        add     bx, cx
        add     bx, dx
        add     bx, si
        add     bx, di
        add     bx, bp
        mov     cx, ds
        mov     dx, es
        mov     si, ss
        xor     cx, si
        xor     dx, si
        xor     bx, 63
        or      bx, cx
        or      bx, dx
        jz      intact
        mov     ax, -1
intact: pop     dx
        pop     cx
        cli
        mov     ss, cx
        mov     sp, dx
        sti
        pop     ds
        pop     di
        pop     si
        pop     bp
        ret
_raiseOnStack endp
_TEXT   ends
        end
