// Formatting onto streams.
#include "internal/format.h"
#include "internal/stream.h"

OUT_OF_LINE REGISTERS void __format_to_stream(Output *output, const char *text, size_t size) {
  if (__stream_put(output->destination, text, size) != size)
    output->failed = true;
}

static REGISTERS void spill_gathered(Output *output, const char *text, size_t size) {
  const size_t gathered = output->next - output->start;
  output->next = output->start;
  output->room += gathered;
  __format_to_stream(output, output->start, gathered);
  __format_to_stream(output, text, size);
  __format_count(output, gathered);
}

// The many small parts are gathered first, since each visit to the stream is costly.
OUT_OF_LINE static int print(FILE *stream, const char *format, va_list *arguments) {
  char text[100];
  Output output = {.next = text, .room = sizeof text, .spill = spill_gathered, .destination = stream, .start = text};
  const int length = __format(&output, format, arguments);
  __format_to_stream(&output, text, output.next - text);
  return length | __stream_settle(stream) | -output.failed;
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
