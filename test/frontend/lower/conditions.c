// A condition becomes branches, with no value made of it.
// RUN: %cc -emit-ir %s -o - | FileCheck %s --implicit-check-not=zext --implicit-check-not=phi

void act(void);

// CHECK-LABEL: @_f(
// CHECK: cmp slt
// CHECK: cmp ne
// CHECK: cmp ne
// CHECK: call @_act
void f(int a, int b, char *p) {
  if (!(a < b && p) || __builtin_expect(a, 0))
    act();
}
