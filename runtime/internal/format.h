// The engine of the printf family.
#pragma once

#include "internal/library.h"

enum : unsigned char { LEFT = 1, PLUS = 2, SPACE = 4, ALTERNATE = 8, ZERO = 16 };

/// Where text goes, and the conversion in hand.
typedef struct Output Output;
struct Output {
  char *next; // Text that fits in `room` goes straight here.
  size_t room;
  /// Takes the text that does not fit.
  void(REGISTERS *spill)(Output *, const char *text, size_t size);
  /// Takes a character that no byte stands for, if the destination can hold one.
  void(REGISTERS *spill_wide)(Output *, wchar_t);
  void *destination;
  char *start;
  size_t spilled;
  bool failed;

  unsigned char flags;
  char conversion;
  int width;
  int precision; // Negative for none.
};

/// Returns the length of all that `output` has taken, or -1.
REGISTERS int __format(Output *output, const char *format, va_list *arguments);
int __format_wide(Output *output, const wchar_t *format, va_list arguments);

/// Adds to `spilled`, which stops at its maximum.
REGISTERS void __format_count(Output *output, size_t size);
REGISTERS void __format_put(Output *output, const char *text, size_t size);
REGISTERS void __format_put_wide(Output *output, wchar_t c);
/// Writes `count` times the character `c`, which is a space or a zero.
REGISTERS void __format_repeat(Output *output, char c, int count);
/// Writes what goes before a body of `size` characters: padding and `prefix`. Leaves in `width` the spaces to follow.
REGISTERS void __format_open_field(Output *output, const char *prefix, size_t prefix_size, size_t size);
/// The sign that a number is shown with, or zero.
static inline char sign_of(const Output *output, bool negative) {
  return negative ? '-' : output->flags & PLUS ? '+' : output->flags & SPACE ? ' ' : 0;
}

/// Converts the next argument, a double. The compiler asks for it in any module that passes one to a variadic function.
REGISTERS void __print_float(Output *output, va_list *arguments);

/// The spill of an Output whose destination is a stream.
REGISTERS void __format_to_stream(Output *output, const char *text, size_t size);
