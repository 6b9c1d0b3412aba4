// Internal variables that are never written, never read or never used disappear.
// RUN: %cc  -emit-ir %s -o - | %opt  --passes=unused-globals,promote,simplify,variables,simplify,unused-globals | FileCheck %s
// CHECK-NOT: {{@_limit|@_log|@_unused}}
// CHECK: variable near @_escapes
// CHECK-NOT: {{@_limit|@_log|@_unused}}
// CHECK: return i16 42
static int limit = 42, log, escapes = 1;
static int unused(void) { return log; }
int *address(void) { return &escapes; }
int f(void) { log = 1; return limit; }
