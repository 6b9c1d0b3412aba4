/* For programs that check themselves: each failed claim prints its line, and `main` returns how many there were. */
int printf(const char *, ...);
static int failures;
static void check(int holds, int line) {
  if (!holds) {
    printf("line %d failed\n", line);
    ++failures;
  }
}
#define CHECK(...) check(!!(__VA_ARGS__), __LINE__)
#define HAS_TYPE(value, type) _Static_assert(_Generic((value), type: 1, default: 0), #value " is not " #type)
