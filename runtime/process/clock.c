// In a file of its own, so that only programs that use it pay for starting it.
#include "internal/system.h"

#include <time.h>

static unsigned long start;

void __start_clock(void) { start = __system_milliseconds(); }

clock_t clock(void) { return __system_milliseconds() - start; }
