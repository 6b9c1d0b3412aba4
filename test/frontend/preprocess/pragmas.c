// Pragmas that are not the preprocessor's own pass through, each on its own line.
// RUN: %cc -E -P %s | FileCheck %s --match-full-lines

#define two 2
#pragma warn two
// CHECK: #pragma warn two
#pragma pack(two)
// CHECK-NEXT: #pragma pack(2)
#define quote(x) #x
#define same(x) x
before same(_Pragma(quote(say "a\n"))) after
// CHECK-NEXT: before
// CHECK-NEXT: #pragma say "a\n"
// CHECK-NEXT: after
#pragma push_macro("two")
#undef two
two
_Pragma("pop_macro(\"two\")") two
// CHECK-NEXT: two
// CHECK-NEXT: 2
