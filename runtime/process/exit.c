#include "internal/system.h"

void (*__NEAR __call_exit_handlers)(void);
int(REGISTERS *__NEAR __flush_streams)(void);

void exit(int status) {
  if (__call_exit_handlers)
    __call_exit_handlers();
  if (__flush_streams)
    __flush_streams();
  __system_exit(status);
}

void _Exit(int status) { __system_exit(status); }
void _exit(int status) { __system_exit(status); }
