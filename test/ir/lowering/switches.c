// A dense switch keeps its table, and a sparse one becomes comparisons.
// RUN: %cc -emit-ir %s -o %t.ir
// RUN: %opt -O2 --legalize %t.ir | FileCheck %s
// RUN: %opt -O2 --legalize --run %t.ir | FileCheck %s --check-prefix=RESULT
int printf(const char *, ...);
#define KEEP __attribute__((noinline))

// CHECK-LABEL: @_dense(
// CHECK: switch {{%[0-9]+}}, i16 0, i16 1,
KEEP int dense(long x) {
  switch (x) {
  case -2: return 5;
  case -1: return 3;
  case 0: return 9;
  case 1: return 4;
  case 3: return 7;
  case 4: return 1;
  case 100000: return 8;
  }
  return 0;
}

// CHECK-LABEL: @_sparse(
// CHECK-NOT: switch
// CHECK-LABEL: @_main(
KEEP int sparse(unsigned x) {
  switch (x) {
  case 0: return 1;
  case 100: case 101: case 102: return 2;
  case 1000: return 3;
  case 20000: return 4;
  case 40000: return 5;
  case 65535: return 6;
  }
  return 0;
}

// RESULT: 053940710 08 1022203456
int main(void) {
  static const unsigned probes[] = {0, 99, 100, 101, 102, 103, 1000, 20000, 40000, 65535};
  for (int i = -3; i < 6; i++)
    printf("%d", dense(i));
  printf(" %d%d ", dense(65536), dense(100000));
  for (int i = 0; i < 10; i++)
    printf("%d", sparse(probes[i]));
  return !printf("\n");
}
