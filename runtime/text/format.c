// The engine of the printf family. Nearly every program links it, so it is kept small as well as quick.
#include "internal/format.h"

#include "text/length.h"

OPTIONAL REGISTERS void __print_float(Output *output, va_list *arguments);

OUT_OF_LINE REGISTERS void __format_count(Output *output, size_t size) {
  output->spilled += size;
  if (output->spilled < size)
    output->spilled = SIZE_MAX;
}

OUT_OF_LINE REGISTERS void __format_put(Output *output, const char *text, size_t size) {
  if (size <= output->room) {
    char *to = output->next;
    output->room -= size;
    output->next = to + size;
    __copy(to, text, size);
    return;
  }
  output->spill(output, text, size);
  __format_count(output, size);
}

OUT_OF_LINE REGISTERS void __format_put_wide(Output *output, wchar_t c) {
  const char byte = c;
  if (c <= UCHAR_MAX)
    __format_put(output, &byte, 1);
  else if (output->spill_wide)
    output->spill_wide(output, c);
  else
    output->failed = fail(EILSEQ);
}

OUT_OF_LINE REGISTERS void __format_repeat(Output *output, char c, int count) {
  enum { RUN = 8 };
  for (; count > 0; count -= RUN)
    __format_put(output, c == ' ' ? "        " : "00000000", count < RUN ? count : RUN);
}

OUT_OF_LINE REGISTERS void __format_open_field(Output *output, const char *prefix, size_t prefix_size, size_t size) {
  size += prefix_size;
  int padding = (unsigned)output->width > size ? output->width - size : 0;
  output->width = 0;
  if (output->flags & LEFT) {
    output->width = padding;
    padding = 0;
  } else if (padding && !(output->flags & ZERO)) {
    __format_repeat(output, ' ', padding);
    padding = 0;
  }
  if (prefix_size)
    __format_put(output, prefix, prefix_size);
  if (padding)
    __format_repeat(output, '0', padding);
}

static void print_text(Output *output, const char *text, size_t size) {
  if (output->width)
    __format_open_field(output, text, 0, size);
  __format_put(output, text, size);
}

/// The most characters that a string may give.
static size_t string_limit(const Output *output) {
  return output->precision < 0 ? SIZE_MAX : (size_t)output->precision;
}

static void print_string(Output *output, const char *text) {
  if (!text)
    text = "(null)";
  const char *end = text;
  for (size_t left = string_limit(output); left && *end; --left)
    ++end;
  print_text(output, text, end - text);
}

static void print_wide(Output *output, const wchar_t *text, size_t limit) {
  size_t size = 0;
  while (size < limit && text[size])
    ++size;
  if (output->conversion == 'c')
    size = 1;
  __format_open_field(output, "", 0, size);
  while (size--)
    __format_put_wide(output, *text++);
}

OUT_OF_LINE static void print_integer(Output *output, va_list *arguments, unsigned char size, unsigned base) {
  const char conversion = output->conversion;
  const bool is_signed = conversion == 'd' || conversion == 'i';
  uint32_t low, high = 0;
  bool negative;
  if (size > sizeof low) {
    uint64_t value = va_arg(*arguments, uint64_t);
    negative = is_signed && (int64_t)value < 0;
    if (negative)
      value = -value;
    low = value;
    high = value >> 32;
  } else {
    if (size == sizeof low) {
      low = va_arg(*arguments, uint32_t);
    } else {
      uint16_t part = va_arg(*arguments, unsigned);
      if (size == 1)
        part = is_signed ? (int8_t)part : (uint8_t)part;
      low = is_signed ? (uint32_t)(int16_t)part : part;
    }
    negative = is_signed && (int32_t)low < 0;
    if (negative)
      low = -low;
  }

  char text[64], *const end = text + sizeof text;
  const char *first = __digits(end, (uint64_t)high << 32 | low, base, conversion == 'X' ? 'A' : 'a');
  const int length = end - first;
  int least = output->precision;
  if (least < 0)
    least = 1;
  else
    output->flags &= ~ZERO;
  if (least < length)
    least = length;

  char prefix[2];
  size_t prefix_size = 0;
  if (is_signed) {
    if ((prefix[0] = sign_of(output, negative)))
      prefix_size = 1;
  } else if (output->flags & ALTERNATE) {
    prefix[0] = '0';
    prefix[1] = conversion;
    if (base == 8)
      least += least == length;
    else if (base != 10 && length)
      prefix_size = 2;
  }
  if (output->width | prefix_size)
    __format_open_field(output, prefix, prefix_size, least);
  if (least != length)
    __format_repeat(output, '0', least - length);
  __format_put(output, first, length);
}

