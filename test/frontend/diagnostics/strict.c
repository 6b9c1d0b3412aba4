// The strict standards refuse what only old compilers accepted, and leave DOS's keywords free.
// RUN: not %cc -std=c17 -emit-ir %s -o %t.ir 2>&1 | FileCheck %s --implicit-check-not=error: --implicit-check-not=warning:

int near, far, huge, interrupt, pascal, asm, typeof;
char __far *still;
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: no type is given
static untyped;
int f(long *p) {
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: initialization converts 'long *' to the incompatible 'int *'
  int *q = p;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: assignment converts 'int' to 'int *' without a cast
  q = 1;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: 'g' is called without a declaration
  g();
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: 'f' should return a value
  return;
}
