// The calendar functions agree with the host's in UTC, past 2038 too.
// MODELS: small large
// LEVELS: -O1
// RUN: gcc -w %s -o %t.host && env TZ=UTC %t.host > %t.expected
// RUN: %build %s && %run %exe | diff --strip-trailing-cr %t.expected -
#include "Inputs/random.h"

#include <stdio.h>
#include <time.h>

int main(void) {
  char text[200];
  for (int i = 0; i < 60; ++i) {
    // Every other one is near a new year, where weeks are hard to number.
    const time_t moment = i % 2 ? 100000000 + random_bits() % 4000000000u : (i + 10) * 31556952UL + below(600) * 1000L - 300000;
    struct tm parts = *gmtime(&moment);
    strftime(text, sizeof text, "%A %B %c %C %D %F %g %G %j %r %R %u %U %V %w %W %z %%%Ey", &parts);
    printf("%s %s", text, ctime(&moment));
    parts.tm_mon -= below(20), parts.tm_mday += below(500), parts.tm_sec -= below(30000);
    printf("%lu\n", (unsigned long)mktime(&parts));
    printf("%s", asctime(&parts));
  }
  const clock_t start = clock();
  while (clock() == start) {
  }
  printf("%d %d %g\n", clock() > start, time(NULL) > 600000000, difftime(1, 3));
  printf("%d\n", (int)strftime(text, 4, "%Y", localtime(&(time_t){0})));
}
