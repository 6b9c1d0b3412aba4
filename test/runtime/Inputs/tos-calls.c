#include "expect.h"

#include <osbind.h>
#include <stdlib.h>

int main(int count, char **arguments, char **environment) {
  EXPECT(count == 1 && !arguments[1] && !strcmp(*environment, "PATH=C:\\") && _base->p_lowtpa == (char *)_base);
  EXPECT(Malloc(-1) > 3000000 && gemdos(0x19) == 2 && Drvmap() == 4);
  const int handle = Fcreate("calls", 0);
  EXPECT(gemdos(0x40, handle, 3L, "abc") == 3 && Fseek(-1, handle, 2) == 2 && !Fclose(handle) && !Fdelete("calls"));
  const long stack = Super(0);
  EXPECT(Super(1) && *(short *)(*(long *)0x4F2 + 2) == 0x104);
  Super(stack);
  EXPECT(!Super(1));
  return failures;
}
