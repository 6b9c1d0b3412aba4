#include <dos.h>

int flag;
static void interrupt (*old)();
static void interrupt tick(void) { flag = 1; }

void start(void) {
  old = getvect(0x1C);
  setvect(0x1C, tick);
}
void stop(void) { setvect(0x1C, old); }
