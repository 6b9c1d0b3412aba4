// Files, through GEMDOS's handles.
#include "internal/handles.h"

#include "tos/simulated.h"

#include <bits/seek.h>

/// From -32 down, GEMDOS's errors are DOS's from 1 up.
static long checked(long result) {
  enum { RANGE_ERROR = -64, INVALID_FUNCTION = -32 };
  if (result >= 0)
    return result;
  return result == RANGE_ERROR ? fail(EINVAL) : __system_error(result > INVALID_FUNCTION ? 0 : -31 - result);
}

static int succeeded(long result) { return checked(result) < 0 ? -1 : 0; }

/// CON:, AUX: and PRN: open as the words -1 to -3, which would look like failure.
static int opened(long result) { return checked(result >= 0xFFFD ? Fdup(0x10000 - result) : result); }

REGISTERS int __system_open(const char *name, int access) { return opened(Fopen(name, access)); }

REGISTERS int __system_create(const char *name, bool read_only) {
  return opened(Fcreate(name, read_only ? ATTRIBUTE_READ_ONLY : 0));
}

REGISTERS int __system_close(int handle) { return handle < 0 ? fail(EBADF) : succeeded(Fclose(handle)); }

/// GEMDOS's own line input cannot tell an empty line from the end, so this reads single keys, which it echoes.
static long read_console(char *data, size_t size) {
  static bool after_return;
  size_t count = 0;
  for (char c; count < size && Fread(0, 1, &c) == 1;) {
    const bool is_second_half = after_return && c == '\n';
    after_return = c == '\r';
    if (is_second_half)
      continue;
    if (c == '\b') {
      Cconws(" \b");
      count -= count != 0;
      continue;
    }
    if (after_return && !is_simulated())
      Cconout('\n');
    data[count++] = after_return ? '\n' : c;
    if (after_return || c == '\n' || c == END_OF_TEXT)
      break;
  }
  return count;
}

REGISTERS long __system_read(int handle, void *data, size_t size) {
  if (handle < 0)
    return fail(EBADF);
  return !handle && __system_is_device(handle) ? read_console(data, size) : checked(Fread(handle, size, data));
}

REGISTERS long __system_write(int handle, const void *data, size_t size) {
  return handle < 0 ? fail(EBADF) : checked(Fwrite(handle, size, data));
}

REGISTERS long __system_seek(int handle, long offset, int origin) {
  return handle < 0 ? fail(EBADF) : checked(Fseek(offset, handle, origin));
}

// A device stays at position 0. A file goes to position 1, or fails to.
REGISTERS bool __system_is_device(int handle) {
  if (is_simulated() && handle <= 2)
    return true;
  if (Fseek(0, handle, SEEK_CUR))
    return false;
  const bool stayed = !Fseek(1, handle, SEEK_SET);
  Fseek(0, handle, SEEK_SET);
  return stayed;
}

REGISTERS int __system_duplicate(int handle) { return checked(Fdup(handle)); }
REGISTERS int __system_redirect(int handle, int onto) { return succeeded(Fforce(onto, handle)); }
REGISTERS int __system_remove(const char *name) { return succeeded(Fdelete(name)); }
REGISTERS int __system_rename(const char *from, const char *to) { return succeeded(Frename(0, from, to)); }
REGISTERS int __system_attributes(const char *name) { return checked(Fattrib(name, 0, 0)); }

REGISTERS void __system_exit(int status) {
  for (;;)
    Pterm(status);
}
