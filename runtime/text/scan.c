// The engine of the scanf family, for formats and input of either width.
#include "internal/scan.h"

#include "text/length.h"

OPTIONAL REGISTERS bool __scan_float(Input *input, void *result, size_t size);

typedef struct {
  const char *next;
  bool wide;
} Format;

IN_LINE static wint_t current(const Format *format) {
  return format->wide ? *(const wchar_t *)format->next : (unsigned char)*format->next;
}

OUT_OF_LINE static wint_t advance(Format *format) {
  const wint_t c = current(format);
  if (c)
    format->next += format->wide ? sizeof(wchar_t) : 1;
  return c;
}

IN_LINE static bool skip(Format *format, char c) { return current(format) == (unsigned char)c && advance(format); }

typedef struct {
  bool assigns;
  bool is_long; // For characters and floating point.
  unsigned char size;
  size_t width;
  wint_t letter;
  bool excludes;
  Format set; // Where the members of a %[ start.
} Conversion;

static void read_modifier(Format *format, Conversion *conversion) {
  char modifier[sizeof "wf64"] = {};
  const char *end = modifier;
  Format ahead = *format;
  for (size_t i = 0; i + 1 < sizeof modifier; ++i)
    modifier[i] = advance(&ahead);
  conversion->size = read_length(&end);
  conversion->is_long = folded(*modifier) == 'l';
  while (end-- != modifier)
    advance(format);
}

static void read_conversion(Format *format, Conversion *conversion) {
  *conversion = (Conversion){.assigns = !skip(format, '*'), .size = sizeof(int)};
  wint_t first;
  while (is_digit(first = current(format)))
    conversion->width = conversion->width * 10 + (advance(format) - '0');
  if (first != 'd' && first != 's' && first != 'c')
    read_modifier(format, conversion);

  conversion->letter = advance(format);
  if (conversion->letter == '[') {
    conversion->excludes = skip(format, '^');
    conversion->set = *format;
    advance(format); // The first member may be a ']'.
    for (wint_t c; (c = advance(format)) && c != ']';) {
    }
  }
}

static bool is_member(Format set, wint_t c) {
  wint_t first = advance(&set);
  do {
    wint_t last = first, following = advance(&set);
    if (following == '-' && current(&set) != ']' && current(&set) >= first) {
      last = advance(&set);
      following = advance(&set);
    }
    if (c >= first && c <= last)
      return true;
    first = following;
  } while (first && first != ']');
  return false;
}

static bool scan_characters(Input *input, const Conversion *conversion, void *to) {
  const wint_t letter = conversion->letter;
  size_t count = 0;
  for (wint_t c; (c = __scan_peek(input)) != WEOF; take(input), ++count) {
    if (letter == 's' ? is_space(c) : letter == '[' && is_member(conversion->set, c) == conversion->excludes)
      break;
    if (!to)
      continue;
    if (conversion->is_long)
      ((wchar_t *)to)[count] = c;
    else if (c <= UCHAR_MAX)
      ((char *)to)[count] = c;
    else
      return !fail(EILSEQ);
  }
  if (letter == 'c')
    return count == conversion->width;
  if (to && count) {
    if (conversion->is_long)
      ((wchar_t *)to)[count] = 0;
    else
      ((char *)to)[count] = 0;
  }
  return count;
}

static bool scan_integer(Input *input, unsigned base, void *to, unsigned char size) {
  const bool negative = __scan_sign(input);
  bool has_digits = __scan_accept(input, '0');
  if (has_digits) {
    if ((!base || base == 16) && __scan_accept(input, 'x')) {
      base = 16;
      has_digits = false;
    } else if ((!base || base == 2) && __scan_accept(input, 'b')) {
      base = 2;
      has_digits = false;
    }
  }
  if (!base)
    base = has_digits ? 8 : 10;

  // Most numbers fit in one word, where the arithmetic is far cheaper.
  unsigned small = 0, digit;
  for (; (digit = digit_value(__scan_peek(input))) < base && small < UINT_MAX / 16; take(input)) {
    small = small * base + digit;
    has_digits = true;
  }
  uint64_t value = small;
  for (; digit < base; digit = digit_value(__scan_peek(input))) {
    value = value * base + digit;
    take(input);
  }
  if (negative)
    value = -value;
  if (to && has_digits)
    store_integer(to, &value, size);
  return has_digits;
}

static bool scan_field(Input *input, const Conversion *conversion, void *to) {
  if (conversion->letter == '[')
    return scan_characters(input, conversion, to);
  switch (folded(conversion->letter)) {
  case 'c':
  case 's': return scan_characters(input, conversion, to);
  case 'b': return scan_integer(input, 2, to, conversion->size);
  case 'o': return scan_integer(input, 8, to, conversion->size);
  case 'd':
  case 'u': return scan_integer(input, 10, to, conversion->size);
  case 'x': return scan_integer(input, 16, to, conversion->size);
  case 'i': return scan_integer(input, 0, to, conversion->size);
  case 'p': return scan_integer(input, 16, to, sizeof(void *));
  case 'a':
  case 'e':
  case 'f':
  case 'g': return __scan_float && __scan_float(input, to, conversion->is_long ? sizeof(double) : sizeof(float));
  default: return false;
  }
}

int __scan(Input *input, const void *text, bool wide, va_list arguments) {
  Format format = {text, wide};
  int assigned = 0, at_end = -1; // The result if the input ends: EOF until something is converted.
  for (wint_t c; (c = advance(&format));) {
    input->limit = input->taken - 1;
    if (is_space(c)) {
      __scan_skip_space(input);
      continue;
    }
    if (c != '%' || (skip(&format, '%') && (__scan_skip_space(input), true))) {
      const wint_t found = __scan_peek(input);
      if (found != c)
        return found == WEOF ? at_end : assigned;
      take(input);
      continue;
    }

    Conversion conversion;
    read_conversion(&format, &conversion);
    void *to = conversion.assigns ? va_arg(arguments, void *) : nullptr;
    if (conversion.letter == 'n') {
      const uint64_t count = input->taken;
      if (to)
        store_integer(to, &count, conversion.size);
      continue;
    }
    if (conversion.letter == 'c' && !conversion.width)
      conversion.width = 1;
    if (conversion.letter != 'c' && conversion.letter != '[')
      __scan_skip_space(input);
    if (__scan_peek(input) == WEOF)
      return at_end;
    if (conversion.width)
      input->limit = input->taken + conversion.width;
    if (!scan_field(input, &conversion, to))
      break;
    at_end = assigned += conversion.assigns;
  }
  return assigned;
}
