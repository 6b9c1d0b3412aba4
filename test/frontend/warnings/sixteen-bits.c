// The mistakes that 16-bit programmers make get warnings by default.
// RUN: %cc -ml -emit-ir %s -o %t.ir 2>&1 | FileCheck %s --implicit-check-not=error: --implicit-check-not=warning:

// CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: this overflows 'int', which has 16 bits, and gives -1536
long pixels = 320 * 200;
long fine = 320L * 200 + (1 << 15) + (0 ? 1 << 20 : 0);
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: cannot shift by 20, because 'int' has 16 bits
long bit = 1 << 20;
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: this constant does not fit in 'int', and becomes -31072
int cut = 100000;
int bits = 0xFFFF;
char near *offset;
void f(char far *p) {
  static char inDgroup[2];
  char local[2];
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: converting 'char far *' to 'char near *' loses the segment
  offset = p;
  offset = (char near *)p;
  offset = inDgroup;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: a near pointer cannot reach 'local'
  offset = (char near *)local;
}
