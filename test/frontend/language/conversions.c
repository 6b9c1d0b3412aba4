// Constants have the types, and operands the promotions, that 16-bit int implies.
// MODELS: small large
// LEVELS: -O0 -O2
// RUN: %build -w %s && %run %exe
#include "../Inputs/check.h"

HAS_TYPE(32767, int);
HAS_TYPE(32768, long);
HAS_TYPE(0x8000, unsigned);
HAS_TYPE(0x10000, long);
HAS_TYPE(0x80000000, unsigned long);
HAS_TYPE(2147483648, long long);
HAS_TYPE(+(unsigned short)1, unsigned);
HAS_TYPE(+(unsigned char)1, int);
HAS_TYPE(1U + 1L, long);
HAS_TYPE(1UL + 1LL, long long);
HAS_TYPE((short)1 << 1L, int);
HAS_TYPE(1 + 1.0f, float);
HAS_TYPE('a', int);

int main(void) {
  volatile int minus = -7;
  volatile unsigned char byte = 200;
  volatile double half = 0.5;
  signed char small = 127;
  _Bool flag = 256;
  CHECK(minus / 2 == -3 && minus % 2 == -1 && minus >> 1 == -4);
  CHECK((unsigned long)minus == 0xFFFFFFF9 && (long)(unsigned)minus == 0xFFF9);
  CHECK(minus > 1U && minus < 1L);
  CHECK(byte + byte == 400 && ~byte == -201);
  CHECK(++small == -128);
  CHECK(flag == 1 && ++flag == 1 && (_Bool)half == 1);
  CHECK((byte *= 1.25) == 250);
  CHECK((unsigned)(half * 100000) == 50000U && (int)(minus * half) == -3);
  return failures;
}
