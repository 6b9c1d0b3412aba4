// Wide: 128 bits, for the few steps that would lose too much in a Real. It is written to be small rather than fast.
#include "real.h"

enum { TOP = WIDE_WORDS - 1 };

const Wide WIDE_LN2 = {{0xF6AF, 0x03F2, 0xB398, 0xC9E3, 0x79AB, 0xD1CF, 0x17F7, 0xB172}, -1, false};

Wide wide(Real x) {
  const uint64_t s = x.significand;
  return (Wide){{0, 0, 0, 0, s, s >> 16, s >> 32, s >> 48}, x.exponent, x.negative};
}

Real narrow(Wide x) {
  uint64_t significand = 0;
  for (int i = TOP; i >= 4; --i)
    significand = significand << 16 | x.words[i];
  return (Real){significand | (x.words[0] || x.words[1] || x.words[2] || x.words[3]), x.exponent, x.negative};
}

/// Keeps in the last bit whether any ones were lost.
static void shift_right(Wide *x, unsigned count) {
  uint16_t lost = 0;
  for (unsigned words = count / 16 < WIDE_WORDS ? count / 16 : WIDE_WORDS; words; --words) {
    lost |= x->words[0];
    for (int i = 0; i < TOP; ++i)
      x->words[i] = x->words[i + 1];
    x->words[TOP] = 0;
  }
  const unsigned bits = count % 16;
  uint16_t carried = 0;
  for (int i = TOP; bits && i >= 0; --i) {
    const unsigned word = x->words[i];
    x->words[i] = word >> bits | carried;
    carried = word << (16 - bits);
  }
  x->words[0] |= (lost | carried) != 0;
}

Wide wide_normalized(Wide x) {
  for (int empty = 0; !x.words[TOP]; x.exponent -= 16) {
    if (++empty == WIDE_WORDS)
      return (Wide){{}, ZERO_EXPONENT, x.negative};
    for (int i = TOP; i > 0; --i)
      x.words[i] = x.words[i - 1];
    x.words[0] = 0;
  }
  unsigned bits = 0;
  for (unsigned top = x.words[TOP]; top < 0x8000; top <<= 1)
    ++bits;
  uint16_t carried = 0;
  for (int i = 0; bits && i <= TOP; ++i) {
    const unsigned word = x.words[i];
    x.words[i] = word << bits | carried;
    carried = word >> (16 - bits);
  }
  x.exponent -= (int)bits;
  return x;
}

static bool is_less(const Wide *a, const Wide *b) {
  int i = TOP;
  while (i > 0 && a->words[i] == b->words[i])
    --i;
  return a->exponent != b->exponent ? a->exponent < b->exponent : a->words[i] < b->words[i];
}

Wide wide_sum(Wide a, Wide b) {
  Wide *large = is_less(&a, &b) ? &b : &a, *small = large == &a ? &b : &a;
  const bool subtracts = a.negative != b.negative;
  shift_right(small, (unsigned)large->exponent - (unsigned)small->exponent);
  uint32_t carry = subtracts;
  for (int i = 0; i <= TOP; ++i, carry >>= 16) {
    carry += (uint32_t)large->words[i] + (uint16_t)(subtracts ? ~small->words[i] : small->words[i]);
    large->words[i] = carry;
  }
  if (subtracts) {
    *large = wide_normalized(*large);
    large->negative = large->negative && large->words[TOP];
  } else if (carry) {
    shift_right(large, 1);
    large->words[TOP] |= 0x8000;
    ++large->exponent;
  }
  return *large;
}

Wide wide_product(Wide a, Wide b) {
  uint16_t full[2 * WIDE_WORDS] = {};
  for (int i = 0; i <= TOP; ++i) {
    uint16_t carry = 0;
    for (int j = i < TOP - 1 ? TOP - 1 - i : 0; a.words[i] && j <= TOP; ++j) {
      const uint32_t total = (uint32_t)a.words[i] * b.words[j] + full[i + j] + carry;
      full[i + j] = total;
      carry = total >> 16;
    }
    full[i + WIDE_WORDS] = carry;
  }
  for (int i = 0; i <= TOP; ++i)
    a.words[i] = full[i + WIDE_WORDS];
  a.exponent += b.exponent + 1;
  a.negative = a.negative != b.negative;
  return wide_normalized(a);
}

Wide wide_quotient(Wide a, Wide b) {
  const Real divisor = narrow(b), first = quotient(narrow(a), divisor);
  const Real rest = narrow(wide_sum(a, wide_product(wide(negated(first)), b)));
  return wide_sum(wide(first), wide(quotient(rest, divisor)));
}

Wide wide_divided(Wide a, uint16_t divisor) {
  uint16_t rest = 0;
  for (int i = TOP; i >= 0; --i) {
    const uint32_t dividend = (uint32_t)rest << 16 | a.words[i];
    a.words[i] = dividend / divisor;
    rest = (uint16_t)dividend - (unsigned)a.words[i] * divisor;
  }
  return wide_normalized(a);
}