static unsigned char flag_of(char c) {
  switch (c) {
  case '-': return LEFT;
  case '+': return PLUS;
  case ' ': return SPACE;
  case '#': return ALTERNATE;
  case '0': return ZERO;
  default: return 0;
  }
}

/// Reads the flags, the width and the precision.
static const char *read_field(Output *output, const char *s, va_list *arguments) {
  for (unsigned char flag; *s <= '0' && (flag = flag_of(*s)); ++s)
    output->flags |= flag;
  for (int *number = &output->width;; number = &output->precision, ++s) {
    unsigned value = 0;
    if (is_digit(*s)) {
      for (value = *s++ - '0'; is_digit(*s); ++s)
        value = value * 10 + (*s - '0');
    } else if (*s == '*') {
      value = va_arg(*arguments, int);
      ++s;
    }
    *number = value;
    if (*s != '.')
      break;
  }
  if (output->width < 0) {
    output->width = -(unsigned)output->width;
    output->flags |= LEFT;
  }
  return s;
}

OUT_OF_LINE static int total(const Output *output) {
  const size_t stored = output->next - output->start, sum = stored + output->spilled;
  return output->failed ? -1 : sum < stored || sum > INT_MAX ? fail(EOVERFLOW) : (int)sum;
}

/// Handles what follows a '%', and returns the rest of the format.
IN_LINE static const char *convert(Output *output, const char *s, va_list *arguments) {
  output->flags = 0;
  output->width = 0;
  output->precision = -1;
  if (*s <= '9')
    s = read_field(output, s, arguments);
  const bool is_long = *s == 'l';
  unsigned char size = *s == 'd' || *s == 's' ? sizeof(int) : read_length(&s);

  const char conversion = output->conversion = *s++, letter = folded(conversion);
  unsigned base = 0;
  if (letter == 'd' || letter == 'u' || letter == 'i') {
    base = 10;
  } else if (letter == 's') {
    const void *text = va_arg(*arguments, void *);
    if (is_long && text)
      print_wide(output, text, string_limit(output));
    else
      print_string(output, text);
  } else if (letter == 'x') {
    base = 16;
  } else if (letter == 'c') {
    const wchar_t c = va_arg(*arguments, int);
    const char byte = c;
    if (is_long)
      print_wide(output, &c, 0);
    else
      print_text(output, &byte, 1);
  } else if (letter == 'o') {
    base = 8;
  } else if (letter == 'b') {
    base = 2;
  } else if (letter == 'p') {
    base = 16;
    size = sizeof(void *);
    output->precision = 2 * sizeof(void *);
    output->conversion = 'X';
  } else if (letter == 'n') {
    const uint64_t count = (unsigned)total(output);
    store_integer(va_arg(*arguments, void *), &count, size);
  } else if (letter >= 'a' && letter <= 'g' && __print_float) {
    __print_float(output, arguments);
  } else if (conversion) {
    __format_put(output, s - 1, 1);
  } else {
    --s;
  }
  if (base)
    print_integer(output, arguments, size, base);
  if (output->width)
    __format_repeat(output, ' ', output->width);
  return s;
}

REGISTERS int __format(Output *output, const char *format, va_list *arguments) {
  for (;;) {
    const char *end = format;
    char c;
    while ((c = *end) && c != '%')
      ++end;
    if (end != format)
      __format_put(output, format, end - format);
    if (!c)
      return total(output);
    format = convert(output, end + 1, arguments);
  }
}
