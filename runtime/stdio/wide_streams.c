// Wide input and output. A file holds one byte for each character.
#include "internal/format.h"
#include "internal/scan.h"
#include "internal/stream.h"

int fwide(FILE *stream, int mode) {
  if (mode && !(stream->__flags & ORIENTED))
    stream->__flags |= mode > 0 ? ORIENTED | WIDE_ORIENTED : ORIENTED;
  return stream->__flags & WIDE_ORIENTED ? 1 : stream->__flags & ORIENTED ? -1 : 0;
}

wint_t fgetwc(FILE *stream) {
  fwide(stream, 1);
  return fgetc(stream);
}

wint_t getwc(FILE *stream) { return fgetwc(stream); }
wint_t getwchar(void) { return fgetwc(stdin); }

wint_t ungetwc(wint_t c, FILE *stream) {
  fwide(stream, 1);
  return c != WEOF && __stream_push_back(stream, c) ? c : WEOF;
}

wchar_t *fgetws(wchar_t *line, int size, FILE *stream) {
  int count = 0;
  for (wint_t c = 0; count < size - 1 && c != '\n'; line[count++] = c) {
    if ((c = fgetwc(stream)) == WEOF) {
      if (!count || !feof(stream))
        return nullptr;
      break;
    }
  }
  if (size <= 0)
    return nullptr;
  line[count] = 0;
  return line;
}

wint_t fputwc(wchar_t c, FILE *stream) {
  fwide(stream, 1);
  if (c <= UCHAR_MAX)
    return fputc(c, stream);
  errno = EILSEQ;
  return stream_failed(stream);
}

wint_t putwc(wchar_t c, FILE *stream) { return fputwc(c, stream); }
wint_t putwchar(wchar_t c) { return fputwc(c, stdout); }

int fputws(const wchar_t *text, FILE *stream) {
  for (; *text; ++text)
    if (fputwc(*text, stream) == WEOF)
      return EOF;
  return 0;
}

int vfwprintf(FILE *stream, const wchar_t *format, va_list arguments) {
  fwide(stream, 1);
  const int length = __format_wide(&(Output){.spill = __format_to_stream, .destination = stream}, format, arguments);
  return length | __stream_settle(stream);
}

int vfwscanf(FILE *stream, const wchar_t *format, va_list arguments) {
  fwide(stream, 1);
  return __scan_stream(stream, format, true, arguments);
}

int vwprintf(const wchar_t *format, va_list arguments) { return vfwprintf(stdout, format, arguments); }
int vwscanf(const wchar_t *format, va_list arguments) { return vfwscanf(stdin, format, arguments); }

int fwprintf(FILE *stream, const wchar_t *format, ...) {
  va_list arguments;
  va_start(arguments);
  return vfwprintf(stream, format, arguments);
}

int wprintf(const wchar_t *format, ...) {
  va_list arguments;
  va_start(arguments);
  return vfwprintf(stdout, format, arguments);
}

int fwscanf(FILE *stream, const wchar_t *format, ...) {
  va_list arguments;
  va_start(arguments);
  return vfwscanf(stream, format, arguments);
}

int wscanf(const wchar_t *format, ...) {
  va_list arguments;
  va_start(arguments);
  return vfwscanf(stdin, format, arguments);
}
