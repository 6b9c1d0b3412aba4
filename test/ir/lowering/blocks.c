// A short block copy becomes loads and stores, and a long one stays.
// RUN: %cc -emit-ir %s -o %t.ir
// RUN: %opt -O2 --legalize %t.ir | FileCheck %s
// RUN: %opt -O2 --legalize --run %t.ir | FileCheck %s --check-prefix=RESULT
int printf(const char *, ...);
#define KEEP __attribute__((noinline))

struct Short { char bytes[5]; } small = {"abcd"};
struct Long { char bytes[40]; } large = {"a rather longer text"};

// CHECK-LABEL: @_copyShort(
// CHECK-NOT: memcopy
// CHECK-COUNT-3: store
KEEP void copyShort(struct Short *to, const struct Short *from) { *to = *from; }

// CHECK-LABEL: @_copyLong(
// CHECK: memcopy
KEEP void copyLong(struct Long *to, const struct Long *from) { *to = *from; }

// RESULT: abcd, a rather longer text
int main(void) {
  struct Short a;
  struct Long b;
  copyShort(&a, &small);
  copyLong(&b, &large);
  return !printf("%s, %s\n", a.bytes, b.bytes);
}
