// The arithmetic that the math library is built on.
//
// Floating point is done in software here, so computing in doubles would unpack and round at every step. Instead a
// function unpacks once into a Real, works in integers, and rounds once. A Real has 11 bits more than a double and
// practically no limit on its exponent, so the textbook formulas come within an ulp without scaling or correction
// terms. Where 64 bits are too few there is Wide, with 128.
#pragma once

#include <errno.h>
#include <math.h>
#include <stdint.h>

// Short names for use here, and reserved ones for the linker.
#define real __to_real
#define real_from_integer __real_from_integer
#define rounded __to_double
#define rounded_in_full __to_double_in_full
#define rounded_to_float __to_float
#define sum __real_sum
#define difference __real_difference
#define product __real_product
#define quotient __real_quotient
#define root __real_root
#define series __real_series
#define fixed __to_fixed
#define remainder_of __fixed_remainder
#define real_exp __real_exp
#define real_expm1 __real_expm1
#define real_log __real_log
#define real_log1p __real_log1p
#define real_sine __real_sine
#define real_sine_pi __real_sine_pi
#define real_angle __real_angle
#define real_sinh __real_sinh
#define real_cosh __real_cosh
#define real_asinh __real_asinh
#define reduce_angle __reduce_angle
#define wide __to_wide
#define narrow __wide_to_real
#define wide_normalized __wide_normalized
#define wide_sum __wide_sum
#define wide_product __wide_product
#define wide_quotient __wide_quotient
#define wide_divided __wide_divided
#define wide_exp __wide_exp
#define wide_log __wide_log
#define domain_error __domain_error
#define pole_error __pole_error
#define ONE __real_one
#define PI __real_pi
#define LN2 __real_ln2
#define WIDE_LN2 __wide_ln2

#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))

// Smaller than a call, once the optimizer has seen which words are used.
#define TRIVIAL static inline __attribute__((always_inline))

TRIVIAL uint32_t times(uint16_t a, uint16_t b) { return (uint32_t)a * b; }

// Doubles as integers.

static constexpr uint64_t TOP_BIT = UINT64_C(1) << 63;
static constexpr uint64_t HIDDEN_BIT = UINT64_C(1) << 52;
static constexpr uint64_t INFINITE_BITS = UINT64_C(0x7FF) << 52;
enum { BIAS = 1023 };

typedef union {
  double number;
  uint64_t bits;
} DoubleBits;

TRIVIAL uint64_t bits_of(double x) { return (DoubleBits){.number = x}.bits; }
TRIVIAL double from_bits(uint64_t bits) { return (DoubleBits){.bits = bits}.number; }
TRIVIAL uint64_t magnitude_of(double x) { return bits_of(x) & ~TOP_BIT; }
TRIVIAL bool is_negative(double x) { return bits_of(x) >= TOP_BIT; }
/// -1023 for zeros and subnormals, and 1024 for infinities and NaNs.
TRIVIAL int exponent_of(double x) { return ((uint16_t)(bits_of(x) >> 48) >> 4 & 0x7FF) - BIAS; }
TRIVIAL bool is_finite(double x) { return exponent_of(x) <= BIAS; }
static inline bool is_nan(double x) { return magnitude_of(x) > INFINITE_BITS; }
static inline bool is_infinite(double x) { return magnitude_of(x) == INFINITE_BITS; }
static inline bool is_zero(double x) { return magnitude_of(x) == 0; }
/// True for NaNs too.
static inline bool exceeds_one(double x) { return magnitude_of(x) > (uint64_t)BIAS << 52; }
TRIVIAL double with_sign(double x, bool negative) { return from_bits(magnitude_of(x) | (negative ? TOP_BIT : 0)); }

/// A NaN. It sets errno unless the argument was a NaN already.
double domain_error(double argument);
/// An infinity, with errno set.
double pole_error(bool negative);

// Real.

/// significand * 2^(exponent - 63), with the significand's top bit set unless it is zero.
typedef struct {
  uint64_t significand;
  int16_t exponent;
  bool negative;
} Real;

