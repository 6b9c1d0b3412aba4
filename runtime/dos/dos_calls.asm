; The calls that calls.h declares, and the few others that C cannot make well.
        INCLUDE ../i8086/model.inc

        EXTRN   ___system_error:PROC

        .CODE
FUNCTION __system_exit
        mov     ah, 4Ch
        int     21h

FUNCTION __dos
        int     21h
        jc      @@failed
        RETURN
@@failed:
        call    ___system_error
        cwd
        RETURN

FUNCTION __dos_with
        push    ds
        mov     ds, bx
        mov     bx, sp
        mov     bx, ss:[bx+2+RETURN_ADDRESS]
        int     21h
        pop     ds
        mov     dx, 0
        jnc     @@done
        call    ___system_error
        cwd
@@done: RETURN  2

FUNCTION __dos_allocate
        xchg    bx, ax
        mov     ah, 48h
        int     21h
        jnc     @@done
        xor     ax, ax
@@done: RETURN

FUNCTION __dos_resize
        mov     es, ax
        mov     bx, dx
        mov     ah, 4Ah
        int     21h
        sbb     ax, ax
        inc     ax
        RETURN

FUNCTION __dos_free
        mov     es, ax
        mov     ah, 49h
        int     21h
        RETURN

FUNCTION __dos_largest_free
        mov     bx, 0FFFFh
        mov     ah, 48h
        int     21h
        xchg    ax, bx
        RETURN

FUNCTION _dos_getvect
        mov     bx, sp
        mov     al, ARGUMENTS
        mov     ah, 35h
        int     21h
        xchg    ax, bx
        mov     dx, es
        RETURN

FUNCTION _dos_setvect
        mov     bx, sp
        mov     al, ARGUMENTS
        push    ds
        lds     dx, ARGUMENTS[2]
        mov     ah, 25h
        int     21h
        pop     ds
        RETURN

        END
