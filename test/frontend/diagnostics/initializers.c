// Initializers that break a constraint are errors.
// RUN: not %cc -std=c23 -emit-ir %s -o %t.ir 2>&1 | FileCheck %s --implicit-check-not=error: --implicit-check-not=warning:

int f(void), variable;
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: the initializer of a static object must be a constant
int a = f();
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: index 2 is outside 'int [2]'
int b[2] = {[2] = 1};
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: there are more initializers than 'int [2]' has room for
int c[2] = {1, 2, 3, 4};
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: an array needs a list in braces
int d[2] = 1;
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: this string has 3 characters, too many for 'char [2]'
char e[2] = "abc";
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: 'struct <unnamed>' has no member named 'y'
struct { int x; } g = {.y = 1};
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: 'struct <unnamed>' is not an array
struct { int x; } h = {[0] = 1};
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: 'unsigned int' cannot hold this value exactly
constexpr unsigned i = -1;
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: the initializer of a 'constexpr' object must be a number or a null pointer
constexpr int *j = &variable;
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: a 'constexpr' object needs an initializer
constexpr int k;
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: a type can be inferred only for a plain name with an initializer
auto l;
void m(int n) {
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: the initializer of a static object must be a constant
  static int *o = &n;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: an object of variable size can be initialized only with '{}'
  int p[n] = {1};
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: only a static object can initialize its flexible array member
  struct { int x, y[]; } q = {1, {2}};
}
