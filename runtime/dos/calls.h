// INT 21h, for the library's own use.
#pragma once

#include "internal/system.h"

#include <dos.h>

/// These give DX:AX. If DOS sets the carry flag, they set errno and give -1.
REGISTERS long __dos(unsigned ax, unsigned dx, unsigned bx, unsigned cx);
/// `data` goes in DS:DX, and DX of the result is cleared.
REGISTERS long __dos_with(unsigned ax, const void __far *data, unsigned cx, unsigned bx);

/// The segment of a new block, or zero.
REGISTERS unsigned __dos_allocate(unsigned paragraphs);
REGISTERS bool __dos_resize(unsigned segment, unsigned paragraphs);
REGISTERS void __dos_free(unsigned segment);
REGISTERS unsigned __dos_largest_free(void);
