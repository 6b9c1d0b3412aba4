// Branches fold, and small choices become selects or single tests.
// RUN: %cc  -emit-ir %s -o - | %opt  --passes=promote,simplify,clean,simplify | FileCheck %s
void use(int);
_Noreturn void stop(void);

// CHECK-LABEL: @_larger(
// CHECK: select
int larger(int a, int b) { return a > b ? a : b; }

// CHECK-LABEL: @_inside(
// CHECK-NEXT: b0:
// CHECK-NEXT: cmp ult %0, i16 80
void inside(int x) { if (x >= 0 && x < 80) use(x); }

// CHECK-LABEL: @_one_case(
// CHECK: cmp eq %0, i16 4
void one_case(int x) { switch (x) { case 4: use(1); case 5: default:; } }

// CHECK-LABEL: @_either_bit(
// CHECK: and %0, 5
void either_bit(int x) { if (x & 1 || x & 4) use(x); }
