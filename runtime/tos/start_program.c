// The arguments and the environment, from the basepage.
#include "internal/system.h"

#include "tos/simulated.h"

BASEPAGE *_base;

[[noreturn]] void __run_program(int count, char **arguments);

/// Blanks separate arguments, except between quotes, and \" is a quote itself.
static int split(const char *from, const char *end, char *to, char **arguments) {
  int count = 0;
  while (from < end) {
    if ((unsigned char)*from <= ' ') {
      ++from;
      continue;
    }
    arguments[count++] = to;
    for (bool quoted = false; from < end && (quoted || (unsigned char)*from > ' '); ++from) {
      if (*from == '"') {
        quoted = !quoted;
      } else {
        from += from[0] == '\\' && from[1] == '"';
        *to++ = *from;
      }
    }
    ++to;
  }
  return count;
}

[[noreturn]] void __start_program(BASEPAGE *basepage) {
  static char text[sizeof basepage->p_cmdlin], *arguments[sizeof text / 2 + 2];
  _base = basepage;
  // To GEMDOS, handle 2 is the serial port, unless the program's parent has redirected it.
  if (!is_simulated() && __system_is_device(2))
    Fforce(2, -1);
  const char *tail = basepage->p_cmdlin + 1;
  arguments[0] = text;
  __run_program(1 + split(tail, tail + smaller((unsigned char)tail[-1], 125), text + 1, arguments + 1), arguments);
}

char **__system_environment(void) {
  size_t count = 0;
  for (const char *text = _base->p_env; text && *text; text += strlen(text) + 1)
    ++count;
  static char *none;
  char **entries = calloc(count + 1, sizeof *entries), *text = _base->p_env;
  if (!entries)
    return &none;
  for (size_t i = 0; i < count; ++i, text += strlen(text) + 1)
    entries[i] = text;
  return entries;
}
