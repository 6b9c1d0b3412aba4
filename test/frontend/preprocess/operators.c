// `#` quotes an argument as it was written, and `##` joins tokens, even empty ones.
// RUN: %cc -E -P %s | FileCheck %s --match-full-lines 

#define quote(x) #x
#define expand(x) quote(x)
#define join(a, b) a##b
#define three(a, b, c) a##b##c
#define one 1
#define nothing
quote(one) expand(one) quote() quote(  a   +/**/b
c)
// CHECK: "one" "1" "" "a + b c"
quote("a\n" '"' \n) expand(a nothing+b) expand(-one-)
// CHECK-NEXT: "\"a\\n\" '\"' \n" "a +b" "-1-"
join(o, ne) join(one, one) join(<<, =) join(1e, +) join(L, 'x')
// CHECK-NEXT: 1 oneone <<= 1e+ L'x'
[three(a,,c)] [three(,,c)] [three(a,,)] [three(,,)] join(x y, z w)
// CHECK-NEXT: [ac] [c] [a] [] x yz w
#define hashes # ## #
expand(a hashes b)
// CHECK-NEXT: "a ## b"
#define minus -
-minus minus= one one
// CHECK-NEXT: - - - = 1 1
