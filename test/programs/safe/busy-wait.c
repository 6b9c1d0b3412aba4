// A loop that only an outside write could end reloads its condition, with no `volatile` in sight.
// RUN: %build -I %S/../Inputs %s && %run --max-cycles=50000000 %exe
#include "trace.h"

int ready;
static long ticks;
static struct {
  char keys[4];
} keyboard;

static void interrupt tick(void) {
  ticks++;
  ready = ticks > 50;
  keyboard.keys[2] = ticks > 300;
  *(int far *)0x004000F0L = ticks > 400;
}

void await(const char *key) {
  while (!*key)
    ;
}

int main(void) {
  unsigned spins = 0;
  *(int far *)0x004000F0L = 0;
  startTracing(tick);
  while (!ready)
    ;
  while (ticks < 200)
    spins++;
  await(&keyboard.keys[2]);
  do {
  } while (*(int far *)0x004000F0L == 0);
  stopTracing();
  return spins == 0;
}
