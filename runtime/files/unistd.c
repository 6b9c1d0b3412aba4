// Unbuffered input and output.
#include "internal/handles.h"

#include <io.h>

/// Whether a line feed comes next, in which case it is taken. A device cannot give a byte back, and always sends one.
static bool takes_line_feed(int handle) {
  char next;
  if (__system_read(handle, &next, 1) != 1)
    return false;
  if (next != '\n')
    __system_seek(handle, -1, SEEK_CUR);
  return next == '\n';
}

/// Turns CRLF into a line feed, in place, and stops at Ctrl-Z, where it leaves the file.
static size_t translate_input(int handle, char *data, size_t size) {
  char *to = data;
  for (const char *from = data; size; --size) {
    char c = *from++;
    if (c == END_OF_TEXT) {
      __system_seek(handle, -(long)size, SEEK_CUR);
      break;
    }
    if (c == '\r') {
      if (size > 1 && *from == '\n')
        continue;
      if (size == 1 && takes_line_feed(handle))
        c = '\n';
    }
    *to++ = c;
  }
  return to - data;
}

ssize_t read(int handle, void *data, size_t size) {
  const long count = __system_read(handle, data, smaller(size, SIZE_MAX - 1));
  return count <= 0 || MODE_OF(handle) & HANDLE_BINARY ? (ssize_t)count : (ssize_t)translate_input(handle, data, count);
}

static size_t write_text(int handle, const char *data, size_t size) {
  size_t done = 0;
  while (done < size) {
    char buffer[128];
    size_t filled = 0, end = done;
    for (; end < size && filled < sizeof buffer - 1; ++end) {
      if (data[end] == '\n')
        buffer[filled++] = '\r';
      buffer[filled++] = data[end];
    }
    size_t written = __handle_write(handle, buffer, filled);
    if (written < filled) {
      for (size_t cost; written >= (cost = 1 + (data[done] == '\n')); ++done)
        written -= cost;
      break;
    }
    done = end;
  }
  return done;
}

ssize_t write(int handle, const void *data, size_t size) {
  size = smaller(size, SIZE_MAX - 1);
  const size_t done =
      MODE_OF(handle) & HANDLE_BINARY ? __handle_write(handle, data, size) : write_text(handle, data, size);
  return size && !done ? -1 : (ssize_t)done;
}

REGISTERS long __handle_seek(int handle, long offset, int origin) {
  if ((unsigned)origin > SEEK_END)
    return fail(EINVAL);
  if (offset >= 0)
    return __system_seek(handle, offset, origin);
  // DOS would happily go to before the start.
  const long before = __system_seek(handle, 0, SEEK_CUR);
  const long base = origin == SEEK_SET ? 0 : __system_seek(handle, 0, origin);
  if (before < 0)
    return -1;
  const bool valid = base + offset >= 0;
  const long after = __system_seek(handle, valid ? base + offset : before, SEEK_SET);
  return valid ? after : fail(EINVAL);
}

off_t lseek(int handle, off_t offset, int origin) { return __handle_seek(handle, offset, origin); }
long tell(int handle) { return __system_seek(handle, 0, SEEK_CUR); }

static long length_of(int handle, long position) {
  if (position < 0)
    return -1;
  const long length = __system_seek(handle, 0, SEEK_END);
  __system_seek(handle, position, SEEK_SET);
  return length;
}

long filelength(int handle) { return length_of(handle, __system_seek(handle, 0, SEEK_CUR)); }

int eof(int handle) {
  const long position = __system_seek(handle, 0, SEEK_CUR);
  return position < 0 ? -1 : position >= length_of(handle, position);
}

int close(int handle) { return __system_close(handle); }
int isatty(int handle) { return __system_is_device(handle); }
int unlink(const char *name) { return __system_remove(name); }
int remove(const char *name) { return __system_remove(name); }
int rename(const char *from, const char *to) { return __system_rename(from, to); }

int dup(int handle) {
  const int copy = __system_duplicate(handle);
  if (copy >= 0)
    MODE_OF(copy) = MODE_OF(handle);
  return copy;
}

int dup2(int handle, int onto) {
  if (handle != onto && __system_redirect(handle, onto) < 0)
    return -1;
  MODE_OF(onto) = MODE_OF(handle);
  return onto;
}

int access(const char *name, int wanted) {
  const int attributes = __system_attributes(name);
  if (attributes < 0)
    return -1;
  return wanted & W_OK && attributes & ATTRIBUTE_READ_ONLY ? fail(EACCES) : 0;
}

int setmode(int handle, int mode) {
  if (mode != O_TEXT && mode != O_BINARY)
    return fail(EINVAL);
  const unsigned char before = MODE_OF(handle);
  MODE_OF(handle) = mode == O_BINARY ? before | HANDLE_BINARY : before & ~HANDLE_BINARY;
  return before & HANDLE_BINARY ? O_BINARY : O_TEXT;
}
