// Code gives the same results when an interrupt comes after every instruction.
// RUN: %build -I %S/../Inputs %s && %run --max-cycles=500000000 %exe | FileCheck %s
// CHECK: same, interrupted
#include "trace.h"
#include <stdio.h>
#include <string.h>

struct Record {
  long key;
  char name[21];
};

static struct Record far table[6];
static long noise;

static void interrupt disturb(void) {
  volatile char scratch[24];
  scratch[0] = scratch[23] = 0x55;
  noise = noise * 69069 + 1;
}

static struct Record make(long key) {
  struct Record record = {key};
  strcpy(record.name, "record number");
  record.name[20] = key % 7;
  return record;
}

static unsigned long work(long seed) {
  unsigned long sum = 0;
  int i;
  for (i = 0; i < 6; i++)
    table[i] = make(seed * (i + 3) / 5);
  for (i = 0; i < 6; i++) {
    struct Record copy = table[i];
    sum = (sum << 3 | sum >> 29) + copy.key + copy.name[20] + strlen(copy.name);
  }
  return sum;
}

int main(int argc, char **argv) {
  unsigned long (*volatile run)(long) = work;
  const unsigned long calm = run(argc + 123456L);
  unsigned long traced;
  startTracing(disturb);
  traced = run(argc + 123456L);
  stopTracing();
  printf("%s, %s\n", traced == calm ? "same" : "different", noise ? "interrupted" : "undisturbed");
  return 0;
}
