// A program from each model runs in DOSBox: arguments, environment, files, both heaps, the real timer and the exit status.
// LEVELS: -O2
// RUN: rm -rf %t && mkdir %t && cd %t && %build %s && cp %exe tour.$(echo %exe | tail -c 4)
// RUN: printf '@set greeting=hello\r\n@tour one two > out.txt\r\n@if errorlevel 7 if not errorlevel 8 goto seven\r\n' > go.bat
// RUN: printf '@exit\r\n:seven\r\n@echo status 7 >> out.txt\r\n@exit\r\n' >> go.bat
// RUN: env HOME=%t SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=dummy timeout 60 dosbox -conf %S/Inputs/dosbox.conf go.bat -exit
// RUN: FileCheck %s < OUT.TXT
// CHECK:      3 one two hello
// CHECK-NEXT: file: 12 bytes, 123456789
// CHECK-NEXT: heaps: near 1237500
// CHECK-NEXT: timer ticked
// CHECK-NEXT: status 7
#include <alloc.h>
#include <dos.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int ticks;
static void(interrupt far *oldTimer)();

static void interrupt timer(void) {
  ticks++;
  oldTimer();
}

int main(int argc, char **argv) {
  char line[20], *small = malloc(100);
  long huge *big = farmalloc(100000), i, sum = 0;
  FILE *file = fopen("scratch.txt", "w+");
  printf("%d %s %s %s\n", argc, argv[1], argv[2], getenv("GREETING"));

  fprintf(file, "%ld!\n", 123456789L);
  i = ftell(file);
  rewind(file);
  printf("file: %ld bytes, %ld\n", i, atol(fgets(line, sizeof line, file)));
  fclose(file);

  for (i = 0; i < 25000; i += 250)
    big[i] = i;
  for (i = 0; i < 25000; i += 250)
    sum += big[i];
  printf("heaps: %s %ld\n", strcpy(small, "near"), sum);

  oldTimer = getvect(0x1C);
  setvect(0x1C, timer);
  while (ticks < 2)
    ;
  setvect(0x1C, oldTimer);
  puts("timer ticked");
  return 7;
}
