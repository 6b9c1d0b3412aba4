// Streams work in every mode, text ones with CRLF and Ctrl-Z, and their positions are exact.
// LEVELS: -O1
// RUN: rm -rf %t.d && mkdir %t.d && cd %t.d && %build %s && %run %exe
// RUN: ls | tr a-z A-Z | FileCheck %s --implicit-check-not=TMP && cat [Ll]* | FileCheck %s --check-prefix=LEFT
// CHECK: LEFT.TXT
// LEFT: flushed at exit
#include "Inputs/expect.h"

#include <errno.h>

static char data[3000], back[3000];

static void make(const char *bytes) {
  FILE *file = fopen("a.txt", "wb");
  EXPECT(fputs(bytes, file) >= 0 && !fclose(file));
}

static const char *contents(void) {
  FILE *file = fopen("a.txt", "rb");
  back[fread(back, 1, sizeof back - 1, file)] = 0;
  fclose(file);
  return back;
}

static void text_mode(void) {
  FILE *file = fopen("a.txt", "w");
  EXPECT(fprintf(file, "a\nb\r") == 4 && putc('\n', file) == '\n' && ftell(file) == 7);
  EXPECT(getc(file) == EOF && ferror(file) && !fclose(file));
  SAME(contents(), "a\r\nb\r\r\n");

  make("one\r\ntwo\rx\nend\x1Ahidden");
  file = fopen("a.txt", "r");
  SAME(fgets(back, 80, file), "one\n");
  EXPECT(ftell(file) == 5 && fread(back, 1, 80, file) == 9 && !memcmp(back, "two\rx\nend", 9) && feof(file));
  EXPECT(!fseek(file, 3, SEEK_SET) && ungetc(getc(file), file) == '\n' && ftell(file) == 3);
  EXPECT(getc(file) == '\n' && ungetc('!', file) == '!' && getc(file) == '!' && getc(file) == 't');
  EXPECT(putc('x', file) == EOF && !fclose(file));

  make("old\r\n\x1A");
  file = fopen("a.txt", "a+");
  fputs("new\n", file);
  rewind(file);
  SAME(fgets(back, 80, file), "old\n");
  EXPECT(!fseek(file, 0, SEEK_SET) && fputs("end", file) >= 0 && ftell(file) == 13 && !fclose(file));
  SAME(contents(), "old\r\nnew\r\nend");
}

// Some CRLF then falls across the end of the buffer.
static void long_text(void) {
  FILE *file = fopen("a.txt", "w+");
  for (int i = 0; i < 600; ++i)
    fputs("x\n", file);
  rewind(file);
  int lines = 0;
  while (fgets(back, 80, file) && !strcmp(back, "x\n") && ftell(file) == 3 * (lines + 1))
    ++lines;
  EXPECT(lines == 600 && feof(file) && !ferror(file) && !fclose(file));
}

static void binary_mode(int buffering, size_t size) {
  for (int i = 0; i < (int)sizeof data; ++i)
    data[i] = i + i / 256;
  static char buffer[40];
  FILE *file = fopen("a.bin", "w+b");
  EXPECT(!setvbuf(file, size ? buffer : NULL, buffering, size));
  EXPECT(fwrite(data, 10, 3, file) == 3 && fwrite(data + 30, 1, 2970, file) == 2970 && ftell(file) == 3000);
  EXPECT(!fseek(file, -2990, SEEK_CUR) && getc(file) == 10 && fread(back, 100, 40, file) == 29 && feof(file));
  EXPECT(!memcmp(back, data + 11, 2900));
  fpos_t position;
  EXPECT(!fseek(file, -1000, SEEK_END) && !fgetpos(file, &position) && putc(1, file) == 1 && !fflush(file));
  EXPECT(getc(file) == (unsigned char)data[2001] && !fsetpos(file, &position) && getc(file) == 1);
  EXPECT(fseek(file, -1, SEEK_SET) && ftell(file) == 2001 && !fclose(file));
}

int main(void) {
  text_mode();
  long_text();
  binary_mode(_IOFBF, 0), binary_mode(_IOLBF, 40), binary_mode(_IONBF, 0);

  EXPECT(!fopen("none", "r") && errno == ENOENT && !fopen("none", "r+") && !fopen("a.txt", "wx") && errno == EEXIST);
  make("12 34");
  FILE *file = fopen("a.txt", "r+");
  int n;
  EXPECT(fscanf(file, "%d", &n) == 1 && n == 12 && !fseek(file, 0, SEEK_CUR) && putc('-', file) == '-' && !fclose(file));
  EXPECT(freopen("a.txt", "r", stdin) && scanf("%*d%d", &n) == 1 && n == -34 && !fclose(stdin));
  EXPECT(!rename("a.txt", "b.txt") && remove("a.txt") && !remove("b.txt") && !remove("a.bin"));

  EXPECT(fputs("gone at exit", tmpfile()) >= 0 && fputs("flushed at exit", fopen("left.txt", "w")) >= 0);
  return failures;
}
