// An index that is only computed once it is no longer negative may still start below zero.
// RUN: %cc --target=m68k-tos -mshort -emit-ir %s -o - | %opt --target=m68k-tos -mshort %level --legalize --run | FileCheck %s
int putchar(int);

__attribute__((noinline)) void show(const char *text) {
  for (int n = 0; n < 27; ++n)
    if (n)
      putchar(text[n - 1]);
}

// CHECK: abcdefghijklmnopqrstuvwxyz
int main(void) { show("abcdefghijklmnopqrstuvwxyz"); }
