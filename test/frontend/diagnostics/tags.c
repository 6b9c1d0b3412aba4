// Structs, unions and enums that break a constraint are errors.
// RUN: not %cc -emit-ir %s -o %t.ir 2>&1 | FileCheck %s --implicit-check-not=error: --implicit-check-not=warning:

struct a {
  int x;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: there are two members named 'x'
  union { int x; };
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: a member cannot have the incomplete type 'struct a'
  struct a self;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: a member cannot be a function
  int call(void);
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: a bit-field must have an integer type, not 'float'
  float real : 2;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: this bit-field of type 'int' must have from 1 to 16 bits, not 17
  int wide : 17;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: this bit-field of type 'int' must have from 1 to 16 bits, not 0
  int none : 0;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: a member cannot have a storage class
  static int shared;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: an array of unknown size must be the last member
  int tail[];
  int after;
};
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: 'struct a' is defined twice
struct a { int y; };
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: 'a' is already the tag of 'struct a'
union a *wrong;
int variable;
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: the value of an enumerator must be a constant
enum b { first = variable };
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: 'first' is defined twice
enum c { first };
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: the value of 'large' does not fit in 'char'
enum d : char { large = 200 };
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: an enum cannot be based on 'float'
enum e : float { real };
