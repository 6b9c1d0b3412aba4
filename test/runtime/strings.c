// The string and memory functions agree with plain loops, at every short length and alignment.
// LEVELS: -O1
// RUN: %build -fno-builtin %s && %run %exe
#include "Inputs/expect.h"

#include <ctype.h>

static char block[120], model[120];

static void refill(void) {
  for (int i = 0; i < (int)sizeof block; ++i)
    block[i] = model[i] = i + 100;
}

static void blocks(int to, int from, int size) {
  refill();
  for (int i = 0; i < size; ++i)
    model[to + i] = from + i + 100;
  EXPECT(memmove(block + to, block + from, size) == block + to && !memcmp(block, model, sizeof block));
  for (int i = 0; i < size; ++i)
    model[to + i] = 0xA5;
  EXPECT(memset(block + to, 0x1A5, size) == block + to && !memcmp(block, model, sizeof block));
  for (int i = 0; i < size; ++i)
    model[60 + to + i] = model[from + i];
  EXPECT(memcpy(block + 60 + to, block + from, size) == block + 60 + to && !memcmp(block, model, sizeof block));
  if (size) {
    block[to + size - 1] = 1;
    EXPECT(memcmp(block + to, model + to, size) < 0 && memcmp(model + to, block + to, size) > 0);
    EXPECT(!memcmp(block + to, model + to, size - 1));
    EXPECT(memchr(block + to, 1, size) == block + to + size - 1 && !memchr(block + to, 1, size - 1));
  }
}

static void strings(int length) {
  char s[20] = "abcdefghijklm", copy[40] = "0123456789012345678";
  s[length] = 0;
  EXPECT(strlen(s) == length && strcpy(copy, s) == copy && !strcmp(copy, s) && copy[length + 1]);
  EXPECT(strcat(copy, s) == copy && strlen(copy) == 2 * length && !strncmp(copy, s, length));
  EXPECT(strchr(s, 0) == s + length && strrchr(s, 0) == s + length && !strchr(s, 'z') && !strrchr(s, 'z'));
  EXPECT(strcspn(s, "") == length && strcspn(s, "z") == length && strcspn(s, "xyz") == length);
  EXPECT(strspn(s, s) == length && strspn(s, "") == 0 && strstr(s, "") == s && !strstr(s, "abd"));
  if (length) {
    const char last[] = {'z', s[length - 1], 0};
    EXPECT(strchr(copy, last[1]) == copy + length - 1 && strrchr(copy, 'a') == copy + length);
    EXPECT(strcspn(s, last) == length - 1 && strpbrk(s, last + 1) == s + length - 1);
    EXPECT(strstr(copy + 1, s) == copy + length && strcmp(s, copy) < 0 && strncmp(copy, s, 30) > 0);
  }
}

int main(void) {
  static const char sizes[] = {0, 1, 2, 3, 8, 17, 36, 51};
  for (int i = 0; i < 9 * (int)sizeof sizes; ++i)
    blocks(i % 3, i / 3 % 3, sizes[i / 9]);
  for (int length = 0; length < 12; ++length)
    strings(length);
  EXPECT(strcmp("\x80", "a") > 0 && memcmp("\1\2", "\2\1", 2) < 0 && !strncmp("a", "b", 0));

  char line[] = ",a,,bc d", padded[6] = "xxxxx";
  SAME(strtok(line, ", "), "a");
  SAME(strtok(NULL, ", "), "bc");
  SAME(strtok(NULL, ", "), "d");
  EXPECT(!strtok(NULL, ", ") && !memcmp(strncpy(padded, "a", 4), "a\0\0\0x", 6));
  SAME(strncat(padded, "bcd", 2), "abc");
  SAME(strupr(padded), "ABC");
  EXPECT(!stricmp(padded, "aBc") && strncasecmp("ab", "AC", 2) < 0);

  int letters = 0, marks = 0, spaces = 0, printing = 0;
  for (int c = EOF; c < 256; ++c) {
    letters += isalpha(c) && toupper(c) != tolower(c);
    marks += !!(ispunct)(c), spaces += !!isspace(c), printing += !!isprint(c);
  }
  EXPECT(letters == 52 && marks == 32 && spaces == 6 && printing == 95);
  return failures;
}
