// A static variable stays in a register through a loop in which nothing else can see it.
// RUN: %cc -emit-ir %s -o %t.ir
// RUN: %opt -O1 %t.ir | FileCheck %s
// RUN: %opt -O1 --run %t.ir | FileCheck %s --check-prefix=RESULT
int printf(const char *, ...);
#define KEEP __attribute__((noinline))

static int total, seen;
KEEP void look(void) { seen += total; }

// CHECK-LABEL: @_alone(
// CHECK: load {{.*}}@_total
// CHECK: phi
// CHECK-NOT: store
// CHECK: branch
// CHECK: store {{.*}}@_total
KEEP void alone(const long *p, int n) {
  while (n--)
    total += (int)*p++;
}

// CHECK-LABEL: @_watched(
// CHECK: store {{.*}}@_total
// CHECK-NEXT: call @_look
KEEP void watched(int n) {
  while (n--) {
    total++;
    look();
  }
}

// RESULT: 8 15
int main(void) {
  static const long values[] = {1, 2, 3};
  alone(values, 3);
  watched(2);
  return !printf("%d %d\n", total, seen);
}
