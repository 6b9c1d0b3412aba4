// Expressions that break a constraint are errors, and what contains them is not.
// RUN: not %cc -emit-ir %s -o %t.ir 2>&1 | FileCheck %s --implicit-check-not=error: --implicit-check-not=warning:

struct s { int m, bits : 2; } s, *p;
struct opaque *q;
typedef int type;
const int fixed;
int array[2], two(int, int);

void f(int i, double d) {
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: '+' cannot be applied to 'struct s' and 'int'
  i = (s + 1) * 2 + 3;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: '%' cannot be applied to 'double' and 'int'
  i = d % 2;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: '~' cannot be applied to 'double'
  i = ~d;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: '*' needs a pointer, not 'int'
  i = *i;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: 'int' is not an array or a pointer to objects
  i = i[0];
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: an index must be an integer, not 'double'
  i = array[d];
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: 'struct s' has no member named 'absent'
  i = s.absent;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: 'struct s' is not a pointer; use '.' in place of '->'
  i = s->m;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: 'struct s *' is a pointer; use '->' in place of '.'
  i = p.m;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: 'struct opaque' is incomplete, so its members are not known
  i = q->m;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: cannot step over 'struct opaque'
  q += 1;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: 'struct opaque' is incomplete, so its size is not known
  i = sizeof *q;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: a bit-field has no size in bytes
  i = sizeof s.bits;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: a bit-field has no address
  i = *&s.bits;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: '&' needs an object or a function, not a value
  i = *&(i + 0);
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: cannot assign to a value that is not an object
  i + 1 = 2;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: cannot assign to an array
  array = 0;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: cannot assign to 'fixed', because it is 'const'
  ++fixed;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: assignment cannot convert 'struct s' to 'int'
  i = s;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: cannot cast 'struct s *' to 'double'
  d = (double)p;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: a condition must be a number or a pointer, not 'struct s'
  i = s ? 1 : 2;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: the branches of '?:' have the mismatched types 'struct s' and 'int'
  i = i ? s : 2;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: 'two' takes 2 arguments, but is given 1
  i = two(1);
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: argument 2 of 'two' cannot convert 'struct s' to 'int'
  i = two(1, s);
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: 'int' is not a function
  i = i();
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: 'type' is a type, but a value is needed here
  i = type;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: '_Generic' has no association for 'double'
  i = _Generic(d, int: 1);
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: this association repeats an earlier one
  i = _Generic(i, int: 1, signed: 2);
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: '__builtin_frobnicate' is not a builtin that Segue has
  i = __builtin_frobnicate();
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: 'va_start' needs a function whose parameters end with '...'
  __builtin_va_start(p, d);
}
