// The standard streams, and the buffered output that nearly every program links.
#include "internal/stream.h"

static unsigned char __NEAR input_buffer[BUFSIZ], __NEAR output_buffer[BUFSIZ], __NEAR error_buffer[80];

FILE __NEAR __stdin = {.__buffer = input_buffer, .__size = sizeof input_buffer, .__handle = 0, .__flags = MAY_READ};
FILE __NEAR __stdout = {.__buffer = output_buffer, .__size = sizeof output_buffer, .__handle = 1, .__flags = MAY_WRITE};
FILE __NEAR __stderr = {
    .__buffer = error_buffer, .__size = sizeof error_buffer, .__handle = 2, .__flags = MAY_WRITE | UNBUFFERED};

FILE *__NEAR __streams;

OUT_OF_LINE REGISTERS int __stream_flush(FILE *stream) {
  const unsigned flags = stream->__flags;
  const size_t unread = unread_bytes(stream), pending = stream->__next - stream->__buffer;
  stream->__flags = flags & ~(WRITING | PUSHED_BACK);
  stream->__next = stream->__buffer;
  stream->__readable = stream->__writable = 0;
  if (flags & WRITING) {
    if (__handle_write(stream->__handle, stream->__buffer, pending) != pending)
      return stream_failed(stream);
  } else if (unread) {
    __system_seek(stream->__handle, -(long)unread, SEEK_CUR);
  }
  return 0;
}

REGISTERS int __stream_flush_all(void) {
  int result = 0;
  for (FILE *stream = __streams; stream; stream = stream->__link)
    if (stream->__flags & WRITING)
      result |= __stream_flush(stream);
  return result;
}

REGISTERS bool __stream_start_writing(FILE *stream) {
  if (!(stream->__flags & MAY_WRITE)) {
    errno = EBADF;
    return !stream_failed(stream);
  }
  if (!(stream->__flags & LISTED)) {
    stream->__link = __streams;
    __streams = stream;
    if (!__flush_streams)
      __flush_streams = __stream_flush_all;
    // As on the old compilers, a prompt shows at once, even if it ends no line.
    if (!(stream->__flags & BUFFERING_CHOSEN) && __system_is_device(stream->__handle))
      stream->__flags |= UNBUFFERED;
  }
  __stream_flush(stream);
  stream->__flags |= WRITING | ORIENTED | LISTED;
  return true;
}

REGISTERS size_t __stream_put(FILE *stream, const char *data, size_t size) {
  size_t left = size, unsent = size;
  while (left && (stream->__flags & WRITING || __stream_start_writing(stream))) {
    unsigned char *to = stream->__next;
    const size_t room = stream->__buffer + stream->__size - to;
    if (room < sizeof "\r") {
      if (__stream_flush(stream))
        return size - unsent;
      unsent = left;
      continue;
    }
    size_t run = __copy_plain(smaller(left, room - 1), to, data);
    to += run;
    if (!run) {
      if (*data == '\n') {
        stream->__flags |= LINE_ENDED;
        if (is_text(stream))
          *to++ = '\r';
      }
      *to++ = *data;
      run = 1;
    }
    stream->__next = to;
    data += run;
    left -= run;
  }
  return size - left;
}

REGISTERS int __stream_settle(FILE *stream) {
  const unsigned flags = stream->__flags;
  stream->__flags = flags & ~LINE_ENDED;
  if (!(flags & WRITING))
    return 0;
  if (flags & UNBUFFERED || !(~flags & (LINE_BUFFERED | LINE_ENDED)))
    return __stream_flush(stream);
  stream->__writable = stream->__buffer + stream->__size - stream->__next;
  return 0;
}
