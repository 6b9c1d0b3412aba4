// `system`, through the command interpreter.
#include "dos/calls.h"

#include <stdio.h>

int system(const char *command) {
  const char *interpreter = getenv("COMSPEC");
  if (!command)
    return interpreter && __system_attributes(interpreter) >= 0;
  if (!interpreter)
    return fail(ENOENT);

  char tail[128] = "? /C ";
  const size_t size = strlen(tail) + strlen(command);
  if (size >= sizeof tail)
    return fail(E2BIG);
  strcat(tail, command);
  tail[0] = size - 1;
  tail[size] = '\r';

  fflush(nullptr);
  const struct {
    unsigned environment;
    const void __far *tail, __far *first_file, __far *second_file;
  } parameters = {0, tail, MK_FP(_psp, 0x5C), MK_FP(_psp, 0x6C)};
  union REGS registers = {.x = {.ax = 0x4B00, .bx = FP_OFF(&parameters), .dx = FP_OFF(interpreter)}};
  intdosx(&registers, &registers, &(struct SREGS){.es = FP_SEG(&parameters), .ds = FP_SEG(interpreter)});
  return registers.x.cflag ? -1 : bdos(0x4D, 0, 0) & 0xFF;
}
