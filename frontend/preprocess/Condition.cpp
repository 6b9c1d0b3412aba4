#include "frontend/preprocess/Condition.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/SaveAndRestore.h>

#include "frontend/lex/Literals.h"
#include "frontend/preprocess/Reader.h"

namespace segue::frontend {
namespace {

using enum TokenKind;

constexpr unsigned maxDepth = 4096;

struct Value {
  uint64_t bits = 0;
  bool isUnsigned = false;

  bool isNegative() const { return !isUnsigned && int64_t(bits) < 0; }
};

/// Zero for a token that is no binary operator.
unsigned precedence(TokenKind kind) {
  static constexpr std::pair<TokenKind, unsigned> table[]{
      {Comma, 1},   {Question, 2},  {PipePipe, 3},     {AmpAmp, 4},       {Pipe, 5},
      {Caret, 6},   {Amp, 7},       {EqualEqual, 8},   {ExclaimEqual, 8}, {Less, 9},
      {Greater, 9}, {LessEqual, 9}, {GreaterEqual, 9}, {LessLess, 10},    {GreaterGreater, 10},
      {Plus, 11},   {Minus, 11},    {Star, 12},        {Slash, 12},       {Percent, 12}};
  for (const auto &[candidate, level] : table)
    if (candidate == kind)
      return level;
  return 0;
}

Value shift(Value value, Value count, bool left) {
  const uint64_t distance = count.isNegative() ? -count.bits : count.bits;
  const uint64_t sign = value.isNegative() ? UINT64_MAX : 0;
  if (left != count.isNegative())
    return {distance < 64 ? value.bits << distance : 0, value.isUnsigned};
  return {distance < 64 ? ((value.bits ^ sign) >> distance) ^ sign : sign, value.isUnsigned};
}

/// The divisor of a division is not zero.
Value compute(TokenKind operation, Value left, Value right) {
  const bool isUnsigned = left.isUnsigned || right.isUnsigned;
  const uint64_t a = left.bits;
  const uint64_t b = right.bits;
  const auto order = isUnsigned ? a <=> b : int64_t(a) <=> int64_t(b);
  const bool byMinusOne = !isUnsigned && b == UINT64_MAX; // Which could overflow.
  switch (operation) {
  case Star: return {a * b, isUnsigned};
  case Slash: return {isUnsigned ? a / b : byMinusOne ? -a : int64_t(a) / int64_t(b), isUnsigned};
  case Percent: return {isUnsigned ? a % b : byMinusOne ? 0 : int64_t(a) % int64_t(b), isUnsigned};
  case Plus: return {a + b, isUnsigned};
  case Minus: return {a - b, isUnsigned};
  case LessLess: return shift(left, right, true);
  case GreaterGreater: return shift(left, right, false);
  case Less: return {std::is_lt(order)};
  case Greater: return {std::is_gt(order)};
  case LessEqual: return {std::is_lteq(order)};
  case GreaterEqual: return {std::is_gteq(order)};
  case EqualEqual: return {a == b};
  case ExclaimEqual: return {a != b};
  case Amp: return {a & b, isUnsigned};
  case Caret: return {a ^ b, isUnsigned};
  case Pipe: return {a | b, isUnsigned};
  case AmpAmp: return {a && b};
  case PipePipe: return {a || b};
  default: return right;
  }
}

class Evaluator {
public:
  Evaluator(Context &context, Expander &expander, Reader &reader)
      : context_(context), expander_(expander), reader_(reader), token_(expander.next()) {}

  std::optional<uint64_t> run() {
    const Value value = parseBinary(1, true);
    if (!token_.is(End))
      fail(segue::format("expected an operator before '{}' in the condition", token_.text()));
    return failed_ ? std::nullopt : std::optional(value.bits);
  }

private:
  /// An expression whose operators bind at least as tightly as `least`. Division by zero matters only if it `counts`.
  Value parseBinary(unsigned least, bool counts) {
    const llvm::SaveAndRestore deeper(depth_, depth_ + 1);
    Value left = parseUnary(counts);
    for (unsigned level = 0; (level = precedence(token_.kind)) >= least;) {
      const Token operation = take();
      if (operation.is(Question)) {
        const Value ifTrue = parseBinary(1, counts && left.bits);
        expect(Colon);
        const Value ifFalse = parseBinary(level, counts && !left.bits);
        left = {left.bits ? ifTrue.bits : ifFalse.bits, ifTrue.isUnsigned || ifFalse.isUnsigned};
        continue;
      }
      const bool isDecided = operation.is(left.bits ? PipePipe : AmpAmp);
      Value right = parseBinary(level + 1, counts && !isDecided);
      if (right.bits == 0 && (operation.is(Slash) || operation.is(Percent))) {
        if (counts)
          fail("the condition divides by zero", operation.location);
        right.bits = 1;
      }
      left = compute(operation.kind, left, right);
    }
    return left;
  }

