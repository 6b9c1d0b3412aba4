// A value is computed or loaded once, unless something may have changed it.
// RUN: %cc  -emit-ir %s -o - | %opt  --passes=promote,simplify,effects,number-values,simplify | FileCheck %s
int a, b;
void unknown(void);

// CHECK-LABEL: @_repeated(
// CHECK: mul
// CHECK-NOT: mul
int repeated(int x, int y) { a = x * y; return x ? y * x : 0; }

// CHECK-LABEL: @_on_both_paths(
// CHECK: phi {{1, 2|2, 1}}
// CHECK-NOT: load
int on_both_paths(int c) { if (c) a = 1; else a = 2; b = 3; return a; }

// CHECK-LABEL: @_other_field(
// CHECK: return i16 1
struct pair { int x, y; };
int other_field(struct pair *p) { p->x = 1; p->y = 2; return p->x; }

// CHECK-LABEL: @_through_pointer(
// CHECK: load
int through_pointer(int *p) { a = 1; *p = 2; return a; }

// CHECK-LABEL: @_after_call(
// CHECK: load
int after_call(void) { a = 1; unknown(); return a; }

// CHECK-LABEL: @_after_known_call(
// CHECK: return i16 1
void set_b(void);
int after_known_call(void) { a = 1; set_b(); return a; }
void set_b(void) { b = 2; }

// Each trip has another address.
// CHECK-LABEL: @_previous(
// CHECK: load
int previous(int *p, int n) { int s = 0; while (n--) { s += p[0]; p[0] = 5; p += n; } return s; }
