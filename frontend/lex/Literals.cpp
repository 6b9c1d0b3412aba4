#include "frontend/lex/Literals.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/MathExtras.h>

namespace segue::frontend {
namespace {

bool readSuffix(llvm::StringRef suffix, IntegerLiteral &literal) {
  literal.isUnsigned = suffix.consume_front_insensitive("u") || suffix.consume_back_insensitive("u");
  literal.isBitPrecise = suffix == "wb" || suffix == "WB";
  literal.longs = suffix.equals_insensitive("l") ? 1 : suffix == "ll" || suffix == "LL" ? 2 : 0;
  return suffix.empty() || literal.isBitPrecise || literal.longs;
}

Encoding encodingOf(const Token &literal) {
  const std::string_view text = literal.text();
  if (text.starts_with("u8"))
    return Encoding::Utf8;
  return text[0] == 'u'   ? Encoding::Utf16
         : text[0] == 'U' ? Encoding::Utf32
         : text[0] == 'L' ? Encoding::Wide
                          : Encoding::Plain;
}

/// Turns what lies between a literal's quotes into code units.
class UnitReader {
public:
  UnitReader(const Token &literal, unsigned bits, std::vector<uint32_t> &units, Warnings &warnings)
      : text_(literal.text()), where_(literal.location), bits_(bits), units_(units), warnings_(warnings) {
    text_ = text_.drop_front(text_.find_first_of("\"'") + 1).drop_back();
  }

  bool read() {
    while (!text_.empty()) {
      if (!text_.consume_front("\\"))
        readCharacter();
      else if (!readEscape())
        return false;
    }
    return true;
  }

private:
  void readCharacter() {
    const llvm::UTF8 *cursor = text_.bytes_begin();
    if (llvm::UTF32 codePoint = 0;
        bits_ > 8 && llvm::convertUTF8Sequence(&cursor, text_.bytes_end(), &codePoint, llvm::strictConversion) ==
                         llvm::conversionOK) {
      addCodePoint(codePoint);
      text_ = text_.drop_front(cursor - text_.bytes_begin());
    } else {
      units_.push_back(*text_.bytes_begin());
      text_ = text_.drop_front();
    }
  }

  bool readEscape() {
    constexpr std::string_view letters = "abeEfnrtv\\'\"?";
    constexpr std::string_view meanings = "\a\b\033\033\f\n\r\t\v\\'\"?";
    const char letter = text_.front();
    if (letter >= '0' && letter <= '7')
      return addNumber(takeDigits(8, 3), 8);
    if (text_.consume_front("x"))
      return addNumber(takeDigits(16, text_.size()), 16);
    if (text_.consume_front_insensitive("u"))
      return readUniversalName(letter == 'u' ? 4 : 8);
    if (const size_t which = letters.find(letter); which != std::string_view::npos) {
      units_.push_back(meanings[which]);
      text_ = text_.drop_front();
    } else {
      warnings_.warn(Warning::UnknownEscape, where_, "unknown escape sequence '\\{}'; write '\\\\' for a backslash",
                     letter);
    }
    return true;
  }

  llvm::StringRef takeDigits(unsigned base, size_t most) {
    const llvm::StringRef digits =
        text_.take_front(most).take_while([&](char c) { return llvm::hexDigitValue(c) < base; });
    text_ = text_.drop_front(digits.size());
    return digits;
  }

  bool addNumber(llvm::StringRef digits, unsigned base) {
    uint64_t value = 0;
    if (digits.empty())
      return fail("'\\x' needs a hexadecimal digit after it; write '\\\\' for a backslash");
    if (digits.getAsInteger(base, value) || value > llvm::maxUIntN(bits_))
      return fail(segue::format("the escape sequence '\\{}{}' does not fit in {} bits{}", base == 16 ? "x" : "", digits,
                                bits_, base == 16 ? "; end the literal after its last digit and start another" : ""));
    units_.push_back(value);
    return true;
  }

  bool readUniversalName(size_t length) {
    const llvm::StringRef digits = takeDigits(16, length);
    uint32_t codePoint = 0;
    if (digits.size() != length || digits.getAsInteger(16, codePoint))
      return fail(segue::format("a universal character name needs {} hexadecimal digits; write '\\\\' for a backslash",
                                length));
    if (codePoint > 0x10FFFF || (codePoint >= 0xD800 && codePoint <= 0xDFFF))
      return fail(segue::format("U+{} is not a character", digits));
    addCodePoint(codePoint);
    return true;
  }

