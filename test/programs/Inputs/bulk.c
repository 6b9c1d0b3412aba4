// About 30 KB of code in the function NAME, which no optimizer can shorten. It returns 1000 more than it is given.
#define TEN(x) x x x x x x x x x x
#define STEP sink = 0x12345678; sink = 0x23456789;

extern volatile long near sink;
extern volatile int near steps;

int NAME(int start) {
  steps = start;
  TEN(TEN(TEN(STEP steps++;)))
  return steps;
}
