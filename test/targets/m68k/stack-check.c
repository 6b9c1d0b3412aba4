// With -fstack-check, a frame larger than all the memory below it stops the program with a message. The stack is made
// to hold one such frame, so it takes a second.
// RUN: %cc --target=m68k-tos %level -fstack-check %s -o %t.tos && not %run %t.tos 2>&1 | FileCheck %s
// CHECK: Stack overflow
__attribute__((noinline)) int nest(int depth) {
  volatile char bytes[1000000];
  bytes[0] = 1;
  return (depth ? nest(depth - 1) : 0) * bytes[0];
}

int main(void) { return nest(1); }
