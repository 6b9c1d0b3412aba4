// Gives memory accesses the width of what they really move: adjacent bytes become a word, and a word of which only one
// byte matters becomes that byte.
#include "ir/Builder.h"
#include "ir/Match.h"
#include "ir/analysis/Aliases.h"
#include "ir/edit/ControlFlow.h"
#include "ir/passes/narrowing/Narrowing.h"

namespace segue::ir {

namespace {

using namespace pattern;
using enum Opcode;

/// How far apart, in instructions, two accesses may be.
constexpr unsigned reach = 16;

bool isPlain(const Instruction *access) {
  return access && !access->attributes.isVolatile && !access->attributes.mayReachDevice;
}

/// Whether `later` soon follows `earlier`, and nothing between them has any of `traits`.
bool follows(const Instruction *earlier, const Instruction *later, unsigned traits) {
  const Instruction *each = earlier->next();
  for (unsigned distance = 0; each && each != later && distance < reach && !each->has(traits); ++distance)
    each = each->next();
  return each == later;
}

/// Of the accesses to the two halves of a value, the one at its address. Null unless one access can replace both.
Instruction *leadingHalf(Instruction *low, Instruction *high, const DataLayout &layout) {
  Instruction *first = layout.bigEndian ? high : low, *second = layout.bigEndian ? low : high;
  const uint64_t size = Location::of(*first).size;
  const bool joins = isPlain(low) && isPlain(high) && 16 * size <= layout.wordBits &&
                     Location::of(*second).size == size &&
                     first->attributes.alignment >= std::min<uint64_t>(2 * size, layout.requiredAlignment) &&
                     first->operand(0)->type().space() != AddressSpace::Huge &&
                     AddressParts(first->operand(0)).distanceTo(AddressParts(second->operand(0))) == size;
  return joins ? first : nullptr;
}

/// Where the part of `whole` bytes that starts at bit `position` and has `size` bytes lies in memory.
unsigned offsetOfPart(const DataLayout &layout, unsigned whole, unsigned position, unsigned size) {
  return layout.bigEndian ? whole - size - (position / 8) : position / 8;
}

/// zext (load p) | zext (load p + n) << 8n  ->  load p
Value *joinLoads(Instruction &merge) {
  Instruction *low = nullptr, *high = nullptr;
  const auto loaded = [](Instruction *&load) { return oneUse(zext(oneUse(both(operation(Load, any()), bind(load))))); };
  Constant *count = nullptr;
  if (!match(&merge, operation(merge.opcode(), loaded(low), oneUse(shl(loaded(high), bind(count))))) ||
      count->unsignedValue() != low->type().bits())
    return nullptr;
  Instruction *last = follows(low, high, trait::Writes) ? high : follows(high, low, trait::Writes) ? low : nullptr;
  const Instruction *first = leadingHalf(low, high, merge.function().module().layout());
  if (!last || !first)
    return nullptr;
  Builder builder(last);
  Value *both = builder.load(Type::integer(2 * low->type().bits()), first->operand(0),
                             {.alignment = first->attributes.alignment});
  return builder.resize(both, merge.type(), false);
}

/// (load p) >> 8n  ->  the load of its high part, extended
Value *loadHighPart(Instruction &shift) {
  Instruction *load = as(Load, shift.operand(0));
  const auto *count = dyn_cast<Constant>(shift.operand(1));
  const unsigned half = shift.type().bits() / 2;
  if (!isPlain(load) || !load->hasOneUse() || !count || half < 8 || count->bits().ult(half) ||
      count->bits().uge(2 * half))
    return nullptr;
  Builder builder(load);
  Attributes attributes = load->attributes;
  const unsigned offset = offsetOfPart(builder.layout(), shift.type().bytes(), half, half / 8);
  attributes.alignment = llvm::MinAlign(attributes.alignment, offset);
  Value *part = builder.load(Type::integer(half), builder.ptrAdd(load->operand(0), offset), attributes);
  builder.moveTo(shift.block(), &shift);
  part = builder.binary(shift.opcode(), part, int64_t(count->unsignedValue() - half));
  return builder.resize(part, shift.type(), shift.is(AShr));
}

/// What `low` and `high` are the halves of, or null.
Value *wholeOf(Builder &builder, Value *low, Value *high) {
  const unsigned half = low->type().bits();
  const Type type = Type::integer(2 * half);
  if (isa<Constant>(low) && isa<Constant>(high))
    return builder.module().constant(type, cast<Constant>(high)->bits().concat(cast<Constant>(low)->bits()));
  Value *whole = nullptr;
  const bool matches = match(low, trunc(bind(whole))) &&
                       match(high, trunc(either(lshr(is(whole), number(half)), ashr(is(whole), number(half)))));
  return matches ? builder.resize(whole, type, false) : nullptr;
}

/// Two stores of the halves of one value become one.
bool joinStores(Instruction &store) {
  Instruction *earlier = store.previous();
  for (unsigned distance = 0; earlier && distance < reach && !earlier->has(trait::Reads | trait::Writes); ++distance)
    earlier = earlier->previous();
  if (!earlier || !earlier->is(Store) || !store.operand(1)->type().isInteger() ||
      earlier->operand(1)->type() != store.operand(1)->type())
    return false;
  Builder builder(&store);
  for (const auto &[low, high] : {std::pair(earlier, &store), std::pair(&store, earlier)}) {
    const Instruction *first = leadingHalf(low, high, builder.layout());
    if (Value *whole = first ? wholeOf(builder, low->operand(1), high->operand(1)) : nullptr) {
      builder.store(first->operand(0), whole, {.alignment = first->attributes.alignment});
      earlier->erase();
      store.erase();
      return true;
    }
  }
  return false;
}

/// store p, (load p) op c  ->  the same on one byte, if the constant changes no other.
bool changeOneByte(Instruction &store) {
  auto *change = dyn_cast<Instruction>(store.operand(1));
  if (!change || !llvm::is_contained({And, Or, Xor}, change->opcode()) || !change->hasOneUse() ||
      change->type().bits() == 8)
    return false;
  Instruction *load = as(Load, change->operand(0));
  const auto *constant = dyn_cast<Constant>(change->operand(1));
  if (!constant || !isPlain(load) || !isPlain(&store) || !load->hasOneUse() || !follows(load, &store, trait::Writes) ||
      !Aliases::mustAlias(Location::of(*load), Location::of(store)))
    return false;
  const llvm::APInt changed = change->is(And) ? ~constant->bits() : constant->bits();
  const unsigned position = changed.countr_zero() / 8 * 8;
  if (changed.isZero() || changed.getActiveBits() > position + 8)
    return false;
  Builder builder(&store);
  Value *address = builder.ptrAdd(store.operand(0), offsetOfPart(builder.layout(), load->type().bytes(), position, 1));
  Value *old = builder.load(Type::integer(8), address);
  builder.store(address,
                builder.binary(change->opcode(), old, int64_t(constant->bits().extractBitsAsZExtValue(8, position))));
  store.erase();
  eraseIfDead(change);
  return true;
}

} // namespace

bool resizeAccesses(Function &function, const PassContext & /*context*/) {
  const unsigned limit = function.instructionLimit();
  for (Block &block : function)
    for (Instruction &instruction : llvm::make_early_inc_range(block)) {
      Value *replacement = nullptr;
      if (instruction.is(Or) || instruction.is(Add))
        replacement = joinLoads(instruction);
      else if (instruction.is(LShr) || instruction.is(AShr))
        replacement = loadHighPart(instruction);
      else if (instruction.is(Store) && !changeOneByte(instruction))
        joinStores(instruction);
      if (replacement) {
        instruction.replaceAllUsesWith(replacement);
        eraseIfDead(&instruction);
      }
    }
  return function.instructionLimit() != limit;
}

} // namespace segue::ir
