// Wide strings, formats and streams work as their narrow forms do.
// MODELS: small large
// LEVELS: -O1
// RUN: mkdir -p %t.d && cd %t.d && %build -std=c23 %s && %run %exe
#include "Inputs/expect.h"

#include <errno.h>
#include <stdlib.h>
#include <uchar.h>
#include <wchar.h>
#include <wctype.h>

int main(void) {
  wchar_t text[30], *rest;
  EXPECT(swprintf(text, 30, L"\u03A9%3d %s %ls %.1f", 7, "ab", L"\u0416", 2.5) == 13);
  EXPECT(!wcscmp(text, L"\u03A9  7 ab \u0416 2.5") && wcslen(text) == 13 && wcsstr(text, L"ab") == text + 5);
  EXPECT(wcstod(text + 10, &rest) == 2.5 && !*rest && wcstol(text + 1, &rest, 10) == 7);

  int n;
  char narrow[10];
  wchar_t word[10];
  EXPECT(swscanf(text, L"\u03A9%d%s %l[\u0410-\u042F]", &n, narrow, word) == 3 && n == 7 && !wcscmp(word, L"\u0416"));
  EXPECT(!wcscmp(wcstok(text, L" ", &rest), L"\u03A9") && swprintf(text, 3, L"%d", 100) < 0);

  EXPECT(mbstowcs(word, "a\xE9", 10) == 2 && word[1] == 0xE9 && wcstombs(narrow, word, 10) == 2);
  EXPECT(wcstombs(narrow, L"\u0416", 10) == (size_t)-1 && errno == EILSEQ);
  mbstate_t state = {};
  char8_t units[2];
  EXPECT(mbrtoc8(units, "\xE9", 1, &state) == 1 && mbrtoc8(units + 1, "", 0, &state) == (size_t)-3);
  EXPECT(!memcmp(units, u8"\u00E9", 2) && !c8rtomb(narrow, units[0], &state));
  EXPECT(c8rtomb(narrow, units[1], &state) == 1 && *narrow == '\xE9');
  EXPECT(iswctype(L'a', wctype("xdigit")) && !iswalpha(0x141) && towctrans(L'a', wctrans("toupper")) == L'A');

  FILE *file = tmpfile();
  EXPECT(!fwide(file, 0) && fwprintf(file, L"%d %ls\n", 12, L"up") == 6 && fwide(file, -1) > 0);
  rewind(file);
  EXPECT(fwscanf(file, L"%d", &n) == 1 && n == 12 && ungetwc(0x416, file) == 0x416);
  EXPECT(fgetws(text, 30, file) && !wcscmp(text, L"\u0416 up\n") && fgetwc(file) == WEOF);
  return failures;
}
