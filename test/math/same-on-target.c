// With a 16-bit int, on either CPU, the library gives the very bits that accuracy.test measured on the host.
// RUN: gcc -std=c23 -O1 -ffreestanding -nostdinc -I%root/runtime/include -c %s -o %t.o
// RUN: gcc -std=c23 -O1 -ffreestanding -nostdinc -I%root/runtime/include -r %root/runtime/math/*.c -o %t-math.o
// RUN: objcopy --redefine-sym errno=our_errno %t-math.o && echo 'int our_errno;' | gcc %t.o %t-math.o -xc - -o %t-host
// RUN: %t-host > %t.expected
// RUN: %cc -std=c23 -mcmodel=large %s -o %t.exe && %run %t.exe | tr -d '\r' | diff %t.expected -
// RUN: %cc -std=c23 --target=m68k-tos -mshort %s -o %t.tos && %run %t.tos | tr -d '\r' | diff %t.expected -
#include <complex.h>
#include <math.h>
#include <stdint.h>

int printf(const char *, ...);

#ifndef ROUNDS
#define ROUNDS 200
#endif
#define COUNT(array) (sizeof(array) / sizeof *(array))

static double (*const unary[])(double) = {
    sin, cos,  tan,   asin, acos, atan,  sinpi, tanpi, sinh,   cosh,   tanh, asinh, acosh, atanh, exp,  exp10, expm1,
    log, log2, log1p, cbrt, sqrt, rsqrt, erf,   erfc,  tgamma, lgamma, ceil, floor, round, rint,  logb, nextup};
static double (*const binary[])(double, double) = {pow, atan2, hypot, fmod, remainder, fmax, nextafter};
static double complex (*const complexes[])(double complex) = { csqrt, cexp, clog, ctanh, casin, cacos, catanh };

static const double arguments[] = {-0.0, 0x1.8p-1060, 1e-9,  0.3,   -0.77, 0.99999, 1.0000001, -2.4570247382208006,
                                   3,    -40.5,       170.2, 708.9, 1e22,  1.7e308, INFINITY};

static uint32_t hash;

static void add(double x) {
  const uint64_t bits = isnan(x) ? 0
                                 : (union {
                                     double number;
                                     uint64_t bits;
                                   }){x}
                                       .bits;
  hash = (hash * 31 + (uint32_t)bits) * 31 + (uint32_t)(bits >> 32);
}

static void show(const char *kind, unsigned index) {
  printf("%s %u: %08lx\n", kind, index, (unsigned long)hash);
  hash = 0;
}

/// Words of all zeros or ones bring out the rare steps of long division.
static double awkward(void) {
  static uint32_t state = 1;
  uint64_t bits = 0;
  for (int word = 0; word < 4; ++word) {
    state = state * 1664525 + 1013904223;
    bits = bits << 16 | (uint16_t)(state >> 30 == 0 ? 0 : state >> 30 == 1 ? 0xFFFF : state >> 12);
  }
  return ldexp(bits >> 11 | UINT64_C(1) << 52, (int)(state >> 8 & 7) - 56);
}

int main(void) {
  enum { N = COUNT(arguments) };
  for (unsigned f = 0; f < COUNT(unary); show("unary", f++))
    for (unsigned i = 0; i < N; ++i)
      add(unary[f](arguments[i]));
  for (unsigned f = 0; f < COUNT(binary); show("binary", f++))
    for (unsigned i = 0; i < N * N; i += 7)
      add(binary[f](arguments[i / N], arguments[i % N]));
  for (unsigned f = 0; f < COUNT(complexes); show("complex", f++))
    for (unsigned i = 0; i < N * N; i += 13) {
      const double complex z = complexes[f](CMPLX(arguments[i / N], arguments[i % N]));
      add(creal(z)), add(cimag(z));
    }
  for (unsigned i = 0; i < N; ++i) {
    const double x = arguments[i];
    add(fma(x, 0.1, -x / 10)), add(ldexp(x, -1030)), add(expf(x)), add(fdiv(x, 3)), add(llround(x)), add(rootn(x, 5));
  }
  show("others", 0);
  for (long i = 0; i < ROUNDS; ++i) {
    const double x = awkward(), y = awkward();
    add(sqrt(x)), add(rsqrt(y)), add(i % 2 ? tanh(x) : atan2(x, -y));
  }
  show("random", 0);
}
