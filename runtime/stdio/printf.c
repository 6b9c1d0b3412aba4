// Formatting onto streams.
#include "internal/format.h"
#include "internal/stream.h"

REGISTERS void __format_to_stream(Output *output, const char *text, size_t size) {
  if (__stream_put(output->destination, text, size) != size)
    output->failed = true;
}

OUT_OF_LINE static int print(FILE *stream, const char *format, va_list *arguments) {
  Output output = {.spill = __format_to_stream, .destination = stream};
  const int length = __format(&output, format, arguments);
  return length | __stream_settle(stream);
}

int printf(const char *format, ...) {
  va_list arguments;
  va_start(arguments);
  return print(stdout, format, &arguments);
}

int fprintf(FILE *stream, const char *format, ...) {
  va_list arguments;
  va_start(arguments);
  return print(stream, format, &arguments);
}

int vfprintf(FILE *stream, const char *format, va_list arguments) {
  va_list copy;
  va_copy(copy, arguments);
  return print(stream, format, &copy);
}

int vprintf(const char *format, va_list arguments) { return vfprintf(stdout, format, arguments); }
