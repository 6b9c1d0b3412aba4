// Unformatted input. Text is translated as it leaves the buffer.
#include "internal/stream.h"

/// Reads from the file itself, the buffer being empty. Returns zero at the end or on failure.
static size_t read_file(FILE *stream, void *to, size_t size) {
  if (!(stream->__flags & MAY_READ)) {
    errno = EBADF;
    return !stream_failed(stream);
  }
  if (stream->__flags & AT_END || __stream_flush(stream))
    return 0;
  stream->__flags |= ORIENTED;
  if (stream == stdin && stdout->__flags & LINE_BUFFERED)
    __stream_flush(stdout);
  const long count = __system_read(stream->__handle, to, size);
  if (count > 0)
    return count;
  stream->__flags |= count ? FAILED : AT_END;
  return 0;
}

IN_LINE static bool fill(FILE *stream) {
  if (!stream->__readable)
    stream->__readable = read_file(stream, stream->__buffer, stream->__flags & READS_BYTES ? 1 : stream->__size);
  return stream->__readable;
}

static int take_pushed(FILE *stream) {
  stream->__flags &= ~PUSHED_BACK;
  stream->__readable = stream->__hidden;
  return stream->__pushed;
}

OUT_OF_LINE static int get_slowly(FILE *stream) {
  if (stream->__flags & PUSHED_BACK)
    return take_pushed(stream);
  if (!fill(stream))
    return EOF;
  const unsigned char c = *stream->__next;
  if (c == END_OF_TEXT && is_text(stream)) {
    // A file stays at its mark; the console drops the rest of the line.
    if (__system_is_device(stream->__handle))
      stream->__readable = 0;
    stream->__flags |= AT_END;
    return EOF;
  }
  ++stream->__next;
  --stream->__readable;
  if (c != '\r' || !is_text(stream))
    return c;
  if (!fill(stream)) {
    stream->__flags &= ~AT_END;
    return c;
  }
  if (*stream->__next != '\n')
    return c;
  --stream->__readable;
  return *stream->__next++;
}

static bool needs_translation(unsigned char c) { return c <= END_OF_TEXT && (c == END_OF_TEXT || c == '\r'); }

int fgetc(FILE *stream) { return __GET(stream, get_slowly(stream)); }
int getc(FILE *stream) { return __GET(stream, get_slowly(stream)); }
int getchar(void) { return __GET(&__stdin, get_slowly(stdin)); }

REGISTERS bool __stream_push_back(FILE *stream, unsigned short c) {
  if (stream->__flags & PUSHED_BACK || !(stream->__flags & MAY_READ))
    return false;
  if (stream->__flags & WRITING && __stream_flush(stream))
    return false;
  stream->__flags = (stream->__flags & ~AT_END) | ORIENTED;
  // Giving back what was just read is only a step back, over both bytes of a CRLF, so that ftell stays exact.
  unsigned char *const next = stream->__next;
  if (next && next != stream->__buffer && next[-1] == c && !needs_translation(c)) {
    const bool pair = c == '\n' && is_text(stream) && next - 1 != stream->__buffer && next[-2] == '\r';
    stream->__next -= 1 + pair;
    stream->__readable += 1 + pair;
    return true;
  }
  stream->__flags |= PUSHED_BACK;
  stream->__pushed = c;
  stream->__hidden = stream->__readable;
  stream->__readable = 0;
  return true;
}

int ungetc(int c, FILE *stream) {
  return c != EOF && __stream_push_back(stream, (unsigned char)c) ? (unsigned char)c : EOF;
}

/// Reads at most `size` characters, and stops after a line feed if `one_line`. Returns how many it read.
OUT_OF_LINE static size_t read_characters(FILE *stream, char *const data, size_t size, bool one_line) {
  char *to = data;
  while (size) {
    // Runs of ordinary characters go straight from the buffer.
    const size_t run = __copy_plain(smaller(size - 1, stream->__readable), to, stream->__next);
    to += run;
    stream->__next += run;
    stream->__readable -= run;
    size -= run + 1;

    const int c = get_slowly(stream);
    if (c == EOF)
      break;
    *to++ = c;
    if (c == '\n' && one_line)
      break;
  }
  return to - data;
}

/// Reads a line and ends it with a null. Returns where that is, or null if there is no line.
static char *read_line(FILE *stream, char *line, size_t most) {
  const unsigned earlier = stream->__flags & FAILED;
  stream->__flags &= ~FAILED;
  const size_t size = read_characters(stream, line, most, true);
  const bool failed = stream->__flags & FAILED;
  stream->__flags |= earlier;
  if (failed || (!size && most))
    return nullptr;
  line[size] = 0;
  return line + size;
}

char *fgets(char *line, int size, FILE *stream) {
  return size > 0 && read_line(stream, line, size - 1) ? line : nullptr;
}

char *gets(char *line) {
  char *end = read_line(stdin, line, SIZE_MAX);
  if (end && end[-1] == '\n')
    end[-1] = 0;
  return end ? line : nullptr;
}

/// Reads untranslated bytes: what the buffer holds, and then large amounts past it.
static size_t read_block(FILE *stream, char *data, size_t size) {
  size_t done = 0;
  if (stream->__flags & PUSHED_BACK)
    data[done++] = take_pushed(stream);
  while (done < size) {
    size_t count = size - done;
    if (!stream->__readable && (count >= stream->__size || stream->__flags & READS_BYTES)) {
      count = read_file(stream, data + done, count);
    } else {
      fill(stream);
      count = smaller(count, stream->__readable);
      __copy(data + done, stream->__next, count);
      stream->__next += count;
      stream->__readable -= count;
    }
    if (!count)
      break;
    done += count;
  }
  return done;
}

size_t fread(void *data, size_t size, size_t count, FILE *stream) {
  const size_t total = total_size(stream, size, count);
  if (!total)
    return 0;
  if (total <= stream->__readable && !is_text(stream)) {
    stream->__readable -= total;
    __copy(data, (stream->__next += total) - total, total);
    return count;
  }
  const size_t done = is_text(stream) ? read_characters(stream, data, total, false) : read_block(stream, data, total);
  return done == total ? count : done / size;
}
