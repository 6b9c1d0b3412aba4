// longjmp and raise reach their targets, and a failed assertion says where it is and aborts.
// LEVELS: -O0 -O2
// RUN: %build %s && { %run %exe 2>&1 || echo status $?; } | FileCheck %s
#include <assert.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>

static jmp_buf back;

static void descend(int depth, int value) {
  if (!depth)
    longjmp(back, value);
  if (depth > 0)
    descend(depth - 1, value);
}

static void handle(int number) { printf("signal %d\n", number); }

int main(void) {
  volatile int visits = 0;
  switch (setjmp(back)) {
  case 0: ++visits, descend(5, 7);
  case 7: ++visits, descend(3, 0);
  case 1: printf("visits %d\n", visits); // CHECK: visits 2
  }
  signal(SIGTERM, handle);
  signal(SIGABRT, handle);
  signal(SIGINT, SIG_IGN);
  raise(SIGINT);
  raise(SIGTERM); // CHECK-NEXT: signal 15
  assert(visits == 3);
  // CHECK: jumps.c:[[@LINE-1]]: main: assertion failed: visits == 3
  // CHECK: signal 6
  // CHECK: status 3
}
