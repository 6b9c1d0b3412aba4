// A loop that only an outside write could end reloads its condition.
// RUN: %cc  -emit-ir %s -o - | %opt  --passes=promote,protect | FileCheck %s
static int flag, count, *pointer;
static struct { int done, spins; } state;

// CHECK-LABEL: @_spin(
// CHECK: load volatile {{.*}}@_flag
void spin(void) { while (!flag) count++; }
// CHECK-LABEL: @_same_struct(
// CHECK: load volatile
void same_struct(void) { while (!state.done) state.spins++; }
// CHECK-LABEL: @_count_events(
// CHECK: load volatile {{.*}}@_flag
void count_events(void) { for (int n = 0; n < 10;) if (flag) { flag = 0; n++; } }
// CHECK-LABEL: @_ready(
// CHECK: load volatile
static int ready(void) { return *pointer; }
void poll(void) { while (!ready()) {} }

// CHECK-LABEL: @_counted(
// CHECK-NOT: volatile
// CHECK: }
void counted(int *p) { for (int i = 0; i < count; i++) if (flag) p[i] = 0; }
// CHECK-LABEL: @_search(
// CHECK-NOT: volatile
// CHECK: }
int search(int *p, int low, int high) {
  while (low < high) { int middle = (low + high) / 2; if (p[middle] < count) low = middle + 1; else high = middle; }
  return low;
}
