// Writing to a handle, which nearly every program does.
#include "internal/handles.h"

#include <bits/seek.h>

unsigned char __NEAR __handle_modes[256];

REGISTERS size_t __handle_write(int handle, const void *data, size_t size) {
  if (!size) // To DOS, that would mean cutting the file short.
    return 0;
  const unsigned char mode = MODE_OF(handle);
  if (mode & HANDLE_APPEND) {
    MODE_OF(handle) = mode & ~HANDLE_ENDS_IN_MARK;
    __system_seek(handle, mode & HANDLE_ENDS_IN_MARK ? -1 : 0, SEEK_END);
  }
  const long written = __system_write(handle, data, size);
  if (written < 0)
    return 0;
  if ((size_t)written != size)
    errno = ENOSPC;
  return written;
}
