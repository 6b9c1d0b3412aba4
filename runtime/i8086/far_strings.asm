FAR_VARIANT = 1
        INCLUDE strings.asm
