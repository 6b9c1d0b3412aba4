// The clock, and what TOS lacks.
#include "internal/system.h"

#include <osbind.h>
#include <time.h>

const int __system_clock_step = 2000;

int __system_now(struct tm *now) {
  unsigned short date, time;
  do { // Midnight may pass between the calls.
    date = Tgetdate();
    time = Tgettime();
  } while ((unsigned short)Tgetdate() != date);
  *now = (struct tm){(time & 31) * 2, time >> 5 & 63, time >> 11, date & 31, (date >> 5 & 15) - 1, (date >> 9) + 80};
  return 0;
}

static unsigned long ticks;
static void read_200_hertz_timer(void) { ticks = *(volatile unsigned long *)0x4BA; }

unsigned long __system_milliseconds(void) {
  Supexec(read_200_hertz_timer);
  return ticks * 5;
}

// GEMDOS ends a program at Ctrl-C without asking it.
void __system_catch_break(void) {}

// TOS has no command interpreter.
int system(const char *command) { return command ? fail(ENOSYS) : 0; }
