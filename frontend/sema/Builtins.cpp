// The table of builtin functions, and what each stands for.
#include "frontend/sema/Builtins.h"

#include "frontend/sema/Library.h"
#include "frontend/sema/Numerics.h"

namespace segue::frontend {

using enum Operator;

namespace {

/// One call of a builtin, with its arguments converted as its row says.
struct Call {
  Expressions &expressions;
  SemaContext &context;
  Trees &trees;
  Types &types;
  Numerics numerics;
  SourceLocation where;
  llvm::SmallVector<Expr *, 4> arguments;
  QualType result; ///< Null if it depends on the arguments.

  Expr *nothing() const { return trees.convert(trees.zero(types.intType()), types.voidType()); }
  /// `value`, after the effects of the arguments from the `first` on.
  Expr *afterEffects(size_t first, Expr *value) const {
    for (Expr *argument : llvm::reverse(llvm::drop_begin(arguments, first)))
      value = argument->hasEffects ? trees.comma(argument, value) : value;
    return value;
  }
  Expr *withFirstTwo(llvm::function_ref<Expr *(Expr *, Expr *)> use) const {
    return trees.letBoth(arguments[0], arguments[1], use);
  }
};

template <Expr *(Numerics::*operation)(Expr *)> Expr *unary(Call &call) {
  return call.trees.let(call.arguments[0], [&](Expr *x) { return (call.numerics.*operation)(x); });
}

Expr *firstArgument(Call &call) {
  if (llvm::none_of(llvm::drop_begin(call.arguments), [](const Expr *other) { return other->hasEffects; }))
    return call.arguments[0];
  return call.trees.let(call.arguments[0], [&](Expr *first) { return call.afterEffects(1, first); });
}

Expr *onlyEffects(Call &call) { return call.afterEffects(0, call.nothing()); }
Expr *unreachable(Call &call) { return call.trees.node(ExprKind::Unreachable, call.result); }
Expr *allocate(Call &call) { return call.trees.node(ExprKind::StackAllocate, call.result, call.arguments[0]); }

Expr *isConstant(Call &call) {
  const Expr *object = pointedObject(*call.arguments[0]);
  return call.trees.integer(call.result, call.arguments[0]->isConstant() || (object && object->is(ExprKind::String)));
}

Expr *objectSize(Call &call) {
  const Expr *mode = call.expressions.integerConstant(call.arguments[1], "the kind of size");
  return call.trees.integer(call.result, mode && mode->integer & 2 ? 0 : UINT64_MAX);
}

Expr *classifyType(Call &call) {
  const Type &type = *call.arguments[0]->type;
  // gcc's numbers for the classes.
  const std::array<std::pair<bool, unsigned>, 6> classes{{{type.isInteger(), 1},
                                                          {type.isPointerLike(), 5},
                                                          {type.isFloating(), 8},
                                                          {type.isComplex(), 9},
                                                          {type.is(TypeKind::Struct), 12},
                                                          {type.is(TypeKind::Union), 13}}};
  const auto *found = llvm::find_if(classes, [](const auto &row) { return row.first; });
  return call.trees.integer(call.result, found == classes.end() ? 0 : found->second);
}

Expr *startArguments(Call &call) {
  if (!call.context.function || !call.context.function->type->isVariadic)
    return call.context.reject(call.where, "'va_start' needs a function whose parameters end with '...'");
  Expr *first = call.trees.node(ExprKind::VariadicArguments, call.types.pointerTo(call.types.charType()));
  return call.trees.convert(call.expressions.assign(call.where, call.arguments[0], first), call.result);
}

Expr *copyArguments(Call &call) {
  return call.trees.convert(call.expressions.assign(call.where, call.arguments[0], call.arguments[1]), call.result);
}

Expr *infinity(Call &call) { return call.trees.floating(call.result, llvm::APFloat::getInf(semanticsOf(call.result))); }

template <bool signals> Expr *notANumber(Call &call) {
  const Expr *text = pointedObject(*call.arguments[0]);
  if (!text || !text->is(ExprKind::String))
    return call.context.reject(call.where, "the payload of a NaN must be a string literal");
  llvm::APInt payload;
  const llvm::APInt *given = llvm::StringRef(text->bytes).getAsInteger(0, payload) ? nullptr : &payload;
  const auto make = signals ? llvm::APFloat::getSNaN : llvm::APFloat::getQNaN;
  return call.trees.floating(call.result, make(semanticsOf(call.result), false, given));
}

Expr *copySign(Call &call) {
  return call.withFirstTwo([&](Expr *x, Expr *sign) { return call.numerics.copySign(x, sign); });
}

Expr *classifyFloat(Call &call) {
  const llvm::ArrayRef<Expr *> answers = call.arguments; // For a NaN, an infinity, a normal, a subnormal and zero.
  return call.trees.let(answers[5], [&](Expr *x) {
    Trees &trees = call.trees;
    Expr *finite =
        trees.conditional(call.numerics.isNormal(x), answers[2], trees.conditional(x, answers[3], answers[4]));
    return trees.conditional(call.numerics.isNan(x), answers[0],
                             trees.conditional(call.numerics.isInfinite(x), answers[1], finite));
  });
}

template <Operator op> Expr *compare(Call &call) {
  return call.expressions.binary(call.where, op, call.arguments[0], call.arguments[1]);
}

template <bool unordered> Expr *compareTwice(Call &call) {
  return call.withFirstTwo([&](Expr *a, Expr *b) {
    const auto test = [&](Operator op, Expr *x, Expr *y) { return call.expressions.binary(call.where, op, x, y); };
    return unordered ? test(LogicalOr, test(NotEqual, a, a), test(NotEqual, b, b))
                     : test(LogicalOr, test(Less, a, b), test(Greater, a, b));
  });
}

Expr *makeComplex(Call &call) {
  return call.trees.makeComplex(call.arguments[0], call.trees.convert(call.arguments[1], call.arguments[0]->type));
}

template <unsigned index> Expr *complexPart(Call &call) {
  return call.expressions.complexPart(call.where, call.arguments[0], index);
}

Expr *conjugate(Call &call) { return call.expressions.unary(call.where, Xor, call.arguments[0]); }

/// The third argument points to where the result goes or, if it is not a pointer, only gives its type.
template <Operator op> Expr *overflow(Call &call) {
  Expr *third = call.arguments[2];
  const bool stores = third->type->isPointer();
  const QualType type = (stores ? third->type->base : third->type).unqualified();
  if (!type->isInteger() || !type->isComplete || type->isBool() || !call.arguments[0]->type->isInteger() ||
      !call.arguments[1]->type->isInteger())
    return call.context.reject(call.where, "checked arithmetic needs two integers and a place for a third");
  return call.withFirstTwo([&](Expr *a, Expr *b) {
    return call.numerics.checked(op, a, b, type, [&](Expr *result, Expr *overflowed) {
      return stores ? call.trees.comma(call.trees.assign(call.trees.deref(third), result), overflowed)
                    : call.afterEffects(2, overflowed);
    });
  });
}

/// Which suffixes a builtin's name may have, each of which widens its types.
enum Family : uint8_t { Single, Integers, Floats };

struct Row {
  std::string_view name;
  /// As for typeOfLetter. Also `*` for any value, `r` for any float, `&` for an operand left as it is, and `.` for
  /// more.
  std::string_view signature;
  Expr *(*expand)(Call &);
  Family family = Single;
};

constexpr auto rows = std::to_array<Row>({
    {"va_start", "v&.", startArguments},
    {"c23_va_start", "v&.", startArguments},
    {"va_copy", "v&*", copyArguments},
    {"va_end", "v*", onlyEffects},
    {"alloca", "pz", allocate},
    {"expect", "lll", firstArgument},
    {"expect_with_probability", "llld", firstArgument},
    {"assume_aligned", "pPz.", firstArgument},
    {"prefetch", "v*.", onlyEffects},
    {"unreachable", "v", unreachable},
    {"constant_p", "i*", isConstant},
    {"object_size", "z**", objectSize},
    {"classify_type", "i*", classifyType},
    {"popcount", "iI", unary<&Numerics::countOnes>, Integers},
    {"parity", "iI", unary<&Numerics::parity>, Integers},
    {"clz", "iI", unary<&Numerics::leadingZeros>, Integers},
    {"ctz", "iI", unary<&Numerics::trailingZeros>, Integers},
    {"ffs", "iI", unary<&Numerics::firstSet>, Integers},
    {"clrsb", "ii", unary<&Numerics::redundantSignBits>, Integers},
    {"bswap16", "22", unary<&Numerics::swapBytes>},
    {"bswap32", "44", unary<&Numerics::swapBytes>},
    {"bswap64", "88", unary<&Numerics::swapBytes>},
    {"abs", "ii", unary<&Numerics::absolute>},
    {"labs", "ll", unary<&Numerics::absolute>},
    {"llabs", "qq", unary<&Numerics::absolute>},
    {"add_overflow", "b***", overflow<Add>},
    {"sub_overflow", "b***", overflow<Subtract>},
    {"mul_overflow", "b***", overflow<Multiply>},
    {"add_overflow_p", "b***", overflow<Add>},
    {"sub_overflow_p", "b***", overflow<Subtract>},
    {"mul_overflow_p", "b***", overflow<Multiply>},
    {"sadd_overflow", "bii*", overflow<Add>, Integers},
    {"ssub_overflow", "bii*", overflow<Subtract>, Integers},
    {"smul_overflow", "bii*", overflow<Multiply>, Integers},
    {"uadd_overflow", "bII*", overflow<Add>, Integers},
    {"usub_overflow", "bII*", overflow<Subtract>, Integers},
    {"umul_overflow", "bII*", overflow<Multiply>, Integers},
    {"inf", "d", infinity, Floats},
    {"huge_val", "d", infinity, Floats},
    {"nan", "dS", notANumber<false>, Floats},
    {"nans", "dS", notANumber<true>, Floats},
    {"fabs", "dd", unary<&Numerics::clearSign>, Floats},
    {"copysign", "ddd", copySign, Floats},
    {"signbit", "ir", unary<&Numerics::signBit>, Floats},
    {"isnan", "ir", unary<&Numerics::isNan>, Floats},
    {"isinf", "ir", unary<&Numerics::isInfinite>, Floats},
    {"isinf_sign", "ir", unary<&Numerics::infinitySign>},
    {"isfinite", "ir", unary<&Numerics::isFinite>},
    {"finite", "id", unary<&Numerics::isFinite>, Floats},
    {"isnormal", "ir", unary<&Numerics::isNormal>},
    {"fpclassify", "iiiiiir", classifyFloat},
    {"isless", "i**", compare<Less>},
    {"islessequal", "i**", compare<LessEqual>},
    {"isgreater", "i**", compare<Greater>},
    {"isgreaterequal", "i**", compare<GreaterEqual>},
    {"islessgreater", "i**", compareTwice<false>},
    {"isunordered", "i**", compareTwice<true>},
    {"complex", "*rr", makeComplex},
    {"creal", "d*", complexPart<0>, Floats},
    {"cimag", "d*", complexPart<1>, Floats},
    {"conj", "**", conjugate, Floats},
});

/// A row, and how many steps its suffix widens it by: 1 for `l`, 2 for `ll`, and -1 for `f`.
struct Found {
  const Row *row = nullptr;
  int widening = 0;
};

Found find(llvm::StringRef name) {
  constexpr llvm::StringRef ending = "_overflow"; // A suffix comes before this.
  for (const Row &row : rows) {
    llvm::StringRef stem = row.name, suffix = name;
    if ((stem.consume_back(ending) && !suffix.consume_back(ending)) || !suffix.consume_front(stem))
      continue;
    if (suffix.empty() || (suffix == "l" && row.family != Single) || (suffix == "ll" && row.family == Integers))
      return {&row, int(suffix.size())};
    if (suffix == "f" && row.family == Floats)
      return {&row, -1};
  }
  return {};
}

QualType typeOf(char letter, const Found &found, Types &types) {
  if (found.row->family == Floats && letter == 'd')
    letter = "fde"[found.widening + 1];
  else if (found.row->family == Integers && llvm::toLower(letter) == 'i')
    letter = (letter == 'i' ? "ilq" : "ILQ")[found.widening];
  return typeOfLetter(letter, types);
}

Expr *convertArgument(Call &call, Expr *argument, char letter, const Found &found) {
  if (letter == '&')
    return argument;
  argument = call.expressions.value(argument);
  if (letter == 'r' && !argument->type->isFloating() && !argument->isInvalid())
    return call.context.reject(argument->location, "this must be a floating value, not '{}'", argument->type);
  if (letter == '*' || letter == 'r')
    return argument;
  return call.expressions.assignable(argument, typeOf(letter, found, call.types),
                                     {Purpose::Argument, unsigned(call.arguments.size() + 1)});
}

} // namespace

bool isBuiltinFunction(std::string_view name) {
  // gcc's own `setjmp` and `longjmp` take a buffer that is too small for the library's.
  return find(name).row || name == "trap" || (isLibraryFunction(name) && !name.ends_with("jmp"));
}

Expr *callBuiltin(Expressions &expressions, SourceLocation where, std::string_view name,
                  llvm::ArrayRef<Expr *> arguments) {
  SemaContext &context = expressions.context();
  if (name == "trap")
    return expressions.callUndeclared(where, &context.names.get("__builtin_abort"), arguments);
  const Found found = find(name);
  if (!found.row)
    return nullptr;
  llvm::StringRef parameters = found.row->signature.substr(1);
  const bool takesMore = parameters.consume_back(".");
  if (takesMore ? arguments.size() < parameters.size() : arguments.size() != parameters.size())
    return context.reject(where, "'__builtin_{}' takes {} arguments, but is given {}", name, parameters.size(),
                          arguments.size());
  Call call{expressions, context, context.trees, context.types, {context.trees, context.types}, where};
  for (size_t i = 0; i < arguments.size(); ++i) {
    call.arguments.push_back(convertArgument(call, arguments[i], i < parameters.size() ? parameters[i] : '*', found));
    if (call.arguments.back()->isInvalid())
      return call.arguments.back();
  }
  if (const char letter = found.row->signature.front(); letter != '*')
    call.result = typeOf(letter, {found.row, found.row->family == Floats ? found.widening : 0}, context.types);
  context.trees.location = where;
  Expr *result = found.row->expand(call);
  return call.result && !result->isInvalid() ? context.trees.convert(expressions.value(result), call.result) : result;
}

} // namespace segue::frontend
