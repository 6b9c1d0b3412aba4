// The circular functions.
#include "real.h"

static const Modulus QUARTER_TURN = {0xC90FDAA22168C234, 0xC4C6, 20861};

/// sin(r) / r and cos(r) in z = r^2, for z <= 0.71.
static const int64_t SIN[] = {-0x6AA534,        0x58482401,        -0x35CC8A59BC,      0x171DE3A5396C,
                              -0x680680680648D, 0x1111111111110EA, -0x1555555555555555};
static const int64_t COS[] = {-0x63DBB0F,        0x47BA605B4,       -0x24FC9EF1782,     0xD00D00CE1A56,
                              -0x2D82D82D829D2F, 0x5555555555552B7, -0x3FFFFFFFFFFFFFFB};

/// The fraction of 2/pi, as far as the largest double needs.
static const uint16_t TWO_OVER_PI[] = {
    0xA2F9, 0x836E, 0x4E44, 0x1529, 0xFC27, 0x57D1, 0xF534, 0xDDC0, 0xDB62, 0x9599, 0x3C43, 0x9041, 0xFE51,
    0x63AB, 0xDEBB, 0xC561, 0xB724, 0x6E3A, 0x424D, 0xD2E0, 0x0649, 0x2EEA, 0x09D1, 0x921C, 0xFE1D, 0xEB1C,
    0xB129, 0xA73E, 0xE882, 0x35F5, 0x2EBB, 0x4484, 0xE99C, 0x7026, 0xB45F, 0x7E41, 0x3991, 0xD639, 0x8353,
    0x39F4, 0x9C84, 0x5F8B, 0xBDF9, 0x283B, 0x1FF8, 0x97FF, 0xDE05, 0x980F, 0xEF2F, 0x118B, 0x5A0A, 0x6D1F,
    0x6D36, 0x7ECF, 0x27CB, 0x09B7, 0x4F46, 0x3F66, 0x9E5F, 0xEA2D, 0x7527, 0xBAC7, 0xEBE5, 0xF17B, 0x3D07,
    0x39F7, 0x8A52, 0x92EA, 0x6BFB, 0x5FB1, 0x1F8D, 0x5D08, 0x5603, 0x3046};

/// Payne and Hanek's method: multiplies by just those words of 2/pi that affect the quadrant and the fraction.
static unsigned reduce_exactly(Real *angle) {
  const unsigned shift = (unsigned)(angle->exponent + 1) % 16;
  const int scale = (angle->exponent + 1) / 16 - 4; // The angle is the sum of words[i] * 2^(16 * (i + scale)).
  const uint64_t low = angle->significand << shift;
  const uint16_t words[] = {low, low >> 16, low >> 32, low >> 48, angle->significand >> 1 >> (63 - shift)};

  Wide fraction = {.exponent = -1, .negative = angle->negative};
  uint64_t total = 0;
  for (int place = WIDE_WORDS + 1; place >= 0; --place) {
    total >>= 16;
    for (int i = 0; i < COUNT(words); ++i) {
      const int j = place - 1 + i + scale;
      if (j >= 0)
        total += (uint32_t)words[i] * TWO_OVER_PI[j];
    }
    if (place && place <= WIDE_WORDS)
      fraction.words[WIDE_WORDS - place] = total;
  }
  unsigned quarters = total;
  if (fraction.words[WIDE_WORDS - 1] & 0x8000) {
    ++quarters;
    fraction.negative = !fraction.negative;
    for (int i = 0; i < WIDE_WORDS; ++i)
      fraction.words[i] = ~fraction.words[i];
  }
  if (angle->negative)
    quarters = -quarters;
  *angle = product(narrow(wide_normalized(fraction)), scaled(PI, -1));
  return quarters;
}

unsigned reduce_angle(Real *angle) {
  if (is_smaller(*angle, scaled(PI, -2)))
    return 0;
  if (angle->exponent < 10) {
    int quarters;
    const Real rest = real_from_integer(remainder_of(fixed(*angle), &QUARTER_TURN, &quarters), -63);
    // A smaller remainder has too few good bits.
    if (rest.exponent >= -5) {
      *angle = rest;
      return quarters;
    }
  }
  return reduce_exactly(angle);
}

Real real_sine(Real angle, unsigned quarters) {
  const Real z = square(angle), result = quarters & 1 ? SERIES(COS, z) : product(angle, SERIES(SIN, z));
  return quarters & 2 ? negated(result) : result;
}

static double sine(double x, unsigned quarters) {
  if (!is_finite(x))
    return domain_error(x);
  Real angle = real(x);
  quarters += reduce_angle(&angle);
  return rounded(real_sine(angle, quarters));
}

double sin(double x) { return sine(x, 0); }
double cos(double x) { return sine(x, 1); }

double tan(double x) {
  if (!is_finite(x))
    return domain_error(x);
  Real angle = real(x);
  const unsigned quarters = reduce_angle(&angle);
  return rounded(quotient(real_sine(angle, quarters), real_sine(angle, quarters + 1)));
}

// A zero of the cosine is positive, and one of the sine has the argument's sign.
Real real_sine_pi(double x, unsigned quarters) {
  Real turns = real(x);
  const bool zero_is_negative = turns.negative && !quarters;
  if (turns.exponent >= -2) {
    const uint64_t magnitude = turns.exponent > 63  ? 0
                               : turns.exponent < 0 ? turns.significand >> -turns.exponent
                                                    : turns.significand << turns.exponent;
    const uint64_t wrapped = turns.negative ? -magnitude : magnitude, nearest = (wrapped + (TOP_BIT >> 2)) >> 62;
    quarters += nearest;
    turns = real_from_integer(wrapped - (nearest << 62), -63);
  }
  const Real result = real_sine(product(turns, PI), quarters);
  return result.significand ? result : signed_as(result, zero_is_negative);
}

double sinpi(double x) { return is_finite(x) ? rounded(real_sine_pi(x, 0)) : domain_error(x); }
double cospi(double x) { return is_finite(x) ? rounded(real_sine_pi(x, 1)) : domain_error(x); }

double tanpi(double x) {
  if (!is_finite(x))
    return domain_error(x);
  const Real sine = real_sine_pi(x, 0), cosine = real_sine_pi(x, 1);
  return cosine.significand ? rounded(quotient(sine, cosine)) : pole_error(sine.negative);
}
