// No word is read or written at an odd address, at which the simulator, like the CPU, stops.
// RUN: %cc --target=m68k-tos %level %s -o %t.tos && %run %t.tos | FileCheck %s --match-full-lines
// RUN: %cc --target=m68k-tos -mshort %level %s -o %t.tos && %run %t.tos | FileCheck %s --match-full-lines
#include <stdio.h>
#include <string.h>

#define APART __attribute__((noinline))

#pragma pack(1)
struct packed {
  char tag;
  long value;
  short small;
};
#pragma pack()
struct letters {
  char text[12];
};
struct odd {
  char before;
  struct letters letters;
  char three[3];
};

struct packed records[2] = {{1, 0x12345678, 9}, {2, -2, -3}};
struct odd odd = {'x', {"misaligned"}, "ab"};

APART long bump(struct packed *record) { return record->value += ++record->small; }
APART int length(char pad, struct letters letters) { return pad + strlen(letters.text); }
APART void copy(struct letters *to, const struct letters *from) { *to = *from; }

int main(void) {
  // CHECK: 12345682 -4
  printf("%lx %ld\n", bump(&records[0]), bump(&records[1]));
  struct odd local = {0};
  copy(&local.letters, &odd.letters);
  // CHECK-NEXT: 11 misaligned
  printf("%d %s\n", length(1, odd.letters), local.letters.text);
  char bytes[9] = "-abcdefg";
  long number;
  memcpy(&number, bytes + 1, sizeof number);
  memset(bytes + 1, '=', 4);
  // CHECK-NEXT: 61626364 -====efg
  printf("%lx %s\n", number, bytes);
}
