// The inside of a FILE.
#pragma once

#include "internal/handles.h"

#include <stdio.h>

enum : unsigned short {
  MAY_READ = 1 << 0,
  MAY_WRITE = 1 << 1,
  WRITING = 1 << 2, // The buffer holds output up to __next, and not input from there on.
  AT_END = 1 << 3,
  FAILED = 1 << 4,
  UNBUFFERED = 1 << 5, // A call still gathers its output in the buffer, but passes it on before it returns.
  LINE_BUFFERED = 1 << 6,
  LINE_ENDED = 1 << 7,
  BUFFERING_CHOSEN = 1 << 8,
  ORIENTED = 1 << 9,
  WIDE_ORIENTED = 1 << 10,
  ALLOCATED = 1 << 11,
  LISTED = 1 << 12,
  TEMPORARY = 1 << 13,
  PUSHED_BACK = 1 << 14,
  READS_BYTES = 1u << 15, // Never reads ahead.
};

/// The streams that have been written to.
extern FILE *__NEAR __streams;

IN_LINE static inline bool is_text(const FILE *stream) { return !(MODE_OF(stream->__handle) & HANDLE_BINARY); }

/// The bytes that were read from the file but not yet by the program.
static inline size_t unread_bytes(const FILE *stream) {
  return stream->__flags & PUSHED_BACK ? stream->__hidden + 1 : stream->__readable;
}

/// Marks the stream as failed, and returns EOF.
static inline int stream_failed(FILE *stream) {
  stream->__flags |= FAILED;
  return EOF;
}

/// Passes buffered output on, or gives buffered input back. Either way the buffer is then free for both.
REGISTERS int __stream_flush(FILE *stream);
REGISTERS int __stream_flush_all(void);
/// Buffers output, and returns how much it took. The caller ends with __stream_settle.
REGISTERS size_t __stream_put(FILE *stream, const char *data, size_t size);
/// Ends an output call, as the stream's buffering asks.
REGISTERS int __stream_settle(FILE *stream);
/// Readies the stream for output.
REGISTERS bool __stream_start_writing(FILE *stream);
/// The bytes in `count` elements. Zero, and a failed stream, if that overflows.
REGISTERS size_t __stream_total(FILE *stream, size_t size, size_t count);
IN_LINE static inline size_t total_size(FILE *stream, size_t size, size_t count) {
  return size == 1 ? count : count == 1 ? size : __stream_total(stream, size, count);
}
/// Pushes back a character of either width.
REGISTERS bool __stream_push_back(FILE *stream, unsigned short c);
