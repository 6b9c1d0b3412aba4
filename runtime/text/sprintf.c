// Formatting into arrays.
#include "internal/format.h"

#include <stdio.h>

static REGISTERS void truncate_text(Output *output, const char *text, size_t) {
  // All of the text is about to be counted as spilled, so the part that fits must not count as stored.
  const size_t room = output->room;
  __format_put(output, text, room);
  output->start += room;
}

static int print(char *array, size_t size, const char *format, va_list *arguments) {
  Output output = {.next = array, .room = size ? size - 1 : 0, .spill = truncate_text, .start = array};
  const int length = __format(&output, format, arguments);
  if (size)
    *output.next = 0;
  return length;
}

int vsnprintf(char *array, size_t size, const char *format, va_list arguments) {
  va_list copy;
  va_copy(copy, arguments);
  return print(array, size, format, &copy);
}

int vsprintf(char *array, const char *format, va_list arguments) {
  va_list copy;
  va_copy(copy, arguments);
  return print(array, SIZE_MAX, format, &copy);
}

int snprintf(char *array, size_t size, const char *format, ...) {
  va_list arguments;
  va_start(arguments);
  return print(array, size, format, &arguments);
}

int sprintf(char *array, const char *format, ...) {
  va_list arguments;
  va_start(arguments);
  return print(array, SIZE_MAX, format, &arguments);
}
