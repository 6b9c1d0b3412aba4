// Each model has its own pointer sizes, and only the near-data models keep the stack in DGROUP.
// RUN: %build %s && %run %exe | FileCheck %s --check-prefixes=CHECK,%model
// tiny:    code 2, data 2, SS is DS, CS is DS
// small:   code 2, data 2, SS is DS, CS is apart
// medium:  code 4, data 2, SS is DS, CS is apart
// compact: code 2, data 4, SS is apart, CS is apart
// large:   code 4, data 4, SS is apart, CS is apart
// huge:    code 4, data 4, SS is apart, CS is apart
// CHECK:   near 2, far 4, huge 4, size_t 2, struct 7
#include <dos.h>
#include <stdio.h>

struct Packed {
  char c;
  int i;
  long l;
};

int main(void) {
  struct SREGS s;
  segread(&s);
  printf("code %u, data %u, SS is %s, CS is %s\n", sizeof &main, sizeof(char *), s.ss == s.ds ? "DS" : "apart",
         s.cs == s.ds ? "DS" : "apart");
  printf("near %u, far %u, huge %u, size_t %u, struct %u\n", sizeof(char near *), sizeof(char far *),
         sizeof(char huge *), sizeof(size_t), sizeof(struct Packed));
  return 0;
}
