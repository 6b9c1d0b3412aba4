// `#if` computes in 64 bits by C's rules, and skips what it leaves out without reading it.
// RUN: %cc -E -P -std=c23 -Werror %s | FileCheck %s --implicit-check-not=wrong

#define two 2
#if 1 + two * 3 == 7 && -7 / 2 == -3 && -7 % 2 == -1 && (1 ? 2 : 3) == 2 && (0 ? 1 : 0 ? 2 : 3) == 3
arithmetic // CHECK: arithmetic
#endif
#if -1 > 0u && -1 < 0 && (0 ? 1u : -1) > 0 && -8 >> 1 == -4 && 1 << 40 > 65535 && 0xFFFFFFFFFFFFFFFF > 0
signs // CHECK: signs
#endif
#if (0 && 1 / 0) || (1 || 1 % 0) && (1 ? 1 : 1 / 0)
unevaluated // CHECK: unevaluated
#endif
#if 'a' == 97 && '\377' < 0 && L'\xFFFF' > 0 && 0b101 == 5 && 1'000 == 01750 && true && !false && !unknown
constants // CHECK: constants
#endif
#define has_two defined(two)
#if defined two && !defined(three) && has_two && defined __has_include
defined // CHECK: defined
#endif

#if 0
  wrong, and it's no C
  #unknown
  #if 1 / 0
  #else
  wrong
  #endif
  /*
#endif */ "/*"
#elifdef three
wrong
#elifndef three
branch // CHECK: branch
#elif 1 / 0
wrong
#else
wrong
#endif
