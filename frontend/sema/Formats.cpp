// Reading conversion specifications (C23 7.23.6).
#include "frontend/sema/Formats.h"

namespace segue::frontend {

using enum TypeKind;

namespace {

class FormatChecker {
public:
  FormatChecker(SemaContext &context, const Expr &format, llvm::ArrayRef<Expr *> arguments, bool scans)
      : context_(context),
        types_(context.types),
        where_(format.location),
        rest_(format.bytes),
        arguments_(arguments),
        scans_(scans) {}

  void run() {
    while (!(rest_ = rest_.drop_until([](char c) { return c == '%'; })).empty())
      if (!rest_.consume_front("%%") && !checkConversion())
        return;
    if (!arguments_.empty())
      context_.warn(Warning::Format, arguments_.front()->location, "the format has no conversion for this argument");
  }

private:
  void skip(llvm::StringRef characters) { rest_ = rest_.ltrim(characters); }
  llvm::StringRef conversionSoFar() const { return {start_, size_t(rest_.data() - start_)}; }

  /// False if the rest of the format cannot be matched up.
  bool checkConversion() {
    start_ = rest_.data();
    rest_ = rest_.drop_front();
    const bool isSuppressed = scans_ && rest_.consume_front("*");
    if (!scans_)
      skip("-+ #0'");
    if (!checkNumber() || (!scans_ && rest_.consume_front(".") && !checkNumber()))
      return false;
    const Distance distance = takeDistance();
    const QualType integer = takeLength();
    const char letter = rest_.empty() ? '\0' : rest_.front();
    rest_ = rest_.substr(1);
    if (letter == '[')
      rest_ = rest_.substr(rest_.starts_with('^') ? 2 : 1).split(']').second;
    const QualType wanted = wantedType(letter, integer, distance);
    if (!wanted)
      context_.warn(Warning::Format, where_, "'{}' is not a known conversion", conversionSoFar());
    return wanted && (isSuppressed || checkArgument(wanted));
  }

  bool checkNumber() {
    skip("0123456789");
    return scans_ || !rest_.consume_front("*") || checkArgument(types_.intType());
  }

  /// DOS libraries take `%Fs` and `%Np`.
  Distance takeDistance() {
    if (!types_.layout().isSegmented() || rest_.size() < 2 || !llvm::StringRef("spn").contains(rest_[1]))
      return Distance::Default;
    if (rest_.consume_front("F"))
      return Distance::Far;
    return rest_.consume_front("N") ? Distance::Near : Distance::Default;
  }

  /// The integer type that the length modifier names. `L` is taken as `ll`.
  QualType takeLength() {
    if (rest_.consume_front("wf") || rest_.consume_front("w")) {
      unsigned bits = 0;
      return rest_.consumeInteger(10, bits) ? types_.intType() : types_.integer(bits, true);
    }
    const std::array<std::pair<llvm::StringRef, TypeKind>, 8> lengths{{{"hh", SignedChar},
                                                                       {"h", Short},
                                                                       {"ll", LongLong},
                                                                       {"l", Long},
                                                                       {"L", LongLong},
                                                                       {"j", LongLong},
                                                                       {"z", types_.differenceType()->kind},
                                                                       {"t", types_.differenceType()->kind}}};
    for (const auto &[text, kind] : lengths)
      if (rest_.consume_front(text))
        return types_[kind];
    return types_.intType();
  }

  QualType wantedType(char letter, QualType integer, Distance distance) {
    const auto isAmong = [&](llvm::StringRef letters) { return letters.contains(letter); };
    const auto pointerTo = [&](QualType type) { return types_.pointerTo(type.at(distance)); };
    const QualType character = integer->is(Long) ? types_.wideCharType() : types_.charType();
    QualType type;
    if (isAmong("diuoxXbBn"))
      type = isAmong("din") ? integer : types_.withSign(integer, false);
    else if (isAmong("aAeEfFgG"))
      type = types_[integer->is(LongLong) ? LongDouble : integer->is(Long) ? Double : Float];
    else if (letter == 'p')
      type = pointerTo(types_.voidType());
    else if (isAmong(scans_ ? "cs[" : "cs"))
      type = character;
    else
      return {};
    return scans_ || isAmong("sn") ? pointerTo(type) : types_.promotedArgument(type);
  }

  static bool matches(QualType given, QualType wanted) {
    if (given->size != wanted->size || given->isFloating() != wanted->isFloating() ||
        given->isPointerLike() != wanted->isPointerLike() || !given->isScalar())
      return false;
    return !given->isPointer() || wanted->base->isVoid() || matches(given->base, wanted->base);
  }

  bool checkArgument(QualType wanted) {
    if (arguments_.empty()) {
      context_.warn(Warning::Format, where_, "'{}' has no argument", conversionSoFar());
      return false;
    }
    const Expr &argument = *arguments_.consume_front();
    if (!matches(argument.type, wanted))
      context_.warn(Warning::Format, argument.location, "'{}' expects '{}', but this has type '{}'", conversionSoFar(),
                    wanted, argument.type);
    return true;
  }

  SemaContext &context_;
  Types &types_;
  SourceLocation where_;
  llvm::StringRef rest_;
  const char *start_ = nullptr;
  llvm::ArrayRef<Expr *> arguments_;
  bool scans_;
};

} // namespace

void checkFormat(SemaContext &context, const Properties &function, llvm::ArrayRef<Expr *> arguments) {
  if (function.firstFormatted <= function.formatIndex || arguments.size() + 1 < function.firstFormatted)
    return;
  const Expr *format = arguments[function.formatIndex - 1];
  while (format->is(ExprKind::Convert) || format->is(ExprKind::AddressOf))
    format = format->operand();
  if (format->is(ExprKind::String) && format->type->base->size == 1)
    FormatChecker(context, *format, arguments.drop_front(function.firstFormatted - 1), function.formatScans).run();
}

} // namespace segue::frontend
