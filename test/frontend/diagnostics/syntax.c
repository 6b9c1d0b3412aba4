// Each syntax error gives one message, and parsing goes on.
// RUN: not %cc -emit-ir %s -o %t.ir 2>&1 | FileCheck %s --implicit-check-not=error: --implicit-check-not=warning:

// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: expected ';'
int a = 1
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: expected an expression before ';'
int b = (2 + ;
struct s {
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: expected ';' before 'y'
  int x y;
  int z;
};
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: 'size_t' is not the name of a type
size_t c;
size_t d;
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: expected '}' before '2'
int e[2] = {1 2};
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: expected a declaration before '}'
}
int f(struct s *p) {
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: expected an expression before ')'
  if (p->z +) {
    return 1;
  } else {
    return 2;
  }
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: stray '@' in the program
  p->z = 3 @ 4;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: expected an expression before ';'
  for (a = 0; a < ; ++a)
    p->z = 1;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: this quote is never closed
  a = "unclosed;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: '1.5e' is not a valid floating constant
  a = 1.5e;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: a function cannot be defined inside another
  int nested(void) { return 1; }
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: Segue does not have inline assembly
  asm mov ax, 1;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: 'missing' is not declared
  return missing + missing;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: 'FILE' is not the name of a type
  FILE *file = 0;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: 'word' is not the name of a type
  return *(word *)file;
}
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: Segue does not have '_Atomic'
_Atomic int g;
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: 'int' starts a second type; is a ';' missing before it?
struct t { int x; } int h;
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: expected '}', but the file ends here
int i(void) {