  Value parseUnary(bool counts) {
    const llvm::SaveAndRestore deeper(depth_, depth_ + 1);
    if (depth_ > 2 * maxDepth)
      return fail(segue::format("the condition is nested more than {} deep; split it up", maxDepth));
    if (token_.is(Plus) || token_.is(Minus) || token_.is(Tilde) || token_.is(Exclaim)) {
      const TokenKind operation = take().kind;
      const auto [bits, isUnsigned] = parseUnary(counts);
      if (operation == Exclaim)
        return {bits == 0};
      return {operation == Minus ? -bits : operation == Tilde ? ~bits : bits, isUnsigned};
    }
    if (token_.is(LeftParen)) {
      take();
      const Value value = parseBinary(1, counts);
      expect(RightParen);
      return value;
    }
    const Value value = token_.is(TokenKind::Identifier) ? readName(counts) : readConstant();
    take();
    return value;
  }

  Value readConstant() {
    if (token_.is(Character)) {
      const auto literal = readCharacter(token_, context_.platform, context_.warnings);
      return literal ? Value{uint64_t(literal->value), literal->encoding != Encoding::Plain && literal->value >= 0}
                     : fail({});
    }
    if (token_.is(End))
      return fail("the condition ends where a value should come");
    if (!token_.is(Number) || isFloating(token_))
      return fail(segue::format("expected an integer in the condition, not '{}'", token_.text()));
    const auto literal = readInteger(token_, context_.diags);
    return literal ? Value{literal->value, literal->isUnsigned || literal->value > INT64_MAX} : fail({});
  }

  Value readName(bool counts) {
    const Macro *macro = token_.identifier->macro;
    if (token_.isName("defined"))
      return readDefined();
    if (macro && macro->isOperator() && macro->kind != Macro::Kind::Pragma)
      return readFileTest(macro->kind);
    if (context_.language.atLeast(Standard::C23) && (token_.isName("true") || token_.isName("false")))
      return {token_.isName("true")};
    if (token_.isName("sizeof"))
      return fail(
          "'sizeof' is not known to the preprocessor; use '_Static_assert', or a macro such as '__SIZEOF_INT__'");
    if (counts && !macro)
      context_.warnings.warn(Warning::Undef, token_.location, "'{}' is not defined, and counts as 0", token_.text());
    return {};
  }

  Value readDefined() {
    Token name = expander_.nextUnexpanded();
    const bool hasParentheses = name.is(LeftParen);
    if (hasParentheses)
      name = expander_.nextUnexpanded();
    if (!name.is(TokenKind::Identifier) || (hasParentheses && !expander_.nextUnexpanded().is(RightParen)))
      return fail("'defined' needs the name of a macro, alone or in parentheses");
    return {name.identifier->macro != nullptr};
  }

  Value readFileTest(Macro::Kind kind) {
    if (!expander_.next().is(LeftParen))
      return fail(segue::format("'{}' needs the name of a file in parentheses", token_.text()));
    if (kind == Macro::Kind::HasEmbed)
      return readHasEmbed();
    const std::optional<HeaderName> header = reader_.parseHeaderName();
    if (!header || !expander_.next().is(RightParen))
      return fail(segue::format("expected ')' to end '{}'", token_.text()));
    return {reader_.find(*header, kind == Macro::Kind::HasIncludeNext).has_value()};
  }

  Value readHasEmbed() {
    enum : uint8_t { NotFound, Found, Empty };
    const std::optional<Embedding> embedding = reader_.parseEmbedding(RightParen);
    const auto found = embedding && !embedding->unknownParameter ? reader_.find(embedding->header) : std::nullopt;
    uint64_t size = 0;
    if (!found || llvm::sys::fs::file_size(found->path, size))
      return {NotFound};
    return {size && embedding->limit ? Found : Empty};
  }

  Token take() { return std::exchange(token_, failed_ ? Token{} : expander_.next()); }

  void expect(TokenKind kind) {
    if (!token_.is(kind))
      fail(segue::format("expected '{}' in the condition", spelling(kind)));
    take();
  }

  /// Gives up on the rest of the condition. With no message, one has been given already.
  Value fail(std::string_view message, SourceLocation where = {}) {
    if (!std::exchange(failed_, true) && !context_.stopped && !message.empty())
      context_.diags.report(Severity::Error, where ? where : token_.location, message);
    token_ = {};
    return {};
  }

  Context &context_;
  Expander &expander_;
  Reader &reader_;
  Token token_;
  unsigned depth_ = 0;
  bool failed_ = false;
};

} // namespace

std::optional<uint64_t> evaluate(Context &context, Expander &expander, Reader &reader, std::span<const Token> tokens,
                                 SourceLocation where) {
  const Expander::Excerpt excerpt(expander, tokens, tokens.empty() ? where : tokens.back().location);
  return Evaluator(context, expander, reader).run();
}

} // namespace segue::frontend
