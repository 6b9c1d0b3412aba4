// Runs a handler after every instruction, as a hardware interrupt might, by way of the processor's trap flag.
#include <dos.h>

// pushf; pop ax; and ah, 0FEh; or ah, N; push ax; popf; retf
static const unsigned char trapOn[] = {0x9C, 0x58, 0x80, 0xE4, 0xFE, 0x80, 0xCC, 1, 0x50, 0x9D, 0xCB};
static const unsigned char trapOff[] = {0x9C, 0x58, 0x80, 0xE4, 0xFE, 0x80, 0xCC, 0, 0x50, 0x9D, 0xCB};

static void startTracing(void(interrupt far *handler)()) {
  setvect(1, handler);
  ((void(far *)(void))(const void far *)trapOn)();
}

static void stopTracing(void) { ((void(far *)(void))(const void far *)trapOff)(); }
