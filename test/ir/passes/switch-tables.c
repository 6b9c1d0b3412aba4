// A switch that only picks constants becomes a table of the narrowest entries, with the default in its holes.
// RUN: %cc -emit-ir %s -o - | %opt --passes=scalars,switch-tables > %t.ir
// RUN: FileCheck %s --implicit-check-not=switch < %t.ir
// RUN: %opt --run %t.ir | FileCheck %s --check-prefix=OUTPUT
int printf(const char *, ...);
// CHECK: readonly = "\FF\1C\07\1E\1F"
int pick(int n) {
  switch (n) {
  case -1: return -1;
  case 0: return 28;
  case 2: return 30;
  case 3: return 31;
  default: return 7;
  }
}
// OUTPUT: 7 -1 28 7 30 31 7
int main(void) { for (int n = -2; n < 5; n++) printf("%d ", pick(n)); }
