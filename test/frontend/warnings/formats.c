// Arguments are checked against formats.
// RUN: %cc -Wall -emit-ir %s -o %t.ir 2>&1 | FileCheck %s --implicit-check-not=error: --implicit-check-not=warning:

#include <stdio.h>
void say(int level, const char *format, ...) __attribute__((format(printf, 2, 3)));

void f(int i, long l, float x, char *s, char far *distant) {
  printf("%-5d %lu %*.*f %s %Fs %c %zu %%\n", i, l, i, i, x, s, distant, *s, sizeof i);
  scanf("%d %ld %f %*d %9[^]x]", &i, &l, &x, s);
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: '%d' expects 'int', but this has type 'long'
  printf("%d", l);
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: '%s' expects 'char *', but this has type 'char far *'
  printf("%s", distant);
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: '%lf' expects 'double *', but this has type 'float *'
  scanf("%lf", &x);
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: '%d' has no argument
  printf("%d %d", i);
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: the format has no conversion for this argument
  printf("", i);
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: '%y' is not a known conversion
  say(1, "%y", i);
}
