// Small loops are flattened, unrolled and unswitched, but a delay is left as it is.
// RUN: %cc -emit-ir %s -o %t.ir
// RUN: %opt -O2 %t.ir | FileCheck %s
// RUN: %opt -O2 --run %t.ir | FileCheck %s --check-prefix=RESULT
int printf(const char *, ...);
#define KEEP __attribute__((noinline))

// CHECK-LABEL: @_four(
// CHECK-NOT: phi
// CHECK-LABEL: @_many(
KEEP int four(const int *p) {
  int total = 0;
  for (int i = 0; i < 4; i++)
    total += p[i];
  return total;
}

// CHECK-COUNT-5: load
KEEP int many(const int *p, int n) {
  int total = 0;
  for (int i = 0; i < n; i++)
    total += p[i];
  return total;
}

// CHECK-LABEL: @_either(
// CHECK: cmp {{eq|ne}} %1, i16 0
// CHECK: phi
KEEP void either(int *p, int negates) {
  for (; *p; p++)
    if (negates)
      *p = -*p;
    else
      p[8] = *p;
}

// CHECK-LABEL: @_delay(
// CHECK: phi {{.*}}1000
KEEP void delay(void) {
  for (int i = 0; i < 1000; i++)
    ;
}

// RESULT: 10 0 1 3 6 10 15 21 28 -7 -7
int main(void) {
  int values[16] = {1, 2, 3, 4, 5, 6, 7};
  printf("%d", four(values));
  for (int n = 0; n < 8; n++)
    printf(" %d", many(values, n));
  either(values, 1);
  either(values, 0);
  return !printf(" %d %d\n", values[6], values[14]);
}
