// Variadic macros have __VA_ARGS__, __VA_OPT__, and GNU's named arguments and dropped comma.
// RUN: %cc -E -P %s | FileCheck %s --match-full-lines

#define all(...) <__VA_ARGS__|#__VA_ARGS__>
all() all(a, (b, c))
// CHECK: <|""> <a, (b, c)|"a, (b, c)">

#define nothing
#define call(f, ...) f(0 __VA_OPT__(,) __VA_ARGS__)
call(a) call(b,) call(c, nothing) call(d, 1, 2)
// CHECK-NEXT: a(0 ) b(0 ) c(0 ) d(0 , 1, 2)

#define glue(x, ...) x##__VA_OPT__(1 (2) 3)##x #__VA_OPT__(x x)
glue(a) glue(a, 0)
// CHECK-NEXT: aa "" a1 (2) 3a "a a"

#define hollow(x, ...) __VA_OPT__(a x##x) ## b
hollow(, 1)
// CHECK-NEXT: a b

#define say(format, rest...) print(format, ##rest)
say("a") say("b", 1, 2) say("c",)
// CHECK-NEXT: print("a") print("b", 1, 2) print("c",)
