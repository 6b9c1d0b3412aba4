; An `int` argument takes INT bytes, the last two of which are its low word.
        ifd     __MSHORT__
INT     equ     2
        else
INT     equ     4
        endif
