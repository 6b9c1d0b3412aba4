// A loop that waits for a handler in another file ends, although nothing here says that the flag can change.
// MODELS: small large
// RUN: %build %s %S/Inputs/ticker.c && %run --timer=20000 %exe | FileCheck %s
#include <stdio.h>

extern int flag;
void start(void), stop(void);
static int raised(void) { return flag; }

int main(void) {
  int events = 0;
  start();
  while (!raised()) {
  }
  while (events < 3)
    if (flag) {
      flag = 0;
      events++;
    }
  stop();
  // CHECK: 3 events
  printf("%d events\n", events);
}
