// Counts the primes below 100,000 with a sieve that is larger than one 64 KB segment, and asks DOS for its version.
//
//   segcc -O2 examples/primes.c -o primes.exe && segrun primes.exe
#include <alloc.h>
#include <dos.h>
#include <stdio.h>

#define LIMIT 100000L

int main(void) {
  char huge *composite = farcalloc(LIMIT, 1);
  if (!composite) {
    fputs("Not enough memory.\n", stderr);
    return 1;
  }

  unsigned count = 0;
  long largest = 0;
  for (long n = 2; n < LIMIT; n++) {
    if (composite[n])
      continue;
    count++;
    largest = n;
    for (long multiple = 2 * n; multiple < LIMIT; multiple += n)
      composite[multiple] = 1;
  }

  union REGS registers = {.h.ah = 0x30};
  intdos(&registers, &registers);
  printf("Hello from DOS %d.%d.\n", registers.h.al, registers.h.ah);
  printf("There are %u primes below %ld, and the largest is %ld.\n", count, LIMIT, largest);
  return 0;
}
