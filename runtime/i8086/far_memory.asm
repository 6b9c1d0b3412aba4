FAR_VARIANT = 1
        INCLUDE memory.asm