  void addCodePoint(uint32_t codePoint) {
    if (bits_ == 8) {
      std::array<char, UNI_MAX_UTF8_BYTES_PER_CODE_POINT> bytes{};
      char *end = bytes.data();
      llvm::ConvertCodePointToUTF8(codePoint, end);
      for (const char *byte = bytes.data(); byte != end; ++byte)
        units_.push_back(static_cast<unsigned char>(*byte));
    } else if (bits_ == 16 && codePoint > 0xFFFF) {
      units_.push_back(0xD800 + ((codePoint - 0x10000) >> 10));
      units_.push_back(0xDC00 + (codePoint & 0x3FF));
    } else {
      units_.push_back(codePoint);
    }
  }

  bool fail(std::string_view message) {
    warnings_.diags().report(Severity::Error, where_, message);
    return false;
  }

  llvm::StringRef text_;
  SourceLocation where_;
  unsigned bits_;
  std::vector<uint32_t> &units_;
  Warnings &warnings_;
};

} // namespace

bool isFloating(const Token &number) {
  const llvm::StringRef text = number.text();
  return text.find_first_of(text.starts_with_insensitive("0x") ? ".pP" : ".eE") != llvm::StringRef::npos;
}

std::optional<IntegerLiteral> readInteger(const Token &number, Diagnostics &diags) {
  llvm::StringRef text = number.text();
  const unsigned base = text.consume_front_insensitive("0x")   ? 16
                        : text.consume_front_insensitive("0b") ? 2
                        : text[0] == '0'                       ? 8
                                                               : 10;
  const llvm::StringRef digits =
      text.take_while([&](char c) { return llvm::hexDigitValue(c) < std::max(base, 10U) || c == '\''; });
  IntegerLiteral literal{.isDecimal = base == 10};
  if (digits.empty() || digits.front() == '\'' || digits.back() == '\'' ||
      !readSuffix(text.drop_front(digits.size()), literal)) {
    diags.error(number.location, "'{}' is not a valid integer constant", number.text());
    return std::nullopt;
  }
  for (const char c : digits) {
    if (c == '\'')
      continue;
    if (llvm::hexDigitValue(c) >= base) {
      diags.error(number.location, "'{}' is not {} digit{}", c, base == 8 ? "an octal" : "a binary",
                  base == 8 ? "; drop the leading zero for a decimal number" : "");
      return std::nullopt;
    }
    bool overflowed = false;
    literal.value = llvm::SaturatingMultiplyAdd<uint64_t>(literal.value, base, llvm::hexDigitValue(c), &overflowed);
    if (overflowed) {
      diags.error(number.location, "the integer constant '{}' does not fit in 64 bits", number.text());
      return std::nullopt;
    }
  }
  return literal;
}

unsigned unitBits(Encoding encoding, const ir::Platform &platform) {
  switch (encoding) {
  case Encoding::Utf16: return 16;
  case Encoding::Utf32: return 32;
  case Encoding::Wide: return platform.wcharBits;
  default: return 8;
  }
}

std::optional<CharacterLiteral> readCharacter(const Token &character, const ir::Platform &platform,
                                              Warnings &warnings) {
  const Encoding encoding = encodingOf(character);
  std::vector<uint32_t> units;
  if (!UnitReader(character, unitBits(encoding, platform), units, warnings).read())
    return std::nullopt;
  if (units.empty() || (units.size() > 1 && encoding != Encoding::Plain)) {
    warnings.diags().error(character.location,
                           "a character constant holds one character; use double quotes for a string");
    return std::nullopt;
  }
  if (encoding == Encoding::Wide && platform.wcharBits == 32)
    return CharacterLiteral{encoding, int32_t(units[0])};
  if (encoding != Encoding::Plain)
    return CharacterLiteral{encoding, units[0]};
  if (units.size() == 1)
    return CharacterLiteral{encoding, platform.charIsSigned ? llvm::SignExtend64<8>(units[0]) : units[0]};

  warnings.warn(Warning::Multichar, character.location, "this character constant has {} bytes{}", units.size(),
                units.size() * 8 > platform.intBits ? ", more than an 'int' holds" : "");
  uint64_t value = 0;
  for (const uint32_t unit : units)
    value = value << 8 | unit;
  return CharacterLiteral{encoding, llvm::SignExtend64(value, platform.intBits)};
}

std::optional<StringLiteral> readString(std::span<const Token> pieces, const ir::Platform &platform,
                                        Warnings &warnings) {
  StringLiteral literal;
  for (const Token &piece : pieces) {
    const Encoding encoding = encodingOf(piece);
    if (encoding == Encoding::Plain)
      continue;
    if (literal.encoding != Encoding::Plain && literal.encoding != encoding) {
      warnings.diags().error(piece.location, "strings with different prefixes cannot be joined");
      return std::nullopt;
    }
    literal.encoding = encoding;
  }
  for (const Token &piece : pieces)
    if (!UnitReader(piece, unitBits(literal.encoding, platform), literal.units, warnings).read())
      return std::nullopt;
  return literal;
}

} // namespace segue::frontend
