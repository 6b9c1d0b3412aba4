// A value is computed only on the path that uses it, but never inside a loop.
// RUN: %cc  -emit-ir %s -o - | %opt  --passes=promote,clean,sink | FileCheck %s
void use(int);
// CHECK-LABEL: @_branch(
// CHECK: branch
// CHECK: mul
void branch(int x, int c) { int y = x * x; if (c) use(y); }

// CHECK-LABEL: @_loop(
// CHECK: mul
// CHECK: phi
void loop(int x, int n) { int y = x * x; while (n--) if (n == 3) use(y); }
