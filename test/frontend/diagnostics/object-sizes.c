// An object that is too large for its space is an error that names the cure.
// RUN: not %cc -emit-ir %s -o %t.ir 2>&1 | FileCheck %s --implicit-check-not=error: --implicit-check-not=warning:

// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: 'char huge [2000000]' is too large: no object can have more than 1048576 bytes
char huge beyond[2000000];
void f(void) {
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: 'local' needs 80000 bytes, but can have at most 65536
  long local[20000];
  // CHECK: note: declare it 'static huge'
}
char huge fine[100000];
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: 'table' needs 80000 bytes, but can have at most 65536
int far table[40000];
// CHECK: note: declare it 'huge'
