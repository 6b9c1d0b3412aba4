// Signals, and the ways in which a program ends badly.
#include "internal/system.h"

#include <assert.h>
#include <signal.h>

enum { ABNORMAL_STATUS = 3 };

typedef void Handler(int);
static Handler *handlers[SIGTERM + 1];

static bool is_signal(int number) {
  constexpr unsigned all = 1u << SIGINT | 1u << SIGILL | 1u << SIGABRT | 1u << SIGFPE | 1u << SIGSEGV | 1u << SIGTERM;
  return (unsigned)number <= SIGTERM && all >> number & 1;
}

Handler *signal(int number, Handler *handler) {
  if (!is_signal(number) || handler == SIG_ERR) {
    errno = EINVAL;
    return SIG_ERR;
  }
  Handler *const previous = handlers[number];
  handlers[number] = handler;
  if (number == SIGINT)
    __system_catch_break();
  return previous;
}

/// Calls the program's handler, if it has one.
static void deliver(int number) {
  Handler *const handler = handlers[number];
  if (handler != SIG_DFL && handler != SIG_IGN) {
    handlers[number] = SIG_DFL;
    handler(number);
  }
}

int raise(int number) {
  if (!is_signal(number))
    return fail(EINVAL);
  if (handlers[number] == SIG_DFL)
    __system_exit(ABNORMAL_STATUS);
  deliver(number);
  return 0;
}

static void report(const char *text) { __system_write(2, text, strlen(text)); }

void abort(void) {
  deliver(SIGABRT);
  if (__flush_streams)
    __flush_streams();
  report("Abnormal program termination\r\n");
  __system_exit(ABNORMAL_STATUS);
}

void __assert_failed(const char *condition, const char *file, long line, const char *function) {
  char number[sizeof "2147483647"] = {};
  const char *const parts[] = {file,      ":",      __digits(number + sizeof number - 1, line, 10, 0),
                               ": ",      function, ": assertion failed: ",
                               condition, "\r\n"};
  if (__flush_streams)
    __flush_streams();
  for (size_t i = 0; i < COUNT(parts); ++i)
    report(parts[i]);
  abort();
}
