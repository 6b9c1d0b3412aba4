#include "internal/handles.h"

#include <bits/seek.h>
#include <fcntl.h>
#include <sys/stat.h>

int _fmode = O_TEXT;

static bool ends_in_mark(int handle) {
  char last = 0;
  if (__system_seek(handle, 0, SEEK_END) > 0 && __system_seek(handle, -1, SEEK_END) >= 0)
    __system_read(handle, &last, 1);
  __system_seek(handle, 0, SEEK_SET);
  return last == END_OF_TEXT;
}

static int open_or_create(const char *name, int flags, int access, bool read_only) {
  const int saved = errno, handle = __system_open(name, access);
  if (handle < 0) {
    if (errno != ENOENT || !(flags & O_CREAT))
      return -1;
    errno = saved;
    return __system_create(name, read_only);
  }
  const bool exclusive = (flags & (O_CREAT | O_EXCL)) == (O_CREAT | O_EXCL);
  if (!exclusive && (!(flags & O_TRUNC) || access == O_RDONLY || __system_is_device(handle)))
    return handle;
  __system_close(handle);
  return exclusive ? fail(EEXIST) : __system_create(name, false);
}

REGISTERS int __handle_open(const char *name, int flags, bool read_only) {
  const bool binary = (flags & (O_TEXT | O_BINARY) ? flags : _fmode) & O_BINARY;
  const bool appends_text = flags & O_APPEND && !binary && (flags & O_ACCMODE) != O_RDONLY;
  const int handle = open_or_create(name, flags, appends_text ? O_RDWR : flags & O_ACCMODE, read_only);
  if (handle < 0)
    return -1;
  unsigned char mode = binary ? HANDLE_BINARY : 0;
  if (flags & O_APPEND && !__system_is_device(handle))
    mode |= appends_text && ends_in_mark(handle) ? HANDLE_APPEND | HANDLE_ENDS_IN_MARK : HANDLE_APPEND;
  MODE_OF(handle) = mode;
  return handle;
}

int open(const char *name, int flags, ...) {
  va_list arguments;
  va_start(arguments);
  return __handle_open(name, flags, flags & O_CREAT && !(va_arg(arguments, mode_t) & S_IWRITE));
}

int creat(const char *name, mode_t mode) {
  return __handle_open(name, O_WRONLY | O_CREAT | O_TRUNC, !(mode & S_IWRITE));
}
