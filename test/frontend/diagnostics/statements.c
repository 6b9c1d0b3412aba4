// Misplaced labels and jumps are errors.
// RUN: not %cc -emit-ir %s -o %t.ir 2>&1 | FileCheck %s --implicit-check-not=error: --implicit-check-not=warning:

void f(int n, double d) {
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: 'break' must be inside a loop or a switch
  break;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: 'case' must be inside a switch
  case 1:;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: 'switch' needs an integer, not 'double'
  switch (d) {}
  switch (n) {
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: the value of a case must be a constant
  case n:
    // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: 'continue' must be inside a loop
    continue;
  default:
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: this switch has two defaults
  default:;
  }
  switch (n) {
  case 1 ... 3:
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: there are two cases for 2
  case 2:;
  }
twice:
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: there are two labels named 'twice'
twice:;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: there is no label 'nowhere' in this function
  goto nowhere;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: this jumps into the scope of 'array', which has a variable size
  goto past;
  int array[n];
past:;
  n = ({ inner: 1; });
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: this jumps into a statement expression
  goto inner;
}
