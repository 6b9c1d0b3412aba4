// Expressions reach their canonical forms.
// RUN: %cc  -emit-ir %s -o - | %opt  --passes=promote,simplify | FileCheck %s
// CHECK-LABEL: @_constants(
// CHECK: [[SUM:%[0-9]+]]: i16 = add {{%0, %1|%1, %0}}
// CHECK-NEXT: add [[SUM]], 4
unsigned constants(unsigned a, unsigned b) { return (a + 7) + (b - 3); }

// CHECK-LABEL: @_one_shift(
// CHECK: lshr %0, 3
// CHECK-NEXT: and {{.*}}, 30
// CHECK-NEXT: return
unsigned one_shift(unsigned x) { return (x / 16 % 16) * 2; }

// CHECK-LABEL: @_bit(
// CHECK: and %0, 32
// CHECK-NEXT: cmp ne {{.*}}, i16 0
int bit(unsigned x) { return (x >> 5 & 1) == 1; }

// CHECK-LABEL: @_narrow(
// CHECK: cmp ult %0, i16 11
int narrow(unsigned x) { return (long)x <= 10; }

// CHECK-LABEL: @_next(
// CHECK: [[ROW:%[0-9]+]]: near = ptradd %0, %
// CHECK-NEXT: ptradd [[ROW]], i16 6
int next(int *p, int i) { return p[i + 3]; }

// CHECK-LABEL: @_table(
// CHECK: return i16 300
static const int squares[] = {100, 200, 300};
int table(void) { return squares[2]; }

// CHECK-LABEL: @_single(
// CHECK: f32 = fmul
float single(float x) { return x / 4.0; }

// Signed division rounds towards zero, so it is no shift.
// CHECK-LABEL: @_signed_half(
// CHECK: sdiv
int signed_half(int x) { return x / 2; }
