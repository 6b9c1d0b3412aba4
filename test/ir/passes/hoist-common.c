// What both arms begin with is done before the branch, but no load passes a store.
// RUN: %cc -emit-ir %s -o - | %opt --passes=simplify,clean,hoist-common | FileCheck %s
int g;
// CHECK-LABEL: @_shared(
// CHECK: mul
// CHECK: branch
// CHECK-NOT: mul
int shared(int c, int *p) { if (c) return *p * 7 + 1; else return *p * 7 - 2; }
// CHECK-LABEL: @_after_store(
// CHECK-NOT: load
// CHECK: branch
int after_store(int c, int *p) { if (c) { g = 1; return *p; } else return *p + 1; }
