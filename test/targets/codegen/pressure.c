// More live values than registers, rotated among themselves round a loop with calls and fixed-register instructions.
// MODELS: small large
// RUN: %build %s && %run %exe | FileCheck %s
// CHECK: 37594 22015 9272 26232 59973 56359 2646 65063 13625
#include <stdint.h>
#include <stdio.h>

volatile uint16_t seed = 7;
uint16_t table[16];

__attribute__((noinline)) uint16_t mix(uint16_t *where, uint16_t value) { return *where ^= value; }

int main(void) {
  uint16_t a = seed, b = a + 1, c = a + 2, d = a + 3, e = a + 4, f = a + 5, g = a + 6, h = a + 7, i = a + 8;
  for (unsigned round = 0; round < 100; round++) {
    const uint16_t first = a;
    a = b, b = c, c = d, d = e, e = f, f = g, g = h, h = i;
    i = (uint32_t)first * 31 + (c >> (round & 7));
    if (round % 3 == 0)
      e += mix(&table[b & 15], g) / (d | 1);
    for (unsigned inner = 0; inner < (round & 3); inner++) {
      const uint16_t other = c;
      c = f + table[inner], f = other;
    }
  }
  printf("%u %u %u %u %u %u %u %u %u\n", a, b, c, d, e, f, g, h, i);
}
