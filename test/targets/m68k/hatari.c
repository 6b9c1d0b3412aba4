// A program runs in Hatari, with no display and no TOS image.
// RUN: rm -rf %t && mkdir %t && %cc --target=m68k-tos -O2 %s -o %t/TEST.TOS
// RUN: env HOME=%t SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=dummy timeout 60 hatari --tos none --sound off \
// RUN:   --fast-forward on --run-vbls 500 --log-level fatal %t/TEST.TOS < /dev/null | FileCheck %s
// CHECK: 168 primes add up to 76127
#include <stdio.h>

static char composite[1000];

int main(void) {
  int count = 0;
  long sum = 0;
  for (int n = 2; n < 1000; ++n) {
    if (composite[n])
      continue;
    ++count;
    sum += n;
    for (int multiple = 2 * n; multiple < 1000; multiple += n)
      composite[multiple] = 1;
  }
  printf("%d primes add up to %ld\n", count, sum);
}
