; DOS does not adjust the segment addresses in a .COM file. The linker starts one that has any here.
        INCLUDE ../i8086/model.inc

IFDEF __TINY__
        EXTRN   __start:NEAR, __relocations:WORD

        .CODE
        PUBLIC  __relocating_start
__relocating_start PROC
        mov     dx, cs
        mov     si, OFFSET __relocations
        cld
        lodsw
@@next: xchg    bx, ax
        add     [bx], dx
        lodsw
        test    ax, ax
        jnz     @@next
        jmp     __start
__relocating_start ENDP
ENDIF

        END
