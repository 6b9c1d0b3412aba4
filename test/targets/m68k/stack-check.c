// With -fstack-check, a frame larger than all the memory below it stops the program with a message.
// RUN: %cc --target=m68k-tos %level -fstack-check %s -o %t.tos && not %run %t.tos 2>&1 | FileCheck %s
// CHECK: Stack overflow
int main(void) {
  volatile char bytes[1000000];
  bytes[0] = 1;
  return bytes[0] - 1;
}
