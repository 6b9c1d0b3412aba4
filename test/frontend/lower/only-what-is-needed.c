// Dead code, unused static and inline functions, and unused declarations leave no IR.
// RUN: %cc -emit-ir %s -o - | FileCheck %s --implicit-check-not=unwanted

void unwanted_call(void), unwanted_prototype(void);
static void unwanted_helper(void) { unwanted_call(); }
static int unwanted_data[100];
inline void unwanted_inline(void) {}

// CHECK-LABEL: @_f(
// CHECK-NEXT: b0:
// CHECK-NEXT: return i16 7
int f(void) {
  if (sizeof(int) > 2)
    unwanted_helper();
  do {
    return 1 + 2 * 3;
  } while (0);
  return unwanted_data[0];
}
