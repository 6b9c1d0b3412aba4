// Declarations that break a constraint are errors.
// RUN: not %cc -emit-ir %s -o %t.ir 2>&1 | FileCheck %s --implicit-check-not=error: --implicit-check-not=warning:

// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: these type specifiers do not go together
long char a;
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: 'extern' is a second storage class
static extern int b;
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: only an object in a function can be 'auto' or 'register'
register int c;
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: only a pointer can be 'restrict'
int restrict d;
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: the size of an array cannot be negative, but this is -1
int e[-1];
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: the size of an array must be an integer, not 'double'
int f[1.0];
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: outside a function, the size of an array must be a constant
int g[b];
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: an array cannot hold 'void', whose size is not known
void h[2];
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: an array cannot hold functions
int i[2](void);
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: a function cannot return an array
int j(void)[2];
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: only a parameter can have 'static' or qualifiers in its brackets
int k[static 2];
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: a parameter cannot have the type 'void'
int l(void, int);
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: the only storage class that a parameter can have is 'register'
int m(static int);
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: 'x' is defined twice
int n(int x, int x);
int o;
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: 'o' is declared as 'long', but was 'int'
long o;
int p = 1;
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: 'p' is defined twice
int p = 2;
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: 'p' is defined twice
typedef int p;
int a2;
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: 'a2' is redeclared as a different kind of thing
int a2(void);
int q(int);
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: parameter 'x' has the type 'long', but the prototype says 'int'
int q(x) long x; { return 0; }
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: 'y' is not in the list of parameters
int r(x) int x, y; { return 0; }
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: 's' is not an object, so it has no initializer
int s(void) = 0;
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: an alignment must be a power of two
_Alignas(3) int t;
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: this '_BitInt' must have from 2 to 64 bits
_BitInt(65) u;
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: static assertion failed: a wide int
_Static_assert(sizeof(int) == 4, "a wide int");
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: Segue does not have the attribute 'vector_size'
typedef int v __attribute__((vector_size(8)));
void w(int size) {
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: 'x' has the incomplete type 'struct unknown'
  struct unknown x;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: 'y' is not automatic, so its size must be a constant
  static int y[size];
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: an 'extern' declaration in a block cannot have an initializer
  extern int z = 1;
}
