#include "internal/scan.h"
#include "internal/stream.h"

static REGISTERS wint_t read_stream(Input *input) { return fgetc(input->source); }

int __scan_stream(FILE *stream, const void *format, bool wide, va_list arguments) {
  Input input = {read_stream, stream};
  const int assigned = __scan(&input, format, wide, arguments);
  if (input.has_ahead && input.ahead != WEOF)
    __stream_push_back(stream, input.ahead);
  return assigned;
}

int vfscanf(FILE *stream, const char *format, va_list arguments) {
  return __scan_stream(stream, format, false, arguments);
}

int vscanf(const char *format, va_list arguments) { return __scan_stream(stdin, format, false, arguments); }

int fscanf(FILE *stream, const char *format, ...) {
  va_list arguments;
  va_start(arguments);
  return __scan_stream(stream, format, false, arguments);
}

int scanf(const char *format, ...) {
  va_list arguments;
  va_start(arguments);
  return __scan_stream(stdin, format, false, arguments);
}
