// open, read, write, lseek and close work in text and binary mode.
// MODELS: small large huge
// LEVELS: -O1
// RUN: rm -rf %t.d && mkdir %t.d && cd %t.d && %build %s && %run %exe
#include "Inputs/expect.h"

#include <errno.h>
#include <io.h>
#include <sys/stat.h>

int main(void) {
  char data[20];
  int handle = open("a", O_RDWR | O_CREAT | O_EXCL, S_IREAD | S_IWRITE);
  EXPECT(handle > 2 && write(handle, "ab\ncd\x1Az", 7) == 7 && filelength(handle) == 8 && eof(handle) == 1);
  EXPECT(lseek(handle, 0, SEEK_SET) == 0 && write(handle, "", 0) == 0 && filelength(handle) == 8);
  EXPECT(read(handle, data, 3) == 3 && !memcmp(data, "ab\n", 3) && tell(handle) == 4);
  EXPECT(read(handle, data, 20) == 2 && read(handle, data, 20) == 0);
  EXPECT(setmode(handle, O_BINARY) == O_TEXT && read(handle, data, 20) == 2 && *data == 0x1A);
  EXPECT(lseek(handle, -9, SEEK_END) == -1 && errno == EINVAL && lseek(handle, -2, SEEK_CUR) == 6);
  EXPECT(!isatty(handle) && isatty(1) && !close(handle));
  EXPECT(close(handle) == -1 && errno == EBADF && read(handle, data, 1) == -1);

  EXPECT(open("a", O_RDWR | O_CREAT | O_EXCL, S_IWRITE) == -1 && errno == EEXIST);
  EXPECT(open("b", O_WRONLY | O_TRUNC) == -1 && errno == ENOENT && access("b", F_OK) && !access("a", W_OK));
  handle = open("a", O_WRONLY | O_APPEND | O_BINARY);
  EXPECT(write(handle, "\n", 1) == 1 && tell(handle) == 9 && !close(handle));
  FILE *file = fdopen(open("a", O_RDONLY), "rb");
  EXPECT(fread(data, 1, 20, file) == 9 && write(fileno(file), "x", 1) == -1 && !fclose(file));
  handle = creat("a", S_IWRITE);
  EXPECT(filelength(handle) == 0 && !close(handle) && !unlink("a"));
  return failures;
}
