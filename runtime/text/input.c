// Reading characters one at a time, for scanf and strtod.
#include "internal/scan.h"

REGISTERS wint_t __read_string(Input *input) {
  unsigned char *next = input->source;
  if (!*next)
    return WEOF;
  input->source = next + 1;
  return *next;
}

REGISTERS wint_t __read_wide_string(Input *input) {
  wchar_t *next = input->source;
  if (!*next)
    return WEOF;
  input->source = next + 1;
  return *next;
}

OUT_OF_LINE REGISTERS wint_t __scan_peek(Input *input) {
  if (input->taken == input->limit)
    return WEOF;
  if (!input->has_ahead) {
    input->has_ahead = true;
    input->ahead = input->read(input);
  }
  return input->ahead;
}

OUT_OF_LINE REGISTERS bool __scan_accept(Input *input, char c) {
  const wint_t next = __scan_peek(input);
  if ((c >= 'a' ? folded(next) : next) != (unsigned char)c)
    return false;
  take(input);
  return true;
}

REGISTERS bool __scan_sign(Input *input) {
  const wint_t c = __scan_peek(input);
  if (c == '-' || c == '+')
    take(input);
  return c == '-';
}

REGISTERS void __scan_skip_space(Input *input) {
  while (is_space(__scan_peek(input)))
    take(input);
}
