// Accesses through an address made from an integer keep their width, count and order.
// RUN: %build -I %S/../Inputs %s && %run --max-cycles=50000000 %exe | FileCheck %s
// CHECK: 0100 0102 0103 0504 0507 0607 0007 0000 moved 1
// RUN: %cc -mcmodel=%model %level -I %S/../Inputs -S %s -o - | FileCheck %s --check-prefix=LATCH
#include "trace.h"
#include <stdio.h>

#define WORD (*(unsigned far *)MK_FP(0x40, 0xF0))
#define BYTES ((unsigned char far *)0x004000F0L)
#define CLOCK (*(unsigned far *)0x004000F2L)

static unsigned history[16], length;

static void interrupt watch(void) {
  if (WORD != (length ? history[length - 1] : 0) && length < 16)
    history[length++] = WORD;
  CLOCK++;
}

// A VGA card loads its latches on a read whose value nobody wants.
// LATCH-LABEL: {{^_latch}}
// LATCH:       {{mov +[a-d][lh], .*es:}}
// LATCH:       {{mov +.*es:.*, }}
// LATCH:       ret
void latch(void) {
  unsigned char far *video = (unsigned char far *)0xA0000000L;
  unsigned char unused = video[0];
  video[80] = 0;
}

int main(void) {
  unsigned before, after, i;
  WORD = 0;
  startTracing(watch);
  BYTES[1] = 1;
  BYTES[0] = 2;
  before = CLOCK;
  BYTES[0] = 3;
  after = CLOCK;
  WORD = 0x0504;
  for (i = 0; i < 2; i++)
    BYTES[i] = 7 - i;
  for (i = 2; i-- > 0;)
    BYTES[i] = 0;
  stopTracing();
  for (i = 0; i < length; i++)
    printf("%04x ", history[i]);
  printf("moved %d\n", before != after);
  return 0;
}
