// Under -fstack-check, a program that outgrows its stack stops with a message, and one that fits is left alone.
// LEVELS: -O0 -O2
// RUN: %build -fstack-check -mstack-size=2K %s && not %run %exe 2>&1 | FileCheck %s --check-prefix=SMALL
// SMALL: Stack overflow
// RUN: %build -fstack-check -mstack-size=20K %s && %run %exe

static int descend(int depth) {
  volatile char frame[100];
  frame[0] = 1;
  return depth ? descend(depth - 1) + frame[0] : 0;
}

int main(void) { return descend(100) != 100; }
