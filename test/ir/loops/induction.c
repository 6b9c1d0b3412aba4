// Loops step pointers in place of multiplying, and count to zero.
// RUN: %cc -emit-ir %s -o %t.ir
// RUN: %opt -O1 %t.ir | FileCheck %s
// RUN: %opt -O1 --run %t.ir | FileCheck %s --check-prefix=RESULT
int printf(const char *, ...);
#define KEEP __attribute__((noinline))

struct Record { int key; char name[12]; } records[5] = {{1}, {2}, {3}, {4}, {5}};

// CHECK-LABEL: @_sum(
// CHECK: phi
// CHECK-NOT: {{mul|shl}}
// CHECK: cmp ne
KEEP int sum(const struct Record *r, int n) {
  int total = 0;
  for (int i = 0; i < n; i++)
    total += r[i].key;
  return total;
}

// CHECK-LABEL: @_repeat(
// CHECK: [[LEFT:%[0-9]+]]: i16 = add {{.*}}, -1
// CHECK: cmp ne [[LEFT]], i16 0
KEEP unsigned repeat(unsigned x, int n) {
  for (int i = 0; i < n; i++)
    x = x * x + 1;
  return x;
}

// A pointer that stepped this far would come round to its end too early.
KEEP unsigned search(const int *p, unsigned limit, int wanted) {
  unsigned i;
  for (i = 0; i < limit; i++)
    if (p[i] == wanted)
      break;
  return i;
}

// RESULT: 15 0 26 3
int main(void) {
  static const int values[] = {4, 5, 6, 7};
  return !printf("%d %d %u %u\n", sum(records, 5), sum(records, -1), repeat(1, 3), search(values, 32769u, 7));
}
