// Globals that a handler can reach behave as `volatile`: it sees every store, and its own are seen.
// RUN: %build -I %S/../Inputs %s && %run --max-cycles=50000000 %exe | FileCheck %s
// CHECK: phases 3e, moved 1, counted 1
#include "trace.h"
#include <stdio.h>

static int phase;
static unsigned phasesSeen, steps;

static void note(void) { phasesSeen |= 1 << phase; }

static void interrupt watch(void) {
  note();
  steps++;
}

int main(void) {
  unsigned before, after, changes = 0, i;
  phase = 1;
  startTracing(watch);
  phase = 2;
  phase = 3;
  before = steps;
  phase = 4;
  after = steps;
  for (i = 0; i < 20; i++)
    changes += steps != after;
  phase = 5;
  stopTracing();
  printf("phases %x, moved %d, counted %d\n", phasesSeen, after != before, changes == 20);
  return 0;
}
