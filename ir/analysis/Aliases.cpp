#include "ir/analysis/Aliases.h"

#include "ir/Match.h"
#include "ir/analysis/Order.h"
#include "ir/analysis/Ranges.h"

namespace segue::ir {
namespace {

using namespace pattern;

/// How many steps an address is followed back, which keeps the time linear.
constexpr unsigned searchLimit = 16;

bool isCode(Type type) { return type.space() == AddressSpace::NearCode || type.space() == AddressSpace::FarCode; }

uint64_t lengthOf(const Instruction &access) {
  const auto *length = dyn_cast<Constant>(access.operand(2));
  return length ? length->unsignedValue() : 0;
}

/// The one pointer that `value` is made from, or null.
Value *sourceOf(Value *value) {
  const Instruction *sum = as(Opcode::PtrAdd, value);
  return sum ? sum->operand(0) : uncast(value);
}

/// The offsets from its base that an address can have.
Range offsetRange(const AddressParts &parts) {
  Range sum = Range::exactly(llvm::APInt(parts.offsetBits, parts.offset, true, true));
  for (Value *index : parts.indices)
    sum = index->type().bits() == sum.bits() ? resultRange(Opcode::Add, sum.bits(), {sum, quickRange(index)})
                                             : Range(sum.bits());
  return sum;
}

/// Whether two accesses from one base are kept apart by the bounds or the low bits of their offsets.
bool offsetsKeepApart(const AddressParts &a, uint64_t sizeA, const AddressParts &b, uint64_t sizeB) {
  if (a.offsetBits != b.offsetBits)
    return false;
  const Range gap = resultRange(Opcode::Sub, a.offsetBits, {offsetRange(b), offsetRange(a)});
  if (gap.unsignedMin() >= sizeA && gap.mask() - gap.unsignedMax() >= sizeB - 1)
    return true;
  const auto period = llvm::maskTrailingOnes<uint64_t>(std::countr_one(gap.zeros() | gap.ones()));
  return (gap.ones() & period) >= sizeA && period - (gap.ones() & period) >= sizeB - 1;
}

bool isCopiedArgument(const Instruction &call, unsigned operand) {
  return operand != 0 && call.attributes.signature->parameters[operand - 1].copiedBytes != 0;
}

} // namespace

Location Location::of(const Instruction &access) {
  if (access.is(Opcode::MemSet) || access.is(Opcode::MemCopy))
    return {access.operand(0), lengthOf(access)};
  const Type type = access.is(Opcode::Load) ? access.type() : access.operand(1)->type();
  return {access.operand(0), type.bytes(), access.attributes.aliasClass};
}

Location Location::readBy(const Instruction &access) {
  return access.is(Opcode::MemCopy) ? Location{access.operand(1), lengthOf(access)} : of(access);
}

Value *uncast(Value *value) {
  const Instruction *conversion = as(Opcode::PointerCast, value);
  if (!conversion)
    return nullptr;
  const Type from = conversion->operand(0)->type(), to = value->type();
  const bool same = !isCode(from) && !isCode(to) && (!from.hasSegment() || to.hasSegment());
  return same ? conversion->operand(0) : nullptr;
}

AddressParts::AddressParts(Value *address) : base(address) {
  for (unsigned steps = 0; steps < searchLimit; ++steps) {
    Value *left = nullptr, *right = nullptr;
    Constant *bytes = nullptr;
    // Huge offsets do not wrap as others do, so the two kinds must not be summed.
    if (Value *source = uncast(base); source && !isHuge(source) && !isHuge(base)) {
      base = source;
    } else if (match(base, either(ptrAdd(bind(left), bind(bytes)), add(bind(left), bind(bytes))))) {
      offset = int64_t(uint64_t(offset) + bytes->signedValue());
      offsetBits = std::min(offsetBits, bytes->type().bits());
      base = left;
    } else if (match(base, ptrAdd(bind(left), bind(right)))) {
      indices.push_back(right);
      offsetBits = std::min(offsetBits, right->type().bits());
      base = left;
    } else if (!segment && match(base, join(bind(left), bind(right)))) {
      segment = right;
      base = left;
    } else {
      break;
    }
  }
  offset = llvm::SignExtend64(offset, offsetBits);
}

std::optional<int64_t> AddressParts::distanceTo(const AddressParts &other) const {
  if (base != other.base || segment != other.segment || !std::ranges::is_permutation(indices, other.indices))
    return std::nullopt;
  return llvm::SignExtend64(uint64_t(other.offset) - offset, std::min(offsetBits, other.offsetBits));
}

bool AddressParts::variesIn(const Block *block) const {
  const auto isThere = [&](const Value *value) {
    const auto *instruction = dyn_cast_if_present<Instruction>(value);
    return instruction && instruction->block() == block;
  };
  return isThere(base) || isThere(segment) || llvm::any_of(indices, isThere);
}

std::optional<bool> compareAddresses(Predicate predicate, Value *a, Value *b) {
  if (isHuge(a))
    return std::nullopt;
  const bool wantsEqual = predicate == Predicate::Eq;
  if (isa<Constant>(a) && isa<Constant>(b) && isEquality(predicate))
    return (a == b) == wantsEqual;
  const AddressParts left(a), right(b);
  if (!isIdentifiedObject(left.base) || left.segment || right.segment)
    return std::nullopt;
  const auto *global = dyn_cast<Global>(a);
  if (isEquality(predicate) && match(b, number(0)) && ((global && !global->weak) || isDereferenceable(a, 1)))
    return !wantsEqual;
  if (isEquality(predicate) && left.base != right.base && isDereferenceable(a, 1) && isDereferenceable(b, 1))
    return !wantsEqual;
  const auto isWithin = [](const AddressParts &parts) {
    return parts.indices.empty() && parts.offset >= 0 && uint64_t(parts.offset) <= sizeOf(parts.base);
  };
  if (left.base != right.base || !isWithin(left) || !isWithin(right))
    return std::nullopt;
  if (left.offset == right.offset)
    return includes(predicate, Predicate::Equal);
  return includes(predicate, left.offset < right.offset ? Predicate::Less : Predicate::Greater);
}

bool isIdentifiedObject(const Value *value) {
  const auto *instruction = dyn_cast<Instruction>(value);
  return instruction ? instruction->is(Opcode::Alloca) : isa<Global>(value);
}

uint64_t sizeOf(Value *object) {
  if (const auto *variable = dyn_cast<Variable>(object))
    return variable->weak ? 0 : variable->size;
  const Instruction *local = as(Opcode::Alloca, object);
  return local ? local->attributes.immediate : 0;
}

bool isDereferenceable(Value *address, uint64_t size) {
  const AddressParts parts(address);
  const uint64_t available = sizeOf(parts.base);
  return size != 0 && size <= available && offsetRange(parts).unsignedMax() <= available - size;
}

Aliases::Aliases(Function &function) : objects_(function.instructionLimit()) {
  findObjects(function);
  findEscapes(function);
}

/// Optimistic: a phi has the object of whatever has reached it, until two differ and it becomes its own.
void Aliases::findObjects(Function &function) {
  std::vector<Instruction *> pending;
  for (Block *block : llvm::reverse(reversePostOrder(function)))
    for (Instruction &instruction : llvm::reverse(*block))
      if (instruction.type().isPointer())
        pending.push_back(&instruction);
  const auto known = [&](Value *value) {
    const auto *instruction = dyn_cast<Instruction>(value);
    return instruction ? objects_[instruction->id()] : value;
  };
  while (!pending.empty()) {
    Instruction *instruction = pending.back();
    pending.pop_back();
    Value *const old = objects_[instruction->id()];
    Value *found = instruction;
    if (Value *source = sourceOf(instruction)) {
      found = known(source);
    } else if (old != instruction && (instruction->is(Opcode::Phi) || instruction->is(Opcode::Select))) {
      found = old;
      for (Value *operand : instruction->operands())
        if (operand->type().isPointer() && !isa<Undefined>(operand) && known(operand))
          found = !found || found == known(operand) ? known(operand) : instruction;
    }
    if (found == old)
      continue;
    objects_[instruction->id()] = found;
    for (Instruction *user : instruction->users())
      if (user->type().isPointer() && (objects_[user->id()] || user->is(Opcode::Phi)))
        pending.push_back(user);
  }
}

bool Aliases::losesTrack(const Use &use) const {
  Instruction *user = use.user();
  switch (user->opcode()) {
  case Opcode::Load:
  case Opcode::MemCopy:
  case Opcode::MemSet:
  case Opcode::Compare:
  case Opcode::PtrDiff: return false;
  case Opcode::Store: return use.index() == 1;
  case Opcode::Call: return !isCopiedArgument(*user, use.index());
  default: return !user->type().isPointer() || object(user) != object(use.get());
  }
}

void Aliases::findEscapes(Function &function) {
  for (Block &block : function)
    for (const Instruction &instruction : block) {
      // After a `longjmp`, the frame is as the last call left it.
      if (function.resumable && instruction.is(Opcode::Alloca))
        escaped_.insert(&instruction);
      for (const Use &use : instruction.operandUses())
        if (use.get()->type().isPointer() && isIdentifiedObject(object(use.get())) && losesTrack(use))
          escaped_.insert(object(use.get()));
    }
}

Value *Aliases::object(Value *address) const {
  while (const auto *instruction = dyn_cast<Instruction>(address)) {
    if (instruction->id() < objects_.size() && objects_[instruction->id()])
      return objects_[instruction->id()];
    Value *source = sourceOf(address);
    if (!source)
      break;
    address = source;
  }
  return address;
}

bool Aliases::escapes(const Value *object) const {
  const auto *variable = dyn_cast<Variable>(object);
  return (variable && !variable->confined) || isa<Function>(object) || escaped_.contains(object);
}

bool Aliases::isConstant(Value *address) const {
  const auto *variable = dyn_cast<Variable>(object(address));
  return variable && variable->readOnly;
}

bool Aliases::mayBeSameObject(Value *a, Value *b) const {
  if (a == b)
    return true;
  if (!isIdentifiedObject(a))
    std::swap(a, b);
  if (!isIdentifiedObject(a))
    return true;
  if (isIdentifiedObject(b) || as(Opcode::ArgumentAddress, b) || (isa<Argument>(b) && !isa<Global>(a)))
    return false;
  // A phi or select made since the analysis may hold any address.
  const auto *merge = dyn_cast<Instruction>(b);
  return escapes(a) || (merge && merge->id() >= objects_.size() && !merge->has(trait::Reads));
}

bool Aliases::mayAlias(const Location &a, const Location &b) const {
  if (!mayBeSameObject(object(a.address), object(b.address)))
    return false;
  const AddressParts partsA(a.address), partsB(b.address);
  if (a.size && b.size) {
    // An overlap that is plain to see is honoured whatever the types.
    if (const std::optional<int64_t> distance = partsA.distanceTo(partsB)) {
      const uint64_t mask = llvm::maxUIntN(std::min(partsA.offsetBits, partsB.offsetBits));
      return (uint64_t(*distance) & mask) < a.size || (-uint64_t(*distance) & mask) < b.size;
    }
  }
  if (a.aliasClass && b.aliasClass && a.aliasClass != b.aliasClass)
    return false;
  if (!a.size || !b.size || partsA.base != partsB.base || partsA.segment != partsB.segment)
    return true;
  AddressParts first = partsA, second = partsB;
  first.offsetBits = second.offsetBits = std::min(first.offsetBits, second.offsetBits);
  return !offsetsKeepApart(first, a.size, second, b.size);
}

bool Aliases::mustAlias(const Location &a, const Location &b) {
  return a.size && a.size == b.size &&
         (a.address == b.address || AddressParts(a.address).distanceTo(AddressParts(b.address)) == 0);
}

bool Aliases::callMayTouch(const Instruction &call, const Location &location, Effects::Access Effects::*kind) const {
  const Effects::Access &access = effectsOf(call).*kind;
  Value *target = object(location.address);
  for (unsigned i = 1; i < call.operandCount(); ++i) {
    const bool used = isCopiedArgument(call, i) ? kind == &Effects::reads : access.arguments;
    if (used && call.operand(i)->type().isPointer() && mayBeSameObject(target, object(call.operand(i))))
      return true;
  }
  if (!isIdentifiedObject(target))
    return access.anything || access.escaped ||
           llvm::any_of(access.variables, [&](const Variable *variable) { return escapes(variable); });
  const auto *variable = dyn_cast<Variable>(target);
  if (variable && (access.anything || std::ranges::binary_search(access.variables, variable)))
    return true;
  return escapes(target) && (access.anything || access.escaped);
}

bool Aliases::mayWrite(const Instruction &instruction, const Location &location) const {
  if (instruction.is(Opcode::StackRestore))
    return !isIdentifiedObject(object(location.address));
  if (!instruction.has(trait::Writes) || isConstant(location.address))
    return false;
  return instruction.is(Opcode::Call) ? callMayTouch(instruction, location, &Effects::writes)
                                      : mayAlias(Location::of(instruction), location);
}

bool Aliases::mayRead(const Instruction &instruction, const Location &location) const {
  if (!instruction.has(trait::Reads))
    return false;
  return instruction.is(Opcode::Call) ? callMayTouch(instruction, location, &Effects::reads)
                                      : mayAlias(Location::readBy(instruction), location);
}

bool matchesCallee(const Instruction &call) {
  if (!call.callee())
    return false;
  const Signature &given = *call.attributes.signature, &taken = call.callee()->signature();
  return given.result == taken.result && given.convention == taken.convention &&
         (taken.variadic ? std::ranges::starts_with(given.parameters, taken.parameters)
                         : given.parameters == taken.parameters);
}

const Effects &effectsOf(const Instruction &call) {
  static const Effects unknown;
  return matchesCallee(call) ? call.callee()->effects : unknown;
}

bool isRemovable(const Instruction &instruction) {
  if (instruction.is(Opcode::Call))
    return !effectsOf(instruction).isObservable && effectsOf(instruction).writes.isNone();
  return !instruction.hasSideEffects() || instruction.is(Opcode::StackSave);
}

bool isSpeculatable(const Instruction &instruction) {
  if (instruction.is(Opcode::Load))
    return !instruction.attributes.isVolatile && isDereferenceable(instruction.operand(0), instruction.type().bytes());
  if (!instruction.isPure() || !instruction.has(trait::MayTrap))
    return instruction.isPure();
  const auto *divisor = dyn_cast<Constant>(instruction.operand(1));
  return instruction.has(trait::Binary) && divisor && !divisor->isZero() && !divisor->bits().isAllOnes();
}

} // namespace segue::ir
