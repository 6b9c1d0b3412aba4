// What old compilers accepted gets only a warning.
// RUN: %cc -funsigned-char -emit-ir %s -o %t.ir 2>&1 | FileCheck %s --implicit-check-not=error: --implicit-check-not=warning:

extern int defined = 1;
int changed(void);
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: 'changed' is declared both with and without 'static'
static int changed(void) { return 0; }
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: 'struct later' is first named in a list of parameters
void takes(struct later *);
struct later { int x; };
void takes(struct later *p) {}
extern char *text;
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: 'text' is declared as 'unsigned char *', but was 'char *'
unsigned char *text;
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: a list of parameters should not end with a comma
int comma(int a,);
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: there are more initializers than 'int [1]' has room for
int extra[1] = {1, 2};
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: no type is given
untyped() {
  int *p = 0;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: initialization converts 'int *' to the incompatible 'long *'
  long *q = p;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: initialization converts 'int *' to 'int' without a cast
  int n = p;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: comparison mixes 'int *' and 'int' without a cast
  if (p == 5)
    // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: 'early' is called without a declaration
    early();
  early();
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: 'untyped' should return a value
  return;
last:
}
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: 'early' is declared as 'void ()', but was 'int ()'
void early() {}