/// Infinity is just a huge number, so that formulas reach their limits unaided. No finite result comes near these
/// exponents, so those beyond EXACT_EXPONENT round to infinity or zero without a range error.
enum { INFINITE_EXPONENT = 8000, EXACT_EXPONENT = 6000, LEAST_EXPONENT = -16200, ZERO_EXPONENT = -16300 };

extern const Real ONE, PI, LN2;

/// Of anything but a NaN.
Real real(double x);
/// integer * 2^exponent
Real real_from_integer(int64_t integer, int exponent);
/// To nearest, with errno set on overflow and underflow.
double rounded(Real x);
/// The same. A faster `rounded` can leave the extremes to it.
double rounded_in_full(Real x);
float rounded_to_float(Real x);

// These are within a few units of the last place.
Real sum(Real a, Real b);
Real difference(Real a, Real b);
Real product(Real a, Real b);
/// The last bit is set if the quotient is inexact. Division by zero gives infinity.
Real quotient(Real a, Real b);
Real root(Real x);
/// 1 + z * P(z), for |z| < 1 and a value between 1/2 and 2. The coefficients have 63 fraction bits, highest power
/// first. Each table is a Chebyshev fit on the interval that its comment gives.
/// A small z is scaled up first, and the coefficients down to match: their leading zero words then save work.
Real series(Real z, const int64_t *coefficients, int count);
#define SERIES(coefficients, z) series(z, coefficients, COUNT(coefficients))

TRIVIAL Real scaled(Real x, int power_of_two) { return (Real){x.significand, x.exponent + power_of_two, x.negative}; }
TRIVIAL Real signed_as(Real x, bool negative) { return (Real){x.significand, x.exponent, negative}; }
TRIVIAL Real negated(Real x) { return signed_as(x, !x.negative); }
TRIVIAL Real absolute(Real x) { return signed_as(x, false); }
TRIVIAL Real square(Real x) { return product(x, x); }
/// Compares magnitudes.
static inline bool is_smaller(Real a, Real b) {
  return a.exponent != b.exponent ? a.exponent < b.exponent : a.significand < b.significand;
}

// Argument reduction.

/// A number below 1024 in two overlapping parts. Its low bits are enough to hold a remainder.
typedef struct {
  int16_t coarse; ///< The number times 32.
  uint64_t fine;  ///< The number times 2^63, wrapped.
} Fixed;

typedef struct {
  uint64_t high;       ///< A constant below 2, times 2^63,
  uint16_t low;        ///< and its next 16 bits.
  uint16_t reciprocal; ///< Times 2^15.
} Modulus;

Fixed fixed(Real x);
/// x less about the nearest multiple of the modulus, times 2^63.
int64_t remainder_of(Fixed x, const Modulus *modulus, int *multiple);

// Wide.

enum { WIDE_WORDS = 8 };

/// As Real, with the least significant word first.
typedef struct {
  uint16_t words[WIDE_WORDS];
  int16_t exponent;
  bool negative;
} Wide;

extern const Wide WIDE_LN2;

Wide wide(Real x);
/// The last bit is set if any were lost, here and in wide_sum, so that the result rounds correctly.
Real narrow(Wide x);
Wide wide_normalized(Wide x);
Wide wide_sum(Wide a, Wide b);
/// Exact if each came from a Real.
Wide wide_product(Wide a, Wide b);
Wide wide_quotient(Wide a, Wide b);
Wide wide_divided(Wide a, uint16_t divisor);

// The functions that others are made from.

Real real_exp(Real x);
Real wide_exp(Wide x);
Real real_expm1(Real x);
Real real_log(Real x);
Real real_log1p(Real x);
/// Of a positive, finite number: to 66 bits, or to 120 if `thorough`.
Wide wide_log(Wide x, bool thorough);
/// Takes whole quarter turns from a finite angle, and returns their number modulo 4.
unsigned reduce_angle(Real *angle);
/// sin(angle + quarters * pi/2), for a reduced angle.
Real real_sine(Real angle, unsigned quarters);
/// sin(pi * x + quarters * pi/2), for a finite x.
Real real_sine_pi(double x, unsigned quarters);
/// atan2(y, x)
Real real_angle(Real y, Real x);
Real real_sinh(Real x);
Real real_cosh(Real x);
Real real_asinh(Real x);
