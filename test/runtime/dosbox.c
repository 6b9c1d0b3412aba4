// In DOSBox, `system` runs a command, redirected input is read as text, and the clock moves.
// MODELS: tiny huge
// LEVELS: -O1
// RUN: rm -rf %t && mkdir %t && cd %t && %build %s && cp %exe p.$(echo %exe | tail -c 4)
// RUN: printf '12\r\n34\r\n\032' > IN.TXT && printf '@p < in.txt > out.txt\r\n@exit\r\n' > go.bat
// RUN: env HOME=%t SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=dummy timeout 60 \
// RUN:   dosbox -conf %root/test/programs/dosbox/Inputs/dosbox.conf go.bat -exit
// RUN: FileCheck %s < OUT.TXT
// CHECK:      sum 46
// CHECK-NEXT: from the shell
// CHECK-NEXT: status 0, clock moves
#include <io.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int main(void) {
  int sum = 0;
  for (int n; scanf("%d", &n) == 1;)
    sum += n;
  printf("sum %d\n", feof(stdin) && !isatty(0) && !isatty(1) ? sum : -1);
  const int status = system(NULL) ? system("echo from the shell") : -2;
  const clock_t start = clock();
  while (clock() == start) {
  }
  printf("status %d, clock %s\n", status, clock() - start < 2000 ? "moves" : "jumps");
}
