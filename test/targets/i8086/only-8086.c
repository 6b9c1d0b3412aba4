// Later instructions appear only on request. segrun stops at any that its processor lacks.
// RUN: %cc -O2 %s -o %t.exe && %run %t.exe
// RUN: %cc -O2 -march=80186 %s -o %t.exe && %run --cpu=186 %t.exe
// RUN: not %run %t.exe 2>&1 | FileCheck %s
// CHECK: 186
volatile unsigned x = 3;

__attribute__((noinline)) unsigned sum(unsigned a, unsigned b) { return a + b; }

int main(void) { return sum(x << 6, 1000) + x * 12345 != 38227; }
