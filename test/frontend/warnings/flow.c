// Reading what was never set, and returning nothing, get warnings; code that only might do so gets none.
// RUN: %cc -Wall -emit-ir %s -o %t.ir 2>&1 | FileCheck %s --implicit-check-not=error: --implicit-check-not=warning:

void use(int), set(int *);
_Noreturn void stop(void);

void uninitialized(int n) {
  int never, sum, sometimes, elsewhere, later;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: 'never' is read before it is given a value
  use(never);
  for (int i = 0; i < n; ++i) {
    // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: 'sum' is read before it is given a value
    sum += i;
    if (i)
      use(later);
    later = sometimes = i;
  }
  set(&elsewhere);
  use(sometimes + elsewhere);
}
int falls(int n) {
  if (n)
    return 1;
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: 'falls' can reach its end without returning a value
}
int cannot(int n) {
  if (n)
    stop();
  else
    for (;;) {}
}
