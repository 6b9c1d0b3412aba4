// What is inlined depends on the level, and on how often the call runs.
// RUN: %cc -emit-ir %s -o %t.ir
// RUN: %opt -O2 --passes=scalars,inline %t.ir | FileCheck %s --check-prefixes=CHECK,SPEED
// RUN: %opt -Os --passes=scalars,inline %t.ir | FileCheck %s --check-prefixes=CHECK,SIZE
void use(), fill(char *);
int tiny(int x) { return x + 1; }
int middling(int x) { return (x * 3 ^ x >> 2) + (x < 7 ? x | 9 : x / 5); }
static void once(int x) { use(x); use(x); use(x); use(x); }
static void buffered(void) { char buffer[2000]; fill(buffer); }

// CHECK-LABEL: @_caller(
// CHECK-NOT: {{@_tiny|@_once}}
// SPEED-NOT: @_middling
// SIZE: call @_middling
// A large frame would last as long as the caller.
// CHECK: call @_buffered
void caller(int n) {
  once(tiny(n));
  while (n--)
    use(middling(n));
  buffered();
}
