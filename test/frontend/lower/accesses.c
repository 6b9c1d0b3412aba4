// Accesses carry what the optimizer may assume of them, and no more.
// RUN: %cc -emit-ir %s -o - | FileCheck %s

union either { int i; float f; };

// CHECK-LABEL: @_classes(
// CHECK: store class [[INT:[0-9]+]] {{.*}} i16 1
// CHECK: store class [[INT]] {{.*}} i16 2
// CHECK: store {{%[0-9]+}}, i16 3
// CHECK: store {{%[0-9]+}}, i16 4
// CHECK: store {{%[0-9]+}}, i8 5
void classes(int *i, unsigned short *s, union either *u, long *l, char *c) {
  *i = 1;
  *s = 2;
  u->i = 3;
  ((int *)l)[1] = 4;
  *c = 5;
}

// CHECK-LABEL: @_hardware(
// CHECK: load volatile
// CHECK: store {{(volatile )?}}device
void hardware(volatile char *status, char far *screen) { *screen = *status; }

// CHECK-LABEL: @_overflow(
// CHECK: add nsw
// CHECK-NOT: nsw
int overflow(int a, unsigned b) { return (a + 1) * b << 1; }

// CHECK-LABEL: @_trusting(
// CHECK-NOT: {{nsw|class}}
// CHECK: return
__attribute__((optimize("no-strict-aliasing", "-fwrapv"))) void trusting(int *p) { ++*p; }

int setjmp(void *);
// CHECK: @_jumps({{.*}} resumable
int jumps(void *buffer) { return setjmp(buffer); }
