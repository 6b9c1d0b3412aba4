// The meaning of constants and string literals (C23 6.4.4, 6.4.5), for `#if` and the parser alike.
// Each function reports what is wrong with its token, and then returns nothing.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "frontend/lex/Token.h"
#include "frontend/lex/Warnings.h"
#include "ir/Platform.h"

namespace segue::frontend {

struct IntegerLiteral {
  uint64_t value = 0;
  bool isDecimal = true;
  bool isUnsigned = false;   ///< `u`
  bool isBitPrecise = false; ///< `wb`
  unsigned longs = 0;        ///< `l` or `ll`
};

/// Whether a Number has a point or an exponent.
bool isFloating(const Token &number);
std::optional<IntegerLiteral> readInteger(const Token &number, Diagnostics &diags);

enum class Encoding : uint8_t { Plain, Utf8, Utf16, Utf32, Wide };

unsigned unitBits(Encoding encoding, const ir::Platform &platform);

struct CharacterLiteral {
  Encoding encoding = Encoding::Plain;
  int64_t value = 0; ///< A plain one has the value that it has as an `int`.
};

std::optional<CharacterLiteral> readCharacter(const Token &character, const ir::Platform &platform, Warnings &warnings);

struct StringLiteral {
  Encoding encoding = Encoding::Plain;
  std::vector<uint32_t> units; ///< Without the final zero. Bytes that are not UTF-8 keep their values.
};

/// Joins adjacent String tokens.
std::optional<StringLiteral> readString(std::span<const Token> pieces, const ir::Platform &platform,
                                        Warnings &warnings);

} // namespace segue::frontend
