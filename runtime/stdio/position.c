// Where a stream is, and what state it is in.
#include "internal/stream.h"

int fflush(FILE *stream) { return stream ? __stream_flush(stream) : __stream_flush_all(); }

long ftell(FILE *stream) {
  const int handle = stream->__handle;
  if (stream->__flags & WRITING && MODE_OF(handle) & HANDLE_APPEND && __stream_flush(stream))
    return -1;
  const long position = __system_seek(handle, 0, SEEK_CUR);
  if (position < 0)
    return -1;
  if (stream->__flags & WRITING)
    return position + (size_t)(stream->__next - stream->__buffer);
  return position > (long)unread_bytes(stream) ? position - unread_bytes(stream) : 0;
}

int fseek(FILE *stream, long offset, int origin) {
  if (__stream_flush(stream) || __handle_seek(stream->__handle, offset, origin) < 0)
    return -1;
  stream->__flags &= ~AT_END;
  return 0;
}

int fgetpos(FILE *stream, fpos_t *position) { return (*position = ftell(stream)) < 0 ? -1 : 0; }
int fsetpos(FILE *stream, const fpos_t *position) { return fseek(stream, *position, SEEK_SET); }

void rewind(FILE *stream) {
  fseek(stream, 0, SEEK_SET);
  clearerr(stream);
}

void clearerr(FILE *stream) { stream->__flags &= ~(AT_END | FAILED); }
int feof(FILE *stream) { return stream->__flags & AT_END; }
int ferror(FILE *stream) { return stream->__flags & FAILED; }
int fileno(FILE *stream) { return stream->__handle; }

int setvbuf(FILE *stream, char *buffer, int mode, size_t size) {
  if ((unsigned)mode > _IONBF)
    return fail(EINVAL);
  if (__stream_flush(stream))
    return -1;
  static const unsigned short flags[] = {[_IOFBF] = 0, [_IOLBF] = LINE_BUFFERED, [_IONBF] = UNBUFFERED | READS_BYTES};
  stream->__flags = (stream->__flags & ~(LINE_BUFFERED | UNBUFFERED | READS_BYTES)) | flags[mode] | BUFFERING_CHOSEN;
  if (buffer && size >= sizeof "\r" && mode != _IONBF) {
    stream->__next = stream->__buffer = (unsigned char *)buffer;
    stream->__size = size;
  }
  return 0;
}

void setbuf(FILE *stream, char *buffer) { setvbuf(stream, buffer, buffer ? _IOFBF : _IONBF, BUFSIZ); }

REGISTERS size_t __stream_total(FILE *stream, size_t size, size_t count) {
  size_t total;
  if (!__builtin_mul_overflow(size, count, &total))
    return total;
  errno = EOVERFLOW;
  return !stream_failed(stream);
}
