; A jmp_buf holds SI, DI, BP, SP, SS, DS and the return address.
        INCLUDE model.inc

        .CODE
FUNCTION setjmp
        mov     bx, sp
        mov     dx, di
        LOAD_ES di, ARGUMENTS
        mov     ax, si
        stosw
        mov     ax, dx
        stosw
        mov     ax, bp
        stosw
        lea     ax, [bx+RETURN_ADDRESS]
        stosw
        mov     ax, ss
        stosw
        mov     ax, ds
        stosw
        mov     ax, ss:[bx+2]
        stosw
        mov     ax, ss:[bx]
        stosw
        mov     di, dx
        xor     ax, ax
        RETURN

FUNCTION longjmp
        mov     bx, sp
        mov     ax, ARGUMENTS[POINTER]
        LOAD_DS bx, ARGUMENTS
        cmp     ax, 1                           ; Zero becomes one.
        adc     ax, 0
        mov     si, [bx]
        mov     di, [bx+2]
        mov     bp, [bx+4]
        pushf                                   ; Early 8088s can be interrupted between loading SS and SP.
        pop     dx
        cli
        mov     ss, [bx+8]
        mov     sp, [bx+6]
        push    dx
        popf
IF @CodeSize
        push    WORD PTR [bx+12]
ENDIF
        push    WORD PTR [bx+14]
        mov     ds, [bx+10]
        RETURN

        END
