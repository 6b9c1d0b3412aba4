// The 68000's own instructions and addressing modes are used where they fit.
// RUN: %cc --target=m68k-tos -Os -S %s -o - | FileCheck %s --implicit-check-not=___

// CHECK-LABEL: _copy:
// CHECK:       move.w (a{{.}})+,(a{{.}})+
// CHECK-NEXT:  dbra
void copy(short *to, const short *from) {
  for (int i = 0; i < 1000; ++i)
    to[i] = from[i];
}

// The move has set the flags.
// CHECK-LABEL: _append:
// CHECK:       move.b d{{.}},(a{{.}})+
// CHECK-NEXT:  bne
void append(char *to, const char *from) {
  while ((*to++ = *from++))
    ;
}

// CHECK-LABEL: _product:
// CHECK:       muls.w
// CHECK-NEXT:  rts
long product(short a, short b) { return (long)a * b; }

// CHECK-LABEL: _ratio:
// CHECK:       divu.w
unsigned ratio(unsigned short a, unsigned short b) { return a / b; }

// An index into a small array is worked out in 16 bits.
// CHECK-LABEL: _element:
// CHECK:       add.w
// CHECK:       (a{{.}},d{{.}}.w)
short table[100];
short element(int i) { return table[i]; }

// CHECK-LABEL: _keep:
// CHECK:       movem.l {{.*}},-(sp)
// CHECK:       addq.l #1,
// CHECK:       movem.l (sp)+,
// CHECK-NOT:   link
long next(void);
long keep(void) {
  long a = 0, b = 0, c = 0;
  for (long n; (n = next()); ++c)
    a += n, b ^= n;
  return a + b + c;
}

// CHECK-LABEL: _small:
// CHECK-NEXT:  moveq #-100,d0
long small(void) { return -100; }
