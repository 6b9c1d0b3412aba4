// What code compiled with -fstack-check relies on.
#include "internal/system.h"

#include <osbind.h>

extern char stack_bottom[] __asm__("__stack_bottom");

// The slack is for routines that do not check.
char *__stack_limit = stack_bottom + 512;

[[noreturn]] void __stack_overflow(void) {
  static const char message[] = "Stack overflow; link with a larger -mstack-size\r\n";
  Fwrite(2, sizeof message - 1, message);
  __system_exit(3);
}
