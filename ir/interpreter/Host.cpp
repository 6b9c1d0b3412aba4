#include "ir/interpreter/Host.h"

#include <llvm/Support/Format.h>

namespace segue::ir::interpreter {
namespace {

using llvm::APInt;
using llvm::StringRef;

const TypedBits &argument(const HostCall &call, size_t index) {
  if (index >= call.arguments.size())
    throw Trap{"a library function got too few arguments"};
  return call.arguments[index];
}

uint64_t number(const HostCall &call, size_t index) { return argument(call, index).bits.getLimitedValue(); }
int64_t signedNumber(const HostCall &call, size_t index) {
  return argument(call, index).bits.sextOrTrunc(64).getSExtValue();
}

const TypedBits &pointer(const HostCall &call, size_t index) {
  if (!argument(call, index).type.isPointer())
    throw Trap{"a library function got a number for a pointer"};
  return call.arguments[index];
}

std::string text(const HostCall &call, size_t index, uint64_t limit = UINT64_MAX) {
  return call.memory.string(pointer(call, index), limit);
}

template <class Item> std::string formatted(const std::string &specification, Item item) {
  std::string result;
  llvm::raw_string_ostream(result) << llvm::format(specification.c_str(), item);
  return result;
}

/// One conversion of `printf`. The argument's own type says how wide it is.
std::string convert(const HostCall &call, size_t index, const std::string &flags, StringRef length, char conversion) {
  if (conversion == 's')
    return formatted(flags + conversion, text(call, index).c_str());
  if (conversion == 'c')
    return formatted(flags + conversion, int(number(call, index)));
  APInt bits = argument(call, index).bits;
  if (StringRef("aefgAEFG").contains(conversion))
    return formatted(flags + conversion, bits.zextOrTrunc(64).bitsToDouble());
  if (!StringRef("diouxX").contains(conversion))
    throw Trap{format("printf has no conversion '%{}' here", conversion)};
  if (length.starts_with('h'))
    bits = bits.zextOrTrunc(length == "h" ? 16 : 8);
  const bool isSigned = conversion == 'd' || conversion == 'i';
  return formatted(flags + "ll" + conversion, (isSigned ? bits.sextOrTrunc(64) : bits.zextOrTrunc(64)).getZExtValue());
}

std::string formatArguments(const HostCall &call, size_t next) {
  const std::string pattern = text(call, next++);
  StringRef rest = pattern;
  const auto take = [&](size_t count) { return std::exchange(rest, rest.substr(count)).take_front(count); };
  std::string result = take(rest.find('%')).str();
  while (rest.consume_front("%")) {
    std::string flags = "%";
    for (const char flag : take(rest.find_first_not_of("-+ #.*0123456789")))
      flags += flag == '*' ? std::to_string(int16_t(number(call, next++))) : std::string(1, flag);
    const StringRef length = take(rest.find_first_not_of("hljztL")), conversion = take(1);
    result += conversion.empty() || conversion == "%" ? "%" : convert(call, next++, flags, length, conversion.front());
    result += take(rest.find('%'));
  }
  return result;
}

int64_t write(const HostCall &call, const std::string &bytes) {
  call.out << bytes;
  return std::ssize(bytes);
}

/// Stores a string and its terminator at the first argument.
int64_t storeText(const HostCall &call, const std::string &bytes) {
  for (size_t i = 0; i <= bytes.size(); ++i)
    call.memory.byte(pointer(call, 0), i) = bytes.c_str()[i];
  return std::ssize(bytes);
}

int64_t copyBytes(const HostCall &call) {
  call.memory.copy(pointer(call, 0), pointer(call, 1), number(call, 2));
  return signedNumber(call, 0);
}

int64_t fillBytes(const HostCall &call) {
  call.memory.fill(pointer(call, 0), number(call, 1), number(call, 2));
  return signedNumber(call, 0);
}

int64_t compareBytes(const HostCall &call) {
  for (uint64_t i = 0; i < number(call, 2); ++i)
    if (const int difference = call.memory.byte(pointer(call, 0), i) - call.memory.byte(pointer(call, 1), i))
      return difference;
  return 0;
}

int64_t copyText(const HostCall &call) {
  storeText(call, text(call, 1));
  return signedNumber(call, 0);
}

int64_t allocate(const HostCall &call, uint64_t size) {
  return call.result.isPointer() ? call.memory.allocate(call.result, size, 8).bits.getSExtValue() : 0;
}

struct LibraryFunction {
  StringRef name;
  int64_t (*run)(const HostCall &);
};

constexpr auto library = std::to_array<LibraryFunction>({
    {"abort", [](const HostCall &) -> int64_t { throw Trap{"the program called abort"}; }},
    {"exit", [](const HostCall &c) -> int64_t { throw Exit{uint8_t(number(c, 0))}; }},
    {"putchar", [](const HostCall &c) { return write(c, {char(number(c, 0))}) * uint8_t(number(c, 0)); }},
    {"puts", [](const HostCall &c) { return write(c, text(c, 0) + '\n'); }},
    {"printf", [](const HostCall &c) { return write(c, formatArguments(c, 0)); }},
    {"sprintf", [](const HostCall &c) { return storeText(c, formatArguments(c, 1)); }},
    {"memcpy", copyBytes},
    {"memmove", copyBytes},
    {"memset", fillBytes},
    {"memcmp", compareBytes},
    {"strcpy", copyText},
    {"strlen", [](const HostCall &c) -> int64_t { return std::ssize(text(c, 0)); }},
    {"strcmp", [](const HostCall &c) -> int64_t { return StringRef(text(c, 0)).compare(text(c, 1)); }},
    {"abs", [](const HostCall &c) { return std::abs(signedNumber(c, 0)); }},
    {"malloc", [](const HostCall &c) { return allocate(c, number(c, 0)); }},
    {"farmalloc", [](const HostCall &c) { return allocate(c, number(c, 0)); }},
    {"calloc", [](const HostCall &c) { return allocate(c, llvm::SaturatingMultiply(number(c, 0), number(c, 1))); }},
    {"free", [](const HostCall &) -> int64_t { return 0; }},
    {"farfree", [](const HostCall &) -> int64_t { return 0; }},
});

/// A helper's name is its stem, a mode for each distinct type (operand first), and perhaps a digit.
struct Helper {
  StringRef stem;
  Opcode onIntegers, onFloats = onIntegers;
};

constexpr auto helpers = std::to_array<Helper>({
    {"add", Opcode::Add, Opcode::FAdd},
    {"sub", Opcode::Sub, Opcode::FSub},
    {"mul", Opcode::Mul, Opcode::FMul},
    {"div", Opcode::SDiv, Opcode::FDiv},
    {"udiv", Opcode::UDiv},
    {"mod", Opcode::SRem},
    {"umod", Opcode::URem},
    {"ashl", Opcode::Shl},
    {"lshr", Opcode::LShr},
    {"ashr", Opcode::AShr},
    {"neg", Opcode::FNeg},
    {"extend", Opcode::FloatCast},
    {"trunc", Opcode::FloatCast},
    {"fix", Opcode::FloatToSInt},
    {"fixuns", Opcode::FloatToUInt},
    {"float", Opcode::SIntToFloat},
    {"floatun", Opcode::UIntToFloat},
    {"eq", Opcode::Compare},
    {"ne", Opcode::Compare},
    {"lt", Opcode::Compare},
    {"le", Opcode::Compare},
    {"gt", Opcode::Compare},
    {"ge", Opcode::Compare},
    {"unord", Opcode::Compare},
});

constexpr auto modes = std::to_array<std::pair<StringRef, Type>>({{"hi", Type::integer(16)},
                                                                  {"si", Type::integer(32)},
                                                                  {"di", Type::integer(64)},
                                                                  {"sf", Type::floating(32)},
                                                                  {"df", Type::floating(64)}});

std::optional<Type> takeMode(StringRef &name) {
  const auto *found = llvm::find_if(modes, [&](const auto &mode) { return name.consume_back(mode.first); });
  return found == modes.end() ? std::nullopt : std::optional(found->second);
}

/// The sign of the result is the outcome. For unordered operands it is whichever makes the named comparison false.
int64_t compareFloats(StringRef stem, const TypedBits &a, const TypedBits &b) {
  const llvm::APFloat left(floatSemantics(a.type), a.bits), right(floatSemantics(b.type), b.bits);
  if (left.isNaN() || right.isNaN())
    return stem.starts_with('g') ? -1 : 1;
  return stem == "unord" ? 0 : int(left > right) - int(left < right);
}

std::optional<APInt> callHelper(StringRef name, const HostCall &call) {
  name = name.rtrim("23");
  const std::optional<Type> result = takeMode(name);
  if (!result)
    return std::nullopt;
  const Type operandType = takeMode(name).value_or(*result);
  const auto *helper = llvm::find_if(helpers, [&](const Helper &each) { return each.stem == name; });
  if (helper == helpers.end() || call.arguments.empty())
    return std::nullopt;
  llvm::SmallVector<TypedBits, 2> operands;
  for (const TypedBits &given : call.arguments)
    operands.push_back({operandType, given.bits.zextOrTrunc(operandType.bits())});
  const Opcode opcode = operandType.isFloat() ? helper->onFloats : helper->onIntegers;
  if (opcode == Opcode::Compare)
    return APInt(64, compareFloats(name, operands.front(), operands.back()));
  std::optional<APInt> value = evaluate(call.memory.layout(), opcode, *result, operands);
  if (!value)
    throw Trap{"division by zero"};
  return value;
}

} // namespace

std::optional<APInt> callHost(StringRef name, const HostCall &call) {
  const auto *function = llvm::find_if(library, [&](const LibraryFunction &each) { return each.name == name; });
  return function == library.end() ? callHelper(name, call) : APInt(64, function->run(call));
}

} // namespace segue::ir::interpreter
