#include "internal/scan.h"

#include <stdio.h>

int vsscanf(const char *text, const char *format, va_list arguments) {
  return __scan(&(Input){__read_string, (void *)text}, format, false, arguments);
}

int sscanf(const char *text, const char *format, ...) {
  va_list arguments;
  va_start(arguments);
  return vsscanf(text, format, arguments);
}

int vswscanf(const wchar_t *text, const wchar_t *format, va_list arguments) {
  return __scan(&(Input){__read_wide_string, (void *)text}, format, true, arguments);
}

int swscanf(const wchar_t *text, const wchar_t *format, ...) {
  va_list arguments;
  va_start(arguments);
  return vswscanf(text, format, arguments);
}
