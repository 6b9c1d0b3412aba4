// -pedantic names what the chosen standard does not have.
// RUN: %cc -std=gnu89 -pedantic -emit-ir %s -o %t.ir 2>&1 | FileCheck %s --implicit-check-not=error: --implicit-check-not=warning:

// CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: ISO C does not have 'long long' before C99
long long a;
__extension__ long long b;
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: ISO C does not have statement expressions
int f(void) { return ({ 1; }); }
