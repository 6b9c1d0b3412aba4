// Opening and closing streams.
#include "internal/stream.h"

#include <fcntl.h>

/// A stream that the program opened.
typedef struct {
  FILE stream;
  char temporary_name[L_tmpnam]; // Removed when the stream closes.
  unsigned char buffer[BUFSIZ];
} Opened;

/// The flags for `open` that a mode stands for, or -1. The letters may come in any order, as in Megamax C's "br".
static int parse_mode(const char *mode) {
  int flags = -1, extra = 0;
  for (; *mode; ++mode) {
    switch (*mode) {
    case 'r': flags = O_RDONLY; break;
    case 'w': flags = O_WRONLY | O_CREAT | O_TRUNC; break;
    case 'a': flags = O_WRONLY | O_CREAT | O_APPEND; break;
    case '+': extra |= O_RDWR; break;
    case 'b': extra |= O_BINARY; break;
    case 't': extra |= O_TEXT; break;
    case 'x': extra |= O_EXCL; break;
    }
  }
  if (flags < 0)
    return fail(EINVAL);
  return (extra & O_RDWR ? flags & ~O_ACCMODE : flags) | extra;
}

static FILE *attach(FILE *stream, int handle, int flags) {
  static const unsigned char rights[] = {
      [O_RDONLY] = MAY_READ, [O_WRONLY] = MAY_WRITE, [O_RDWR] = MAY_READ | MAY_WRITE};
  stream->__handle = handle;
  stream->__flags = (stream->__flags & ALLOCATED) | rights[flags & O_ACCMODE];
  if ((flags & (O_APPEND | O_ACCMODE)) == (O_APPEND | O_WRONLY))
    __system_seek(handle, 0, SEEK_END);
  return stream;
}

static FILE *allocate(void) {
  Opened *opened = malloc(sizeof *opened);
  if (!opened)
    return nullptr;
  opened->stream = (FILE){.__buffer = opened->buffer, .__size = sizeof opened->buffer, .__flags = ALLOCATED};
  return &opened->stream;
}

static void release(FILE *stream) {
  if (stream->__flags & ALLOCATED)
    free(stream);
}

/// Opens a file on a stream that has none, and releases the stream if that fails.
static FILE *open_on(FILE *stream, const char *name, int flags) {
  const int handle = flags < 0 ? -1 : __handle_open(name, flags, false);
  if (handle >= 0)
    return attach(stream, handle, flags);
  release(stream);
  return nullptr;
}

FILE *fopen(const char *name, const char *mode) {
  FILE *stream = allocate();
  return stream ? open_on(stream, name, parse_mode(mode)) : nullptr;
}

static FILE *adopt(FILE *stream, int handle, int flags) {
  if (flags & O_BINARY)
    MODE_OF(handle) |= HANDLE_BINARY;
  if (flags & O_TEXT)
    MODE_OF(handle) &= ~HANDLE_BINARY;
  if (flags & O_APPEND)
    MODE_OF(handle) |= HANDLE_APPEND;
  return attach(stream, handle, flags);
}

FILE *fdopen(int handle, const char *mode) {
  const int flags = parse_mode(mode);
  if (flags < 0 || __system_seek(handle, 0, SEEK_CUR) < 0)
    return nullptr;
  FILE *stream = allocate();
  return stream ? adopt(stream, handle, flags) : nullptr;
}

static void unlist(FILE *stream) {
  for (FILE **link = &__streams; *link; link = &(*link)->__link) {
    if (*link == stream) {
      *link = stream->__link;
      break;
    }
  }
}

static int close_file(FILE *stream) {
  int result = __stream_flush(stream);
  result |= __system_close(stream->__handle);
  if (stream->__flags & TEMPORARY)
    __system_remove(((Opened *)stream)->temporary_name);
  unlist(stream);
  stream->__flags &= ALLOCATED;
  stream->__handle = -1;
  return result;
}

int fclose(FILE *stream) {
  const int result = close_file(stream);
  release(stream);
  return result;
}

FILE *freopen(const char *name, const char *mode, FILE *stream) {
  const int flags = parse_mode(mode), handle = stream->__handle;
  if (!name) {
    if (flags < 0)
      return nullptr;
    __stream_flush(stream);
    unlist(stream);
    return adopt(stream, handle, flags & O_BINARY ? flags : flags | O_TEXT);
  }
  close_file(stream);
  if (stream->__flags & ALLOCATED) { // The program may have given it a buffer that is gone by now.
    stream->__next = stream->__buffer = ((Opened *)stream)->buffer;
    stream->__size = BUFSIZ;
  }
  if (!open_on(stream, name, flags))
    return nullptr;
  if (stream == stderr)
    stream->__flags |= UNBUFFERED;
  return stream;
}

char *tmpnam(char *name) {
  static char own[L_tmpnam];
  static unsigned serial;
  name = name ? name : own;
  const int saved = errno;
  for (int tries = TMP_MAX; tries; --tries) {
    __digits(strcpy(name, "TMP00000.$$$") + 8, serial++ & TMP_MAX, 10, 0);
    if (__system_attributes(name) < 0) {
      errno = saved;
      return name;
    }
  }
  return nullptr;
}

static REGISTERS int flush_and_remove(void) {
  for (FILE *stream = __streams, *next; stream; stream = next) {
    next = stream->__link;
    if (stream->__flags & TEMPORARY)
      close_file(stream);
  }
  return __stream_flush_all();
}

FILE *tmpfile(void) {
  char name[L_tmpnam];
  FILE *stream = tmpnam(name) ? fopen(name, "w+bx") : nullptr;
  if (stream) {
    strcpy(((Opened *)stream)->temporary_name, name);
    __stream_start_writing(stream); // This lists it, for `exit` to find.
    stream->__flags = (stream->__flags & ~ORIENTED) | TEMPORARY;
    __flush_streams = flush_and_remove;
  }
  return stream;
}
