// <dos.h>, and the clock.
#include "dos/calls.h"

#include <signal.h>
#include <time.h>

static int with_errno(const union REGS *results) {
  if (results->x.cflag)
    __system_error(results->x.ax);
  return results->x.ax;
}

int intdos(const union REGS *arguments, union REGS *results) {
  int86(0x21, arguments, results);
  return with_errno(results);
}

int intdosx(const union REGS *arguments, union REGS *results, struct SREGS *segments) {
  int86x(0x21, arguments, results, segments);
  return with_errno(results);
}

int bdos(int function, unsigned dx, unsigned al) {
  union REGS registers = {.x = {.ax = function << 8 | (al & 0xFF), .dx = dx}};
  return int86(0x21, &registers, &registers);
}

__handler getvect(int number) { return _dos_getvect(number); }
void setvect(int number, __handler handler) { _dos_setvect(number, handler); }

static union REGS ask(unsigned char function) {
  union REGS registers = {.h.ah = function};
  int86(0x21, &registers, &registers);
  return registers;
}

const int __system_clock_step = 55;

int __system_now(struct tm *now) {
  enum { GET_DATE = 0x2A, GET_TIME = 0x2C };
  union REGS date, time;
  do { // Midnight may pass between the calls.
    date = ask(GET_DATE);
    time = ask(GET_TIME);
  } while (ask(GET_DATE).x.dx != date.x.dx);
  *now = (struct tm){time.h.dh, time.h.cl, time.h.ch, date.h.dl, date.h.dh - 1, date.x.cx - 1900};
  return time.h.dl * 10;
}

// From the BIOS's count of ticks, which starts again at midnight.
unsigned long __system_milliseconds(void) {
  static unsigned long __NEAR latest, __NEAR earlier_days;
  const volatile unsigned long __far *const count = MK_FP(0x40, 0x6C);
  unsigned long ticks;
  do // A tick may come between the two words.
    ticks = *count;
  while (ticks != *count);
  if (ticks < latest)
    earlier_days += 86400000;
  latest = ticks;
  return earlier_days + ticks * 55 - ticks * 153 / 2048; // A tick is 54.9254 ms.
}

static void __interrupt __far on_break(void) { raise(SIGINT); }

// DOS puts the old vector back when the program ends.
void __system_catch_break(void) { _dos_setvect(0x23, on_break); }
