// From start-up code to `main`.
#include "internal/library.h"

int main(int count, char **arguments, char **environment);

OPTIONAL void __start_clock(void);
OPTIONAL char **__load_environment(void);

[[noreturn]] void __run_program(int count, char **arguments) {
  if (__start_clock)
    __start_clock();
  exit(main(count, arguments, __load_environment ? __load_environment() : arguments + count));
}
