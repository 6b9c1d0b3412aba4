// Names and values that serve no purpose get warnings.
// RUN: %cc -Wall -Wextra -emit-ir %s -o %t.ir 2>&1 | FileCheck %s --implicit-check-not=error: --implicit-check-not=warning:

__attribute__((warn_unused_result)) int important(void);
void f(int used, int quiet __attribute__((unused)), int measured) {
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: this value is computed but never used
  used == 1;
  (void)sizeof measured;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: the result of 'important' should not be ignored
  important();
  (void)important();
  {
    // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: variable 'never' is never used
    int never;
    // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: variable 'written' is set but never read
    int written;
    written = ({ used; });
  }
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: label 'spare' is never used
spare:;
}
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: parameter 'ignored' is never used
void g(int ignored) {}
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: function 'forgotten' is never used
static void forgotten(void) {}
static inline void offered(void) {}
