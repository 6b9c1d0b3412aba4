// Each mistake in a directive or a macro's use gets one message, and the rest is still read.
// RUN: not %cc -E %s 2>&1 | FileCheck %s --implicit-check-not='{{: (error|warning):}}'

#frobnicate
// CHECK: :[[@LINE-1]]:2: error: '#frobnicate' is not a preprocessing directive
#define 3
// CHECK: :[[@LINE-1]]:9: error: '#define' needs the name of a macro
#define f(a, a)
// CHECK: :[[@LINE-1]]:14: error: the macro has two parameters named 'a'
#define f(a b)
// CHECK: :[[@LINE-1]]:13: error: expected ')' after the macro's parameters
#define f(a) #b
// CHECK: :[[@LINE-1]]:15: error: '#' must be followed by a parameter
#define f(a) a ##
// CHECK: :[[@LINE-1]]:16: error: '##' needs a token on each side
#define f(...) __VA_OPT__(a
// CHECK: :[[@LINE-1]]:27: error: expected ')' to end '__VA_OPT__'
#define join(a, b) a ## b
#define join(a,b)   a  ##  b /* The same. */
join(1)
// CHECK: :[[@LINE-1]]:1: error: the macro 'join' takes 2 arguments, but is given 1
join(/, /)
// CHECK: :[[@LINE-1]]:1: error: pasting '/' and '/' does not give one token
#define join 1
// CHECK: :[[@LINE-1]]:9: warning: 'join' is redefined
#if (1 +) * (
// CHECK: :[[@LINE-1]]:9: error: expected an integer in the condition, not ')'
#elif 1 / 0
// CHECK: :[[@LINE-1]]:9: error: the condition divides by zero
#elif 08
// CHECK: :[[@LINE-1]]:7: error: '8' is not an octal digit
#elif 1 2
// CHECK: :[[@LINE-1]]:9: error: expected an operator before '2'
#elif
// CHECK: :[[@LINE-1]]:2: error: the condition ends where a value should come
#else junk
// CHECK: :[[@LINE-1]]:7: warning: the text after '#else' is ignored
#else
// CHECK: :[[@LINE-1]]:2: error: '#else' comes after '#else'
#endif
#endif
// CHECK: :[[@LINE-1]]:2: error: '#endif' has no '#if' before it
#line x
// CHECK: :[[@LINE-1]]:2: error: '#line' needs a decimal line number
#error don't
// CHECK: :[[@LINE-1]]:2: error: #error don't
#warning careful
// CHECK: :[[@LINE-1]]:2: warning: #warning careful
