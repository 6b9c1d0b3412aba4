// %a, %e, %f and %g. The decimal digits come from exact integer arithmetic, so they are correctly rounded.
#include "internal/big.h"
#include "internal/format.h"

enum {
  FRACTION_BITS = 52,
  BIAS = 1023,
  INFINITE = 2047,
  FRACTION_LIMBS = 68, // Holds the 1074 bits below the point.
  LIMBS = FRACTION_LIMBS + 1,
  MOST_DIGITS = 767, // No double has more significant ones.
  GROUP = 4,         // Digits are made this many at a time.
};

/// The number 0.digits * base^point, whose digits go on as zeros.
typedef struct {
  char *digits;
  int count, point;
  char storage[MOST_DIGITS + 2 * GROUP];
} Digits;

static void write_group(char *to, uint16_t group) {
  memset(to, '0', GROUP);
  __digits(to + GROUP, group, 10, 0);
}

static void drop_leading_zeros(Digits *number) {
  for (; number->count && *number->digits == '0'; --number->count, --number->point)
    ++number->digits;
}

static void drop_trailing_zeros(Digits *number) {
  while (number->count && number->digits[number->count - 1] == '0')
    --number->count;
}

static void write_integer(Digits *number, uint16_t *limbs, int count) {
  // The integer part of a double that also has a fraction is short, and must leave room for that.
  char *const end = number->storage + (count > 5 ? sizeof number->storage : 7 * GROUP);
  number->digits = end;
  while (count > 0) {
    if (limbs[count - 1])
      write_group(number->digits -= GROUP, __big_divide(limbs, count, 10000));
    else
      --count;
  }
  number->point = number->count = end - number->digits;
  drop_leading_zeros(number);
}

/// Keeps `kept` digits, with ties to even. `more` says that nonzero digits follow those that were made.
static void round_digits(Digits *number, int kept, bool more) {
  drop_trailing_zeros(number);
  if (kept >= number->count)
    return;
  char *const digits = number->digits;
  more |= number->count > kept + 1;
  number->count = kept < 0 ? 0 : kept;
  if (kept >= 0 && digits[kept] + (more || (kept && digits[kept - 1] & 1)) > '5') {
    while (kept && digits[kept - 1] == '9')
      --kept;
    if (kept) {
      ++digits[kept - 1];
    } else {
      digits[kept++] = '1';
      ++number->point;
    }
    number->count = kept;
  }
  drop_trailing_zeros(number);
}

/// Writes significand * 2^exponent with `wanted` digits: after the point if `fixed`, or else in all.
static void to_decimal(Digits *number, uint64_t significand, int exponent, int wanted, bool fixed) {
  uint16_t limbs[LIMBS + 1] = {};
  const int fraction = exponent < 0 ? (15 - exponent) / 16 : 0, shift = exponent + 16 * fraction;
  uint16_t *const lowest = limbs + shift / 16;
  for (int i = 0; i < 4; ++i, significand >>= 16)
    lowest[i] = significand;
  lowest[4] = __big_multiply(lowest, 4, 1u << shift % 16, 0);
  write_integer(number, limbs + fraction, shift / 16 + 5 - fraction);
  if (!number->count)
    number->digits = number->storage;

  if (wanted > 2 * MOST_DIGITS)
    wanted = 2 * MOST_DIGITS;
  int first = 0;
  for (;;) {
    while (first < fraction && !limbs[first])
      ++first;
    if (first == fraction || number->count - (fixed ? number->point : 0) > wanted)
      break;
    const uint16_t group = __big_multiply(limbs + first, fraction - first, 10000, 0);
    if (!group && !number->count) {
      number->point -= GROUP;
      continue;
    }
    write_group(number->digits + number->count, group);
    number->count += GROUP;
    drop_leading_zeros(number);
  }
  round_digits(number, wanted + (fixed ? number->point : 0), first < fraction);
  if (!number->count)
    number->point = 1;
}

