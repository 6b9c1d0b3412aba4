// The types and values of constants and string literals (C23 6.4.5, 6.4.6).
#include "frontend/lex/Literals.h"

#include <llvm/Support/Error.h>

#include "frontend/sema/Expressions.h"

namespace segue::frontend {

using enum TypeKind;

namespace {

QualType unitType(Encoding encoding, const SemaContext &context) {
  const Types &types = context.types;
  switch (encoding) {
  case Encoding::Utf8: return types[context.language.atLeast(Standard::C23) ? UnsignedChar : Char];
  case Encoding::Utf16: return types[UnsignedShort];
  case Encoding::Utf32: return types.integer(32, false);
  case Encoding::Wide: return types.wideCharType();
  default: return types.charType();
  }
}

bool fits(uint64_t value, QualType type) { return llvm::isUIntN(type->bits - type->isSigned, value); }

} // namespace

Expr *Expressions::number(const Token &token) {
  trees_.location = token.location;
  const std::string_view text = token.text();
  if (const size_t suffix = text.find_first_of("ijIJ");
      suffix != std::string_view::npos && text.find_first_not_of("fFlLuU", suffix + 1) > text.size())
    return imaginaryLiteral(token, suffix);
  return isFloating(token) ? floatingLiteral(token) : integerLiteral(token);
}

Expr *Expressions::imaginaryLiteral(const Token &token, size_t suffix) {
  context_.noteExtension(token.location, "imaginary constants");
  const std::string text = std::string(token.text()).erase(suffix, 1);
  Token real = token;
  real.characters = text.data();
  real.length = text.size();
  Expr *magnitude = isFloating(real) ? floatingLiteral(real) : integerLiteral(real);
  return magnitude->isInvalid() ? magnitude : trees_.makeComplex(trees_.zero(magnitude->type), magnitude);
}

Expr *Expressions::integerLiteral(const Token &token) {
  const std::optional<IntegerLiteral> literal = readInteger(token, context_.warnings.diags());
  if (!literal)
    return trees_.invalid();
  if (literal->isBitPrecise) {
    const unsigned bits = std::max(std::bit_width(literal->value), 1) + !literal->isUnsigned;
    if (bits > 64)
      return context_.reject(token.location, "this constant needs {} bits, but '_BitInt' has at most 64", bits);
    return trees_.integer(types_.bitInt(bits, !literal->isUnsigned), literal->value);
  }
  for (unsigned kind = unsigned(Int) + (2 * literal->longs); kind <= unsigned(UnsignedLongLong); ++kind) {
    const QualType type = types_[TypeKind(kind)];
    const bool mayTurnUnsigned =
        !literal->isDecimal || (type->is(UnsignedLong) && !context_.language.atLeast(Standard::C99));
    if ((literal->isUnsigned ? !type->isSigned : type->isSigned || mayTurnUnsigned) && fits(literal->value, type))
      return trees_.integer(type, literal->value);
  }
  context_.warn(Warning::Overflow, token.location, "this constant is so large that it is unsigned");
  return trees_.integer(types_[UnsignedLongLong], literal->value);
}

Expr *Expressions::floatingLiteral(const Token &token) {
  llvm::StringRef text = token.text();
  QualType type = types_[Double];
  if (text.consume_back_insensitive("f"))
    type = types_[Float];
  else if (text.consume_back_insensitive("l"))
    type = types_[LongDouble];
  std::string digits = text.str();
  std::erase(digits, '\'');
  llvm::APFloat number(semanticsOf(type));
  llvm::Expected<llvm::APFloat::opStatus> status = number.convertFromString(digits, llvm::APFloat::rmNearestTiesToEven);
  const bool isWellFormed = static_cast<bool>(status);
  llvm::consumeError(status.takeError());
  if (!isWellFormed || !(llvm::isDigit(text.back()) || text.back() == '.'))
    return context_.reject(token.location, "'{}' is not a valid floating constant", token.text());
  if (number.isInfinity())
    context_.warn(Warning::Overflow, token.location, "this constant is too large for '{}'", type);
  return trees_.floating(type, number);
}

Expr *Expressions::character(const Token &token) {
  trees_.location = token.location;
  const std::optional<CharacterLiteral> literal = readCharacter(token, types_.platform(), context_.warnings);
  if (!literal)
    return trees_.invalid();
  const bool isPlain = literal->encoding == Encoding::Plain;
  return trees_.integer(isPlain ? types_.intType() : unitType(literal->encoding, context_), literal->value);
}

Expr *Expressions::string(std::span<const Token> pieces) {
  trees_.location = pieces.front().location;
  const std::optional<StringLiteral> literal = readString(pieces, types_.platform(), context_.warnings);
  if (!literal)
    return trees_.invalid();
  const QualType element = unitType(literal->encoding, context_);
  const unsigned size = element->size;
  llvm::SmallVector<char, 128> bytes;
  for (const uint32_t unit : literal->units)
    for (unsigned i = 0; i < size; ++i)
      bytes.push_back(char(unit >> 8 * (types_.layout().bigEndian ? size - 1 - i : i)));
  return string(llvm::StringRef(bytes.data(), bytes.size()), element);
}

Expr *Expressions::string(llvm::StringRef text, QualType element) {
  const QualType type = types_.arrayOf(element, (text.size() / element->size) + 1);
  auto *bytes = static_cast<char *>(context_.arena.allocate(type->size, 1));
  std::fill_n(llvm::copy(text, bytes), element->size, 0);
  Expr *made = trees_.node(ExprKind::String, type);
  made->bytes = bytes;
  made->isLvalue = true;
  return made;
}

} // namespace segue::frontend
