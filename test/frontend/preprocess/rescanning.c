// A macro's replacement is scanned again, but a macro never expands within itself.
// RUN: %cc -E -P %s | FileCheck %s --match-full-lines

#define self self + 1
#define ping pong
#define pong ping
self ping pong
// CHECK: self + 1 ping pong

#define same(x) x
same(same(self)) same(same)(1) same
// CHECK-NEXT: self + 1 same(1) same

#define later same
later (2) later
(3)
// CHECK-NEXT: 2 3

#define open same(
open 4)
// CHECK-NEXT: 4

#define times(a) a * again
#define again(a) times(a)
times(2)(9)
// CHECK-NEXT: 2 * 9 * again

#define nothing
#define defer(f) f nothing
#define five() 5
defer(five)() same(defer(five)())
// CHECK-NEXT: five () 5

#define second(a, b) b
#define pair (1, 2)
second((a, b), (c, d)) second(pair, pair) [second(,)]
// CHECK-NEXT: (c, d) (1, 2) []

second(1,
#ifdef pair
       kept
#else
       dropped
#endif
)
// CHECK-NEXT: kept
