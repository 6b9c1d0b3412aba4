// Static data can pass 64 KB in the huge model, and elsewhere if it is declared far or -mfar-data moves it.
// MODELS: small compact large huge
// RUN: %build %s $(case %model in small) echo -DPLACE=far;; huge) ;; *) echo -mfar-data=1000;; esac)
// RUN: %run %exe | FileCheck %s
// CHECK: 7 0 0 9
// CHECK-NEXT: 12 text 30
#include <stdio.h>

#ifndef PLACE
#define PLACE
#endif

int PLACE first[20000] = {7};
static int PLACE second[20000];
int PLACE third[20000];
const char PLACE *PLACE words[9000] = {[8999] = "text"};
int PLACE *volatile inThird = &third[19999];

int main(int argc, char **argv) {
  static long PLACE own[10000] = {[9999] = 9};
  int i, sum = 0;
  printf("%d %d %d %ld\n", first[argc - 1], second[argc * 19999], *inThird, own[argc * 9999]);
  for (i = argc - 1; i < 20000; i += 4000) {
    first[i] = 1;
    second[i] = first[i] + 1;
    third[i] = second[i] + 1;
  }
  *inThird = 12;
  for (i = 0; i < 20000; i += 4000 * argc)
    sum += first[i] + second[i] + third[i];
  printf("%d %c%c%c%c %d\n", third[19999], words[8999][0], words[8999][1], words[8999][2], words[argc * 8999][3], sum);
  return 0;
}
