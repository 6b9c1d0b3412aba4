/* This header has no guard: each inclusion obeys NDEBUG anew. */
#include <bits/base.h>

#undef assert
#ifdef __USE_C23
#define __STDC_VERSION_ASSERT_H__ 202311L
#ifdef NDEBUG
#define assert(...) ((void)0)
#else
#define assert(...) ((__VA_ARGS__) ? (void)0 : __assert_failed(#__VA_ARGS__, __FILE__, __LINE__, __func__))
#endif
#elif defined NDEBUG
#define assert(condition) ((void)0)
#else
#define assert(condition) ((condition) ? (void)0 : __assert_failed(#condition, __FILE__, __LINE__, __func__))
#endif

#if __STDC_VERSION__ >= 201112L && !defined __USE_C23
#define static_assert _Static_assert
#endif

__NORETURN void __assert_failed(const char *, const char *, long, const char *);
