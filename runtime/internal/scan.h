// The engine of the scanf family, which strtod shares.
#pragma once

#include "internal/library.h"

/// A source of characters, with one of look-ahead.
typedef struct Input Input;
struct Input {
  /// The next character, or WEOF.
  wint_t(REGISTERS *read)(Input *);
  void *source;
  wint_t ahead;
  bool has_ahead;
  size_t taken;
  size_t limit; // The field ends when so many are taken.
};

REGISTERS wint_t __read_string(Input *input);
REGISTERS wint_t __read_wide_string(Input *input);

/// The next character of the field, which stays unread; WEOF if there is none.
REGISTERS wint_t __scan_peek(Input *input);
IN_LINE static inline void take(Input *input) {
  input->has_ahead = false;
  ++input->taken;
}
/// Takes the next character if it is `c`, a lower-case letter standing for both cases.
REGISTERS bool __scan_accept(Input *input, char c);
/// Takes a sign if there is one, and says whether it was a minus.
REGISTERS bool __scan_sign(Input *input);
REGISTERS void __scan_skip_space(Input *input);

/// `format` is a wide string if `wide`.
int __scan(Input *input, const void *format, bool wide, va_list arguments);
/// Scans a stream, and gives it back the look-ahead.
int __scan_stream(struct __stream *stream, const void *format, bool wide, va_list arguments);

/// Takes as much as could begin a floating-point number, and stores a float or a double, as `size` says. Returns
/// what `taken` was at the end of the longest whole number, or zero if there was none.
REGISTERS size_t __parse_float(Input *input, void *result, size_t size);
/// The same for scanf. The compiler asks for it in any module that uses floating point.
REGISTERS bool __scan_float(Input *input, void *result, size_t size);
