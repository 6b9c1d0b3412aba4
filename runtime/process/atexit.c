#include "internal/system.h"

typedef struct {
  size_t count;
  void (*functions[32])(void);
} Handlers;

static Handlers at_normal_exit, at_quick;

static int add(Handlers *handlers, void (*function)(void)) {
  if (handlers->count == COUNT(handlers->functions))
    return -1;
  handlers->functions[handlers->count++] = function;
  return 0;
}

static void call(Handlers *handlers) {
  while (handlers->count)
    handlers->functions[--handlers->count]();
}

static void call_exit_handlers(void) { call(&at_normal_exit); }

int atexit(void (*function)(void)) {
  __call_exit_handlers = call_exit_handlers;
  return add(&at_normal_exit, function);
}

int at_quick_exit(void (*function)(void)) { return add(&at_quick, function); }

void quick_exit(int status) {
  call(&at_quick);
  __system_exit(status);
}

void call_once(once_flag *flag, void (*function)(void)) {
  if (!*flag) {
    *flag = true;
    function();
  }
}
