// Whatever a handler can reach is volatile, and no other static variable.
// RUN: %cc  -emit-ir %s -o - | %opt  --passes=promote,protect | FileCheck %s
static int ticks, indirect, buffer[4], *cursor, unrelated;
static void helper(void) { indirect++; }
void interrupt handler(void) { ticks++; helper(); *cursor = 1; }

// CHECK-LABEL: @_reached(
// CHECK-COUNT-3: load volatile
int reached(void) { return ticks + indirect + buffer[1]; }
// CHECK-LABEL: @_not_reached(
// CHECK-NOT: volatile
// CHECK: }
int not_reached(void) { return unrelated; }
void install(void) { cursor = buffer; }
