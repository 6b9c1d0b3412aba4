// The environment block, as an array of strings that this model's pointers can reach.
#include "dos/calls.h"

char **__system_environment(void) {
  enum { ENVIRONMENT_SEGMENT = 0x2C };
  const char __far *const block = MK_FP(peek(_psp, ENVIRONMENT_SEGMENT), 0);
  size_t size = 0, count = 0;
  for (; block[size]; ++count)
    size += _fstrlen(block + size) + 1;

  static char *none;
  char **entries = malloc((count + 1) * sizeof *entries + size);
  if (!entries)
    return &none;
  char *text = (char *)(entries + count + 1);
  _fmemcpy(text, block, size);
  for (size_t i = 0; i < count; ++i, text += strlen(text) + 1)
    entries[i] = text;
  entries[count] = nullptr;
  return entries;
}
