// The near, far and huge heaps all work in every model.
// LEVELS: -O1
// RUN: %build %s && %run %exe
#include "Inputs/expect.h"

#include <alloc.h>
#include <dos.h>

int main(void) {
  const unsigned long before = farcoreleft();
  EXPECT(before > 500000);

  long huge *array = halloc(40000, sizeof(long));
  EXPECT(array && !array[0] && !array[16384] && !array[39999] && farcoreleft() <= before - 160000);
  array[0] = 1, array[20000] = 2, array[39999] = 3;
  char far *small = _fstrcpy(farmalloc(10), "far");
  array = farrealloc((void far *)array, 200000); // `small` is in the way, so it moves.
  EXPECT(array && array[0] == 1 && array[20000] == 2 && array[39999] == 3);
  EXPECT(!farrealloc((void far *)array, 600000) && array[39999] == 3);
  small = farrealloc(small, 70000);
  EXPECT(small && !_fstrcmp(small, "far"));
  EXPECT(!farmalloc(0x100010) && !farmalloc(-1) && !farcalloc(0x10000, 0x10001) && !halloc(-1, 1) && !_fcalloc(300, 300));
  hfree(array);
  farfree(small);
  EXPECT(farcoreleft() == before);

  // Blocks that overlap are moved rightly, even when their segments differ.
  char far *block = _fstrcpy(_fmalloc(5000), "0123456789abcdefghijklmnopqrstuvwxyz");
  _fmemmove(MK_FP(FP_SEG(block) + 1, FP_OFF(block)), block + 1, 30);
  EXPECT(!_fmemcmp(block + 16, "123456789abcdefghijklmnopqrstu", 30));

  char near *bytes = _ncalloc(100, 2);
  EXPECT(bytes && !bytes[199] && (bytes = _nrealloc(bytes, 20000)) && !bytes[199] && !_nmalloc(50000));
  _nfree(bytes);
  return failures;
}
