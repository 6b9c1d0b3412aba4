// What the library adds to the system's file handles: text mode and appending.
#pragma once

#include "internal/system.h"

enum : unsigned char {
  HANDLE_BINARY = 1,
  HANDLE_APPEND = 2,
  HANDLE_ENDS_IN_MARK = 4, // The next append overwrites a final Ctrl-Z, which would hide it.
};
extern unsigned char __NEAR __handle_modes[256];
#define MODE_OF(handle) __handle_modes[(unsigned char)(handle)]

enum { END_OF_TEXT = 0x1A };

/// `open`, under a name that a program cannot take for itself.
REGISTERS int __handle_open(const char *name, int flags, bool read_only);
/// `lseek`, likewise.
REGISTERS long __handle_seek(int handle, long offset, int origin);
/// Writes the bytes as they are. If it returns less than `size`, errno says why.
REGISTERS size_t __handle_write(int handle, const void *data, size_t size);
