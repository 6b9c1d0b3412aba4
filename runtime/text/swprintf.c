// Wide formats. Each conversion is narrowed and handed to the one engine, whose output is widened again.
#include "internal/format.h"

static bool ends_conversion(wchar_t c) { return c > UCHAR_MAX || !c || !strchr("-+ #.*0123456789hljztLw", c); }

int __format_wide(Output *output, const wchar_t *format, va_list arguments) {
  va_list copy;
  va_copy(copy, arguments);
  while (*format) {
    if (*format != '%') {
      __format_put_wide(output, *format++);
      continue;
    }
    char conversion[32] = "%";
    size_t size = 1;
    do {
      if (size == sizeof conversion - 1)
        return fail(EINVAL);
      conversion[size++] = *++format;
    } while (!ends_conversion(*format) || (*format == 'f' && format[-1] == 'w'));
    __format(output, conversion, &copy);
    format += *format != 0;
  }
  return __format(output, "", &copy);
}

typedef struct {
  wchar_t *next;
  size_t room;
} Array;

static void store(Output *output, wchar_t c) {
  Array *array = output->destination;
  if (!array->room) {
    output->failed = true;
    return;
  }
  --array->room;
  *array->next++ = c;
}

static REGISTERS void store_bytes(Output *output, const char *text, size_t size) {
  while (size--)
    store(output, (unsigned char)*text++);
}

static REGISTERS void store_wide(Output *output, wchar_t c) {
  store(output, c);
  ++output->spilled;
}

int vswprintf(wchar_t *to, size_t size, const wchar_t *format, va_list arguments) {
  if (!size)
    return -1;
  Array array = {to, size - 1};
  Output output = {.spill = store_bytes, .spill_wide = store_wide, .destination = &array};
  const int length = __format_wide(&output, format, arguments);
  *array.next = 0;
  return length;
}

int swprintf(wchar_t *to, size_t size, const wchar_t *format, ...) {
  va_list arguments;
  va_start(arguments);
  return vswprintf(to, size, format, arguments);
}
