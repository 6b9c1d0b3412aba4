// Text to float or double, correctly rounded: the digits become one big integer, which is scaled exactly.
#include "internal/big.h"
#include "internal/scan.h"

// DIGIT_LIMBS hold the 768 digits that can tell two doubles apart. Later digits count only as zero or not.
enum { DIGIT_LIMBS = 162, LIMBS = 180 };

/// limbs * 2^twos * 5^fives, and a little more if `inexact`.
typedef struct {
  unsigned count;
  long twos, fives;
  bool inexact;
  uint16_t limbs[LIMBS];
} Number;

typedef struct {
  int fraction_bits, infinite_exponent;
} Layout;

static void multiply(Number *number, uint16_t factor, uint16_t addend) {
  const uint16_t carry = __big_multiply(number->limbs, number->count, factor, addend);
  if (carry)
    number->limbs[number->count++] = carry;
}

/// Moves whole limbs, until the number has at least `count`.
static void widen(Number *number, unsigned count) {
  if (number->count >= count)
    return;
  const unsigned added = count - number->count;
  memmove(number->limbs + added, number->limbs, number->count * sizeof(uint16_t));
  memset(number->limbs, 0, added * sizeof(uint16_t));
  number->count = count;
  number->twos -= 16 * added;
}

/// Works the power of five into the limbs, leaving at least five of them.
static void apply_fives(Number *number) {
  static const uint16_t powers[] = {1, 5, 25, 125, 625, 3125, 15625};
  constexpr int step = COUNT(powers) - 1;
  int fives = number->fives;
  for (; fives > 0; fives -= step)
    multiply(number, powers[smaller(fives, step)], 0);
  fives = number->fives < 0 ? -(int)number->fives : 0;
  widen(number, 6 + fives * 7 / 48); // A factor of five takes less than 7/3 bits.
  for (; fives > 0; fives -= step) {
    number->inexact |= __big_divide(number->limbs, number->count, powers[smaller(fives, step)]) != 0;
    number->count -= !number->limbs[number->count - 1];
  }
}

/// The top 64 bits, the lowest of which also stands for all that follow.
static uint64_t top_bits(Number *number) {
  uint16_t factor = 1;
  for (uint16_t top = number->limbs[number->count - 1]; top < 0x8000; top <<= 1, factor <<= 1)
    --number->twos;
  multiply(number, factor, 0);
  uint64_t bits = 0;
  for (int i = 0; i < 4; ++i)
    bits = bits << 16 | number->limbs[--number->count];
  number->twos += 16 * number->count;
  while (number->count)
    number->inexact |= number->limbs[--number->count] != 0;
  return bits | number->inexact;
}

static uint64_t infinity(const Layout *layout) { return (uint64_t)layout->infinite_exponent << layout->fraction_bits; }

static uint64_t out_of_range(uint64_t result) {
  errno = ERANGE;
  return result;
}

static uint64_t to_bits(Number *number, const Layout *layout) {
  if (!number->count)
    return 0;
  // What passes these rough bounds fits in the limbs when it is scaled.
  const long magnitude = 16L * number->count + number->twos + number->fives * 7 / 3;
  if (magnitude > 1100)
    return out_of_range(infinity(layout));
  if (magnitude < -1120)
    return out_of_range(0);
  apply_fives(number);
  const uint64_t bits = top_bits(number);

  int exponent = number->twos + 63 + layout->infinite_exponent / 2, dropped = 63 - layout->fraction_bits;
  if (exponent >= layout->infinite_exponent)
    return out_of_range(infinity(layout));
  const bool tiny = exponent < 1;
  if (tiny) {
    dropped += 1 - exponent;
    exponent = 1;
  }
  if (dropped > 64)
    return out_of_range(0);
  const uint64_t kept = bits >> (dropped - 1) >> 1, rest = bits << (64 - dropped);
  const bool round_up = (rest | (kept & 1)) > (uint64_t)1 << 63;
  const uint64_t result = ((uint64_t)(exponent - 1) << layout->fraction_bits) + kept + round_up;
  return (tiny && rest) || result == infinity(layout) ? out_of_range(result) : result;
}

