#include "ir/passes/lowering/Lowerer.h"

#include "ir/Fold.h"
#include "ir/Match.h"
#include "ir/analysis/Order.h"
#include "ir/analysis/Ranges.h"
#include "ir/edit/ControlFlow.h"
#include "ir/passes/lowering/Lowering.h"

namespace segue::ir::lowering {

namespace {

std::optional<int64_t> constantOf(Value *value) {
  const auto *constant = dyn_cast<Constant>(value);
  return constant ? constant->bits().trySExtValue() : std::nullopt;
}

Value *lowerCompare(Lowerer &lowerer, Instruction &compare) {
  const Type type = compare.operand(0)->type();
  if (!lowerer.isWide(type))
    return nullptr;
  if (type.isFloat())
    return lowerFloatCompare(lowerer, compare);
  return type.isPointer() ? lowerPointerCompare(lowerer, compare) : lowerIntegerCompare(lowerer, compare);
}

Value *lowerPart(Lowerer &lowerer, Instruction &part) {
  Value *word = lowerer.words(part.operand(0))[part.attributes.immediate];
  return word == &part ? nullptr : word;
}

Value *lowerSegment(Lowerer &lowerer, Instruction &segment) {
  Value *shared = lowerer.segmentOf(AddressSpace(segment.attributes.immediate));
  return shared == &segment ? nullptr : shared;
}

/// Rules see a constant as a Constant, whichever round made it.
Value *lowerJoin(Lowerer &lowerer, Instruction &join) {
  return llvm::all_of(join.operands(), llvm::IsaPred<Constant>) ? lowerer.join(lowerer.words(&join), join.type())
                                                                : nullptr;
}

/// Glue that was looked through is not legal, and must go even when nothing else is optimized.
void eraseUnused(llvm::ArrayRef<Block *> blocks) {
  std::vector<Instruction *> unused;
  for (Block *block : blocks)
    for (Instruction &instruction : *block)
      if (instruction.isUnused() && !instruction.hasSideEffects())
        unused.push_back(&instruction);
  llvm::for_each(unused, eraseIfDead);
}

using Rule = Value *(*)(Lowerer &, Instruction &);

constexpr auto rules = [] {
  using enum Opcode;
  std::array<Rule, trait::table.size()> table{};
  const auto add = [&](Rule rule, std::initializer_list<Opcode> opcodes) {
    for (const Opcode opcode : opcodes)
      table[std::to_underlying(opcode)] = rule;
  };
  add(lowerSum, {Add, Sub});
  add(lowerMultiply, {Mul});
  add(lowerDivide, {SDiv, UDiv, SRem, URem});
  add(lowerWordwise, {And, Or, Xor, Select});
  add(lowerShift, {Shl, LShr, AShr, RotateLeft});
  add(lowerWideMultiply, {SMulWide, UMulWide});
  add(lowerWideDivide, {SDivWide, UDivWide, SRemWide, URemWide});
  add(lowerFloatArithmetic, {FAdd, FSub, FMul, FDiv, FNeg});
  add(lowerCompare, {Compare});
  add(lowerResize, {Trunc, ZExt, SExt});
  add(lowerFloatConversion, {FloatCast, SIntToFloat, UIntToFloat, FloatToSInt, FloatToUInt});
  add(lowerReinterpretation, {Bitcast, PtrToInt, IntToPtr});
  add(lowerPointerCast, {PointerCast});
  add(lowerPointerAdd, {PtrAdd});
  add(lowerPointerDifference, {PtrDiff});
  add(lowerJoin, {Join});
  add(lowerPart, {Part});
  add(lowerSegment, {Segment});
  add(lowerAccess, {Load, Store});
  add(lowerBlockOperation, {MemCopy, MemSet});
  return table;
}();

} // namespace

Operation operationOf(const Instruction &instruction) {
  using enum Opcode;
  const Opcode opcode = instruction.opcode();
  if (opcode == MemCopy || opcode == MemSet)
    return {opcode, 8U * instruction.attributes.alignment, constantOf(instruction.operand(2))};
  if (instruction.operandCount() != 2)
    return {opcode, instruction.type().bits()};
  const Value *sized = instruction.has(trait::Binary) ? &instruction : instruction.operand(1);
  return {opcode, sized->type().bits(), constantOf(instruction.operand(1))};
}

bool Lowerer::run() {
  removeUnreachableBlocks(function());
  const unsigned limit = function().instructionLimit();
  const std::vector<Block *> order = reversePostOrder(function());
  for (Block *block : order)
    splitPhis(*block);
  for (Block *block : order)
    for (Instruction *next = block->firstNonPhi(); next;)
      next = visit(*next);
  eraseUnused(order);
  return function().instructionLimit() != limit;
}

void Lowerer::splitPhis(Block &block) {
  // New phis go first, so a second round splits the wide containers of odd integers.
  for (const bool odd : {true, false})
    for (Instruction &phi : llvm::make_early_inc_range(block)) {
      if (!phi.is(Opcode::Phi))
        break;
      if (odd ? isOdd(phi.type()) : isWide(phi.type()))
        splitPhi(phi);
    }
}

/// What comes in is taken apart by instructions that later fold, so nothing has to wait for a back edge.
void Lowerer::splitPhi(Instruction &phi) {
  const bool odd = isOdd(phi.type());
  const Type type = odd ? containerOf(phi.type()) : pieceOf(phi.type());
  location = phi.location;
  moveTo(phi.block(), phi.block()->firstNonPhi());
  Words pieces;
  for (unsigned i = 0; i < (odd ? 1 : wordCount(phi.type())); ++i) {
    Instruction *piece = Builder::phi(type);
    for (const auto [value, from] : llvm::zip(phi.operands(), phi.blocks()))
      piece->addIncoming(
          Builder(from->terminator()).insert(odd ? Opcode::ZExt : Opcode::Part, type, value, {.immediate = i}), from);
    pieces.push_back(piece);
  }
  moveTo(phi.block(), phi.block()->firstNonPhi());
  phi.replaceAndErase(insert(odd ? Opcode::Trunc : Opcode::Join, phi.type(), pieces));
}

/// Gives the instruction to visit next.
Instruction *Lowerer::visit(Instruction &instruction) {
  Block *block = instruction.block();
  Instruction *previous = instruction.previous();
  moveTo(block, &instruction);
  location = instruction.location;
  Value *result = lower(instruction);
  if (!result) {
    joinOperands(instruction);
    return instruction.next();
  }
  if (result != &instruction)
    instruction.replaceAndErase(result);
  return previous ? previous->next() : &block->front();
}

Value *Lowerer::lower(Instruction &instruction) {
  if (Value *folded = fold(instruction))
    return folded;
  if (hasOddIntegers(instruction))
    return lowerOddIntegers(*this, instruction);
  const Rule rule = rules[std::to_underlying(instruction.opcode())];
  return rule ? rule(*this, instruction) : nullptr;
}

void Lowerer::joinOperands(Instruction &instruction) {
  if (instruction.is(Opcode::Part) || isOdd(instruction.type()))
    return;
  for (Use &use : instruction.operandUses()) {
    Value *value = use.get();
    const bool namesCallee = instruction.is(Opcode::Call) && use.index() == 0 && isa<Function>(value);
    if (isWide(value->type()) && !as(Opcode::Join, value) && !namesCallee)
      use.set(makeJoin(words(value), value->type()));
  }
}

Builder Lowerer::after(Value *definition) const {
  auto *instruction = dyn_cast<Instruction>(definition);
  return Builder(instruction ? instruction->next() : &function().entry()->front());
}

Words Lowerer::words(Value *value) {
  if (!isWide(value->type()))
    return {value};
  if (const Instruction *joined = as(Opcode::Join, value))
    return Words(joined->operands());
  Words &parts = parts_[value];
  const Type type = pieceOf(value->type());
  if (!parts.empty())
    return parts;
  Builder builder = after(value);
  for (unsigned i = 0; i < wordCount(value->type()); ++i) {
    if (const auto *known = dyn_cast<Constant>(value))
      parts.push_back(module().constant(type, known->bits().extractBits(type.bits(), i * type.bits())));
    else if (isa<Undefined>(value))
      parts.push_back(module().undefined(type));
    else
      parts.push_back(builder.insert(Opcode::Part, type, value, {.immediate = i}));
  }
  return parts;
}

Value *Lowerer::join(llvm::ArrayRef<Value *> words, Type type) {
  if (!isWide(type))
    return words.front();
  if (!llvm::all_of(words, llvm::IsaPred<Constant>))
    return makeJoin(words, type);
  llvm::APInt bits(type.bits(), 0);
  for (const auto [index, piece] : llvm::enumerate(words))
    bits.insertBits(cast<Constant>(piece)->bits(), index * piece->type().bits());
  return module().constant(type, bits);
}

/// One for the whole function, so that phis of equal segments fold.
Value *Lowerer::segmentOf(AddressSpace space) {
  Value *&segment = segments_[unsigned(space)];
  if (!segment)
    segment = Builder(&function().entry()->front()).insert(Opcode::Segment, word(), {}, {.immediate = unsigned(space)});
  return segment;
}

Value *Lowerer::low(Value *value) {
  const Type half = halfOf(value->type());
  if (const Instruction *joined = as(Opcode::Join, value))
    return join(llvm::ArrayRef(words(value)).take_front(joined->operandCount() / 2), half);
  return convert(Opcode::Trunc, value, half);
}

Value *Lowerer::high(Value *value) {
  const Type half = halfOf(value->type());
  if (const Instruction *joined = as(Opcode::Join, value))
    return join(llvm::ArrayRef(words(value)).take_back(joined->operandCount() / 2), half);
  if (fitsHalf(value, false))
    return constant(half, 0);
  return convert(Opcode::Trunc, shift(Opcode::LShr, value, half.bits()), half);
}

Value *Lowerer::pair(Value *low, Value *high) {
  const Type type = twiceOf(low->type());
  if (low->type() == word())
    return join({low, high}, type);
  return binary(Opcode::Or, shift(Opcode::Shl, resize(high, type, false), low->type().bits()),
                resize(low, type, false));
}

bool Lowerer::fitsHalf(Value *value, bool isSigned) const {
  const Instruction *joined = as(Opcode::Join, value);
  if (!joined) {
    const unsigned bits = value->type().bits() / 2;
    return isSigned ? quickRange(value).fitsSigned(bits) : quickRange(value).fitsUnsigned(bits);
  }
  using namespace pattern;
  const unsigned count = joined->operandCount() / 2;
  Value *top = joined->operand(count - 1);
  return llvm::all_of(llvm::drop_begin(joined->operands(), count), [&](Value *upper) {
    if (isZero(upper))
      return !isSigned || quickRange(top).isNonNegative();
    if (match(upper, number(-1)))
      return isSigned && quickRange(top).signedMax() < 0;
    return isSigned && match(upper, ashr(is(top), number(top->type().bits() - 1)));
  });
}

std::string Lowerer::modeOf(Type type) {
  constexpr std::string_view integers = "qhsdt";
  if (type.isFloat())
    return type.bits() > 64 ? "xf" : std::string{integers[llvm::Log2_32(type.bytes())], 'f'};
  return {integers[llvm::Log2_32(type.bytes())], 'i'};
}

Value *Lowerer::callHelper(const std::string &name, Type result, llvm::ArrayRef<Value *> arguments) {
  Signature signature{.result = result, .convention = Convention::Register};
  for (const Value *argument : arguments)
    signature.parameters.push_back({argument->type()});
  const std::string symbol = model.helperPrefix + "__" + name;
  Global *helper = module().find(symbol);
  if (!helper) {
    helper = module().addFunction(symbol, layout().pointer(model.helperSpace), signature);
    cast<Function>(helper)->effects = Effects::none();
  }
  return call(helper, module().signature(std::move(signature)), arguments);
}

} // namespace segue::ir::lowering

namespace segue::ir {

bool splitWideValues(Function &function, const PassContext &context) {
  return lowering::Lowerer(function, context, /*isFinal=*/false).run();
}

bool lowerOperations(Function &function, const PassContext &context) {
  return lowering::Lowerer(function, context, /*isFinal=*/true).run();
}

} // namespace segue::ir
