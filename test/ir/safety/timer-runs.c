// Old code that waits for the BIOS or for its own handler works without `volatile`.
// MODELS: small large
// RUN: %build %s && %run --timer=20000 %exe | FileCheck %s
#include <dos.h>
#include <stdio.h>

static unsigned ticks, spins;
static char pulses[4], *cursor;
static long far *clock_address = (long far *)0x0040006CL;

static void interrupt tick(void) {
  ticks++;
  *cursor = 1;
}
static long now(void) { return *clock_address; }
static int pulsed(const char *place) { return *place; }

int main(void) {
  void interrupt (*old)() = getvect(0x1C);
  long start = now(), tries;
  while (now() - start < 2)
    spins++;

  cursor = &pulses[2];
  setvect(0x1C, tick);
  ticks = 0;
  for (tries = 0; tries < 1000000 && ticks < 3; tries++) {
  }
  pulses[2] = 0;
  while (!pulsed(&pulses[2])) {
  }
  setvect(0x1C, old);
  // CHECK: woken
  puts(tries < 1000000 ? "woken" : "timed out");
}