/// Writes a hexadecimal digit before the point and at most `precision` after it.
static void to_hexadecimal(Digits *number, uint64_t significand, int precision, char ten) {
  constexpr int all = FRACTION_BITS / 4;
  if (precision >= 0 && precision < all) {
    const uint64_t unit = (uint64_t)1 << 4 * (all - precision);
    significand = (significand + unit / 2 - !(significand & unit)) & -unit;
  }
  number->digits = memset(number->storage, '0', number->count = all + 1);
  number->point = 1;
  __digits(number->digits + number->count, significand, 16, ten);
  drop_trailing_zeros(number);
}

/// Writes `count` digits, starting with the one at index `first`, which may lie outside those that are stored.
static void put_digits(Output *output, const Digits *number, int first, int count) {
  if (first < 0) {
    const int zeros = -first < count ? -first : count;
    __format_repeat(output, '0', zeros);
    count -= zeros;
    first = 0;
  }
  if (first < number->count) {
    const int stored = smaller(number->count - first, count);
    __format_put(output, number->digits + first, stored);
    count -= stored;
  }
  __format_repeat(output, '0', count);
}

/// Writes an exponent backwards from `end`, and returns its start.
static char *write_exponent(char *end, char letter, int exponent, int least_digits) {
  char *first = __digits(end, (unsigned)(exponent < 0 ? -exponent : exponent), 10, 0);
  while (end - first < least_digits)
    *--first = '0';
  *--first = exponent < 0 ? '-' : '+';
  *--first = letter;
  return first;
}

typedef struct {
  char text[sizeof "-0x"];
  size_t size;
} Prefix;

static void print_finite(Output *output, Prefix *prefix, uint64_t significand, int exponent) {
  const char style = folded(output->conversion), to_case = output->conversion - style;
  int precision = output->precision < 0 ? 6 : output->precision;
  char tail[sizeof "p-1022"], *const end = tail + sizeof tail, *suffix = end;
  Digits number;

  if (style == 'a') {
    to_hexadecimal(&number, significand, output->precision, 'a' + to_case);
    if (output->precision < 0)
      precision = number.count - 1;
    prefix->text[prefix->size++] = '0';
    prefix->text[prefix->size++] = 'x' + to_case;
    suffix = write_exponent(end, 'p' + to_case, significand ? exponent + FRACTION_BITS : 0, 1);
  } else {
    if (style == 'g' && !precision)
      precision = 1;
    to_decimal(&number, significand, exponent, precision + (style == 'e' && precision < INT_MAX), style == 'f');
    if (style == 'e' || (style == 'g' && (number.point < -3 || number.point > precision))) {
      suffix = write_exponent(end, 'e' + to_case, number.point - 1, 2);
      number.point = 1;
    }
    if (style == 'g')
      precision = (output->flags & ALTERNATE ? precision : number.count) - number.point;
  }

  if (precision < 0)
    precision = 0;
  const int whole = number.point > 0 ? number.point : 1;
  const bool has_point = precision || output->flags & ALTERNATE;
  __format_open_field(output, prefix->text, prefix->size, (size_t)whole + has_point + precision + (end - suffix));
  put_digits(output, &number, number.point - whole, whole);
  __format_put(output, ".", has_point);
  put_digits(output, &number, number.point, precision);
  __format_put(output, suffix, end - suffix);
}

REGISTERS void __print_float(Output *output, va_list *arguments) {
  const union {
    double value;
    uint64_t bits;
  } argument = {va_arg(*arguments, double)};
  constexpr uint64_t hidden = (uint64_t)1 << FRACTION_BITS;
  const uint64_t fraction = argument.bits & (hidden - 1);
  const int field = argument.bits >> FRACTION_BITS & INFINITE;

  Prefix prefix;
  prefix.text[0] = sign_of(output, argument.bits >> 63);
  prefix.size = prefix.text[0] != 0;
  if (field == INFINITE) {
    output->flags &= ~ZERO;
    __format_open_field(output, prefix.text, prefix.size, 3);
    __format_put(output, (output->conversion < 'a' ? "INFNAN" : "infnan") + (fraction ? 3 : 0), 3);
  } else {
    print_finite(output, &prefix, field ? fraction | hidden : fraction, (field ? field : 1) - BIAS - FRACTION_BITS);
  }
}
