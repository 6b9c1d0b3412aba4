// A store goes only if nothing can see it.
// RUN: %cc  -emit-ir %s -o - | %opt  --passes=promote,simplify,dead-stores | FileCheck %s
int g;
volatile int port;

// CHECK-LABEL: @_overwritten(
// CHECK-NOT: i16 1
// CHECK: i16 3
void overwritten(int c) { g = 1; if (c) g = 2; else g = 3; }

// CHECK-LABEL: @_unread(
// CHECK-NOT: store
// CHECK: return
void unread(int i) { int a[8]; a[i] = 1; }

// CHECK-LABEL: @_signalled(
// CHECK: @_g, i16 1
void signalled(void) { g = 1; port = 1; g = 2; }

// CHECK-LABEL: @_forever(
// CHECK: @_g, i16 1
void forever(void) { g = 1; for (;;) {} }