/// Reads digits and a point. Returns whether there was a digit, and adds to `scale` the digits that are not stored.
static bool read_digits(Input *input, Number *number, unsigned base, long *scale) {
  bool any = false, after_point = false;
  uint16_t group = 0, factor = 1; // Several digits go into the limbs at once.
  for (;; take(input)) {
    const wint_t c = __scan_peek(input);
    const unsigned digit = digit_value(c);
    if (c == '.' && !after_point) {
      after_point = true;
      continue;
    }
    if (digit >= base)
      break;
    any = true;
    *scale -= after_point;
    if (number->count == DIGIT_LIMBS) {
      number->inexact |= digit != 0;
      ++*scale;
      continue;
    }
    group = group * base + digit;
    if ((factor *= base) >= 4096) {
      multiply(number, factor, group);
      group = 0;
      factor = 1;
    }
  }
  multiply(number, factor, group);
  return any;
}

/// Reads what follows an 'e' or a 'p', and says whether that was a number.
static bool read_exponent(Input *input, long *exponent) {
  const bool negative = __scan_sign(input);
  if (!is_digit(__scan_peek(input)))
    return false;
  for (wint_t c; is_digit(c = __scan_peek(input)); take(input))
    if (*exponent < 10000000)
      *exponent = *exponent * 10 + (c - '0');
  if (negative)
    *exponent = -*exponent;
  return true;
}

static size_t parse_finite(Input *input, const Layout *layout, uint64_t *bits) {
  Number number;
  number.count = number.inexact = false;
  size_t end = __scan_accept(input, '0') ? input->taken : 0;
  const bool hexadecimal = end && __scan_accept(input, 'x');
  long scale = 0, exponent = 0;
  if (!read_digits(input, &number, hexadecimal ? 16 : 10, &scale) && (hexadecimal || !end))
    return end;
  end = input->taken;
  if (__scan_accept(input, hexadecimal ? 'p' : 'e') && read_exponent(input, &exponent))
    end = input->taken;
  number.twos = exponent + (hexadecimal ? 4 * scale : scale);
  number.fives = hexadecimal ? 0 : number.twos;
  *bits = to_bits(&number, layout);
  return end;
}

static bool accept_word(Input *input, const char *word) {
  while (*word && __scan_accept(input, *word))
    ++word;
  return !*word;
}

/// Takes what may follow "nan", and returns where the number ends.
static size_t skip_payload(Input *input) {
  const size_t end = input->taken;
  if (!__scan_accept(input, '('))
    return end;
  for (wint_t c; digit_value(c = __scan_peek(input)) < 36 || c == '_';)
    take(input);
  return __scan_accept(input, ')') ? input->taken : end;
}

REGISTERS size_t __parse_float(Input *input, void *result, size_t size) {
  const Layout layout = size == sizeof(float) ? (Layout){23, 255} : (Layout){52, 2047};
  const bool negative = __scan_sign(input);
  const wint_t first = folded(__scan_peek(input));
  uint64_t bits = 0;
  size_t end = 0;
  if (first != 'i' && first != 'n') {
    end = parse_finite(input, &layout, &bits);
  } else if (accept_word(input, first == 'i' ? "inf" : "nan")) {
    bits = infinity(&layout);
    end = input->taken;
    if (first == 'n') {
      bits |= bits >> 1;
      end = skip_payload(input);
    } else if (accept_word(input, "inity")) {
      end = input->taken;
    }
  }
  const bool minus = negative && end;
  if (size == sizeof(float))
    memcpy(result, &(uint32_t){bits | (uint32_t)minus << 31}, sizeof(float));
  else
    memcpy(result, &(uint64_t){bits | (uint64_t)minus << 63}, sizeof(double));
  return end;
}
