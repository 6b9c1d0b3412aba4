// Under -fstack-check, runaway recursion ends with a message and status 3.
// LEVELS: -O1
// RUN: %build -fstack-check %s && { %run %exe 2>&1 || echo status $?; } | FileCheck %s
// RUN: %cc --target=m68k-tos -fstack-check %s -o %t.tos && { %run %t.tos 2>&1 || echo status $?; } | FileCheck %s
// CHECK: Stack overflow; link with a larger -mstack-size
// CHECK-NEXT: status 3
static int descend(volatile char *above) {
  volatile char frame[300];
  frame[0] = *above;
  return frame[0] ? descend(frame) + frame[0] : 0;
}

int main(void) { return descend("x"); }
