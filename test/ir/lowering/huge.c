// An element that lies across a 64 KB boundary is reached whole, even through a pointer that is not normalized.
// RUN: %cc -emit-ir %s -o - | %opt %level --legalize --run | FileCheck %s
int printf(const char *, ...);

struct Odd { char tag; long value; char rest[2]; };
static struct Odd huge table[12000];

__attribute__((noinline)) long read(long huge *p) { return *p; }

int main(void) {
  long sum = 0;
  for (long i = 0; i < 12000; i++)
    table[i].value = i * 65537;
  for (struct Odd huge *p = table + 11999; p > table; p--)
    sum += p->value == (p - table) * 65537;
  // CHECK: 11999
  printf("%ld\n", sum);

  char huge *bytes = (char huge *)table;
  for (int i = 0; i < 4; i++)
    bytes[65534L + i] = 1 + i;
  char far *unnormalized = (char far *)bytes + 65534u;
  // CHECK: 4030201 1
  printf("%lx %d\n", read((long huge *)unnormalized), (char huge *)unnormalized == bytes + 65534L);
}
