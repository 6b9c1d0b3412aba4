// Unformatted output.
#include "internal/stream.h"

OUT_OF_LINE static int put_slowly(unsigned char c, FILE *stream) {
  const bool taken = __stream_put(stream, (const char *)&c, 1);
  return __stream_settle(stream) || !taken ? EOF : c;
}

int fputc(int c, FILE *stream) { return __PUT(c, stream, put_slowly(c, stream)); }
int putc(int c, FILE *stream) { return __PUT(c, stream, put_slowly(c, stream)); }
int putchar(int c) { return __PUT(c, &__stdout, put_slowly(c, stdout)); }

static bool put_string(const char *text, FILE *stream) {
  const size_t size = strlen(text);
  return __stream_put(stream, text, size) == size;
}

int fputs(const char *text, FILE *stream) {
  const bool taken = put_string(text, stream);
  return __stream_settle(stream) || !taken ? EOF : 0;
}

int puts(const char *text) {
  return put_string(text, stdout) ? put_slowly('\n', stdout) : __stream_settle(stdout) | EOF;
}

/// Writes untranslated bytes: through the buffer if they fit in it, or else past it.
static size_t put_block(FILE *stream, const char *data, size_t size) {
  if (size > stream->__writable) {
    if (__stream_flush(stream) || !__stream_start_writing(stream))
      return 0;
    if (size >= stream->__size) {
      const size_t written = __handle_write(stream->__handle, data, size);
      if (written != size)
        stream_failed(stream);
      return written;
    }
  }
  __copy(stream->__next, data, size);
  stream->__next += size;
  return size;
}

size_t fwrite(const void *data, size_t size, size_t count, FILE *stream) {
  const size_t total = total_size(stream, size, count);
  if (!total)
    return 0;
  if (total <= stream->__writable && !is_text(stream) && !(stream->__flags & LINE_BUFFERED)) {
    stream->__writable -= total;
    __copy((stream->__next += total) - total, data, total);
    return count;
  }
  const bool by_character = is_text(stream) || stream->__flags & LINE_BUFFERED;
  const size_t done = by_character ? __stream_put(stream, data, total) : put_block(stream, data, total);
  if (__stream_settle(stream))
    return 0;
  return done == total ? count : done / size;
}

void perror(const char *what) {
  const char *message = strerror(errno);
  if (what && *what) {
    put_string(what, stderr);
    put_string(": ", stderr);
  }
  put_string(message, stderr);
  put_slowly('\n', stderr);
}
