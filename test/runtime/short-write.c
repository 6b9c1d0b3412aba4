// A write that fails, or that stores only part of its data, is reported. The shell limits files to 1024 bytes.
// MODELS: small large
// LEVELS: -O1
// RUN: mkdir -p %t.d && cd %t.d && %build %s && (trap '' XFSZ; ulimit -f 1; %run %exe)
#include "Inputs/expect.h"

#include <errno.h>
#include <fcntl.h>

static char data[2000];

int main(void) {
  FILE *file = fopen("full", "wb");
  EXPECT(fwrite(data, 100, 20, file) == 10 && ferror(file) && errno == ENOSPC);
  EXPECT(fputs("buffered", file) >= 0 && fclose(file) == EOF);

  file = fopen("full", "w");
  EXPECT(fprintf(file, "%2000d", 1) < 0 && ferror(file));
  fclose(file);

  const int handle = open("full", O_WRONLY | O_TRUNC);
  EXPECT(write(handle, memset(data, '\n', sizeof data), sizeof data) == 512 && write(handle, data, 1) == -1);
  return failures;
}
