// The core of the strtol family, for the types Char and Unsigned.
#pragma once

#include "internal/library.h"

static constexpr Unsigned MOST = ~(Unsigned)0;

IN_LINE static const Char *skip_space(const Char *s) {
  while (is_space((UnsignedChar)*s))
    ++s;
  return s;
}

/// Skips a prefix that a digit follows, and settles a base of zero.
static const Char *skip_prefix(const Char *s, unsigned *base) {
  if (*s == '0') {
    const unsigned letter = folded((UnsignedChar)s[1]);
    const unsigned named = letter == 'x' ? 16 : letter == 'b' ? 2 : 0;
    if (named && (!*base || *base == named) && digit_value((UnsignedChar)s[2]) < named) {
      *base = named;
      return s + 2;
    }
  }
  if (!*base)
    *base = *s == '0' ? 8 : 10;
  return s;
}

OUT_OF_LINE static const Char *read_long_number(const Char *s, unsigned base, Unsigned *result, bool *overflow) {
  Unsigned value = *result;
  for (unsigned digit; (digit = digit_value((UnsignedChar)*s)) < base; ++s) {
    if (value >= MOST / 36 && value > (MOST - digit) / base)
      *overflow = true;
    value = value * base + digit;
  }
  *result = value;
  return s;
}

static Unsigned parse_integer(const Char *text, Char **end, unsigned base, bool is_signed) {
  const Char *s = skip_space(text);
  const bool negative = *s == '-';
  if (negative || *s == '+')
    ++s;
  const Char *first = s = skip_prefix(s, &base);
  if (base < 2 || base > 36) {
    errno = EINVAL;
    base = 0;
  }

  // Most numbers fit in one word, where the arithmetic is far cheaper.
  unsigned small = 0, digit;
  for (; (digit = digit_value((UnsignedChar)*s)) < base && small < UINT_MAX / 36; ++s)
    small = small ? small * base + digit : digit;
  Unsigned value = small;
  bool overflow = false;
  if (digit < base)
    s = read_long_number(s, base, &value, &overflow);

  if (end)
    *end = (Char *)(s == first ? text : s);
  const Unsigned limit = is_signed ? MOST / 2 + negative : MOST;
  if (overflow || value > limit) {
    errno = ERANGE;
    return limit;
  }
  return negative ? -value : value;
}
