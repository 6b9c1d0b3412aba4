// In the "C" locale every character is one byte, and stands for the code point of the same number.
#include "internal/library.h"

#include <uchar.h>

static const size_t INCOMPLETE = -2, FROM_STATE = -3;

wint_t btowc(int c) { return c < 0 ? WEOF : (unsigned char)c; }
int wctob(wint_t c) { return c <= UCHAR_MAX ? (int)c : -1; }
int mbsinit(const mbstate_t *state) { return !state || !state->__pending; }

#define DEFINE_DECODER(name, Unit)                                                                                     \
  size_t name(Unit *to, const char *from, size_t size, mbstate_t *) {                                                  \
    if (!from)                                                                                                         \
      return 0;                                                                                                        \
    if (!size)                                                                                                         \
      return INCOMPLETE;                                                                                               \
    if (to)                                                                                                            \
      *to = (unsigned char)*from;                                                                                      \
    return *from != 0;                                                                                                 \
  }
DEFINE_DECODER(mbrtowc, wchar_t)
DEFINE_DECODER(mbrtoc16, char16_t)
DEFINE_DECODER(mbrtoc32, char32_t)

size_t c32rtomb(char *to, char32_t c, mbstate_t *) {
  if (!to)
    return 1;
  if (c > UCHAR_MAX)
    return fail(EILSEQ);
  *to = c;
  return 1;
}

size_t c16rtomb(char *to, char16_t c, mbstate_t *state) { return c32rtomb(to, c, state); }
size_t wcrtomb(char *to, wchar_t c, mbstate_t *state) { return c32rtomb(to, c, state); }
size_t mbrlen(const char *from, size_t size, mbstate_t *state) { return mbrtowc(nullptr, from, size, state); }

size_t mbrtoc8(char8_t *to, const char *from, size_t size, mbstate_t *state) {
  static mbstate_t own;
  state = state ? state : &own;
  wchar_t c = state->__pending;
  state->__pending = 0;
  if (!from)
    return 0;
  const size_t result = c ? FROM_STATE : mbrtowc(&c, from, size, state);
  if (result == 1 && c >= 0x80) {
    state->__pending = 0x80 | (c & 0x3F);
    c = 0xC0 | c >> 6;
  }
  if (to && result != INCOMPLETE)
    *to = c;
  return result;
}

size_t c8rtomb(char *to, char8_t c, mbstate_t *state) {
  static mbstate_t own;
  state = state ? state : &own;
  const unsigned char lead = state->__pending;
  state->__pending = 0;
  if (!to)
    return 1;
  if (lead)
    return (c & 0xC0) == 0x80 ? c32rtomb(to, (lead & 3) << 6 | (c & 0x3F), state) : (size_t)fail(EILSEQ);
  if (c < 0x80)
    return c32rtomb(to, c, state);
  if (c != 0xC2 && c != 0xC3)
    return fail(EILSEQ);
  state->__pending = c;
  return 0;
}

size_t mbsrtowcs(wchar_t *to, const char **from, size_t size, mbstate_t *) {
  if (!to)
    return strlen(*from);
  for (size_t count = 0; count < size; ++count) {
    if (!(to[count] = (unsigned char)*(*from)++)) {
      *from = nullptr;
      return count;
    }
  }
  return size;
}

size_t wcsrtombs(char *to, const wchar_t **from, size_t size, mbstate_t *) {
  const wchar_t *source = *from;
  for (size_t count = 0; !to || count < size; ++count) {
    const wchar_t c = source[count];
    if (c > UCHAR_MAX)
      return fail(EILSEQ);
    if (to) {
      to[count] = c;
      *from = c ? source + count + 1 : nullptr;
    }
    if (!c)
      return count;
  }
  return size;
}

int mbtowc(wchar_t *to, const char *from, size_t size) {
  return from && !size ? -1 : (int)mbrtowc(to, from, size, nullptr);
}

int mblen(const char *from, size_t size) { return mbtowc(nullptr, from, size); }
int wctomb(char *to, wchar_t c) { return to ? (int)wcrtomb(to, c, nullptr) : 0; }
size_t mbstowcs(wchar_t *to, const char *from, size_t size) { return mbsrtowcs(to, &from, size, nullptr); }
size_t wcstombs(char *to, const wchar_t *from, size_t size) { return wcsrtombs(to, &from, size, nullptr); }
