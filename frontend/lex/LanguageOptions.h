// The variety of C to accept: `-std=` and the `-f` options that change what a program means.
#pragma once

#include <cstdint>

#include "frontend/lex/Warnings.h"

namespace segue::frontend {

enum class Standard : uint8_t { C89, C99, C11, C17, C23 };

struct LanguageOptions {
  Standard standard = Standard::C17;
  bool gnu = true;                  ///< A `gnu` form: extensions may take names that the standard leaves to users.
  bool builtins = true;             ///< Library functions mean what the standard says; `-fno-builtin` clears it.
  bool commonVariables = true;      ///< `int x;` in several files is one variable; `-fno-common` clears it.
  bool gnu89Inline = false;         ///< `-fgnu89-inline`, which C89 implies.
  bool shortEnums = false;          ///< `-fshort-enums`
  bool signedOverflowWraps = false; ///< `-fwrapv`
  bool strictAliasing = true;       ///< `-fno-strict-aliasing` clears it.
  WarningOptions warnings;

  bool atLeast(Standard other) const { return standard >= other; }
};

} // namespace segue::frontend
