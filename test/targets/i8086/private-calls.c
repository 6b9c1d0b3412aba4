// A static function takes its arguments in registers, and is called near even in the large model.
// RUN: %cc -O2 -mcmodel=large -S %s -o - | FileCheck %s --implicit-check-not=push
// RUN: %cc -O2 -mcmodel=large %s -o %t.exe && %run %t.exe
volatile int a = 5, b = 3;

// CHECK-LABEL: _difference:
// CHECK-NEXT:  sub
// CHECK-NOT:   retf
// CHECK-LABEL: _main:
__attribute__((noinline)) static int difference(int x, int y) { return x - y; }

int main(void) { return difference(a, b) - 2; }
