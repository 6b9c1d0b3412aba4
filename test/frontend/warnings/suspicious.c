// Code that is valid but probably wrong gets warnings.
// RUN: %cc -Wall -Wextra -emit-ir %s -o %t.ir 2>&1 | FileCheck %s --implicit-check-not=error: --implicit-check-not=warning:

[[deprecated]] int old(void);
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: the attribute 'sparkly' is ignored
int odd __attribute__((sparkly));
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: this '#pragma pack' is not understood
#pragma pack(3)
int *f(int i, unsigned u, unsigned char byte, const char *text, char *s) {
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: this condition is an assignment
  if (i = 1)
    // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: '==' binds tighter than '&'
    i = i & 1 == u;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: 'old' is deprecated
  if ((i = old()))
    // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: comparing 'int' with 'unsigned int' makes a negative value a large one
    i = i < u;
  i = byte < u || (i & 7) < u || !i & !u;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: division by zero
  i /= 0;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: assignment drops a qualifier in converting 'const char *' to 'char *'
  s = text;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: assignment converts 'unsigned char *' to 'char *', whose target differs in sign
  s = &byte;
  *s = 0;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: 'i' no longer exists once the function has returned
  return &i;
}
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: other files cannot see the alias 'even'
extern int even __attribute__((alias("odd")));
