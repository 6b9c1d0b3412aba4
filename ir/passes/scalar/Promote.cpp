// Promotion: locals whose every access lies at a known offset leave memory.
//
// A local is first cut into slices, one for each group of overlapping loads and stores. Block copies and fills become
// one access for each slice, which may show how to cut the local at their other end. Then each slice becomes SSA
// values.
#include <bit>

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/SmallPtrSet.h>

#include "ir/Builder.h"
#include "ir/analysis/Aliases.h"
#include "ir/edit/ControlFlow.h"
#include "ir/edit/SsaUpdater.h"
#include "ir/passes/Scalar.h"

namespace segue::ir {
namespace {

/// A block copy is quicker than more moves than this.
constexpr unsigned mostCopiedSlices = 8;
constexpr unsigned mostRounds = 4;

struct Span {
  uint64_t start, end;

  uint64_t size() const { return end - start; }
  bool contains(const Span &other) const { return start <= other.start && other.end <= end; }
  bool overlaps(const Span &other) const { return start < other.end && other.start < end; }
};

struct Access : Span {
  Instruction *instruction;
  unsigned operand; ///< Which one is the address.
};

struct Slice : Span {
  Type type; ///< Void for bytes that only block accesses touch.
  Instruction *home = nullptr;
};

Type accessedType(const Instruction &access) {
  return access.is(Opcode::Load) ? access.type() : access.operand(1)->type();
}
bool isScalarAccess(const Instruction &access) { return access.is(Opcode::Load) || access.is(Opcode::Store); }
bool isAddressOperand(const Use &use) {
  const Instruction &user = *use.user();
  return user.is(Opcode::MemCopy) || ((isScalarAccess(user) || user.is(Opcode::MemSet)) && use.index() == 0);
}

/// The type of a local that is only ever loaded and stored whole and directly, or void.
Type wholeType(const Instruction &local) {
  Type type;
  for (const Use &use : local.uses()) {
    const Instruction &user = *use.user();
    if (!isScalarAccess(user) || use.index() != 0 || user.attributes.isVolatile ||
        (!type.isVoid() && accessedType(user) != type))
      return {};
    type = accessedType(user);
  }
  return type;
}

class Splitter {
public:
  explicit Splitter(Instruction &local) : local_(local), builder_(&local) {}
  /// `guessTypes` also cuts small blocks that no load or store gives a shape.
  bool run(bool guessTypes);

private:
  bool findAccesses();
  bool findSlices();
  bool fillGaps(bool guessTypes);
  void rewriteScalar(const Access &access);
  void rewriteBlock(const Access &access, const Slice &slice);

  Instruction &local_;
  Builder builder_;
  llvm::SmallVector<Access, 8> scalars_, blocks_;
  llvm::SmallVector<Slice, 8> slices_;
};

bool Splitter::findAccesses() {
  llvm::SmallVector<std::pair<Instruction *, uint64_t>, 8> addresses{{&local_, 0}};
  const uint64_t localSize = local_.attributes.immediate;
  while (!addresses.empty()) {
    const auto [address, offset] = addresses.pop_back_val();
    for (const Use &use : address->uses()) {
      Instruction *user = use.user();
      if (uncast(user)) {
        addresses.emplace_back(user, offset);
      } else if (user->is(Opcode::PtrAdd) && isa<Constant>(user->operand(1))) {
        addresses.emplace_back(user, offset + cast<Constant>(user->operand(1))->signedValue());
      } else {
        const uint64_t size = isAddressOperand(use) && !user->attributes.isVolatile ? Location::of(*user).size : 0;
        if (size == 0 || size > localSize || offset > localSize - size)
          return false;
        (isScalarAccess(*user) ? scalars_ : blocks_).push_back({{offset, offset + size}, user, use.index()});
      }
    }
  }
  // A copy within the local would have to be cut from both ends at once.
  llvm::SmallPtrSet<const Instruction *, 8> seen;
  return llvm::all_of(blocks_, [&](const Access &access) { return seen.insert(access.instruction).second; });
}

bool Splitter::findSlices() {
  llvm::stable_sort(scalars_, [](const Access &a, const Access &b) { return a.start < b.start; });
  for (const Access &access : scalars_) {
    const Type type = accessedType(*access.instruction);
    if (slices_.empty() || !slices_.back().overlaps(access)) {
      slices_.push_back({access, type});
    } else if (Slice &slice = slices_.back(); slice.type != type || slice.start != access.start) {
      slice.end = std::max(slice.end, access.end);
      if (slice.size() > 8 || !std::has_single_bit(slice.size()))
        return false;
      slice.type = Type::integer(8 * slice.size());
    }
  }
  return true;
}

/// Adds slices for the bytes that only block accesses touch, and checks that none of these cuts through a slice.
bool Splitter::fillGaps(bool guessTypes) {
  if (blocks_.empty())
    return true;
  llvm::SmallVector<uint64_t, 16> cuts;
  for (const Slice &slice : slices_)
    cuts.append({slice.start, slice.end});
  for (const Access &access : blocks_)
    cuts.append({access.start, access.end});
  llvm::sort(cuts);
  cuts.erase(llvm::unique(cuts), cuts.end());
  if (cuts.size() > mostCopiedSlices + 1)
    return false;
  const llvm::SmallVector<Slice, 8> typed = std::exchange(slices_, {});
  for (auto [start, end] : llvm::zip(cuts, llvm::drop_begin(cuts))) {
    const Span span{start, end};
    const auto *known = llvm::find_if(typed, [&](const Slice &slice) { return slice.overlaps(span); });
    if (known != typed.end() && !span.contains(*known))
      return false;
    const bool guessed =
        guessTypes && std::has_single_bit(span.size()) && 8 * span.size() <= 2 * uint64_t(builder_.layout().wordBits);
    slices_.push_back(known != typed.end() ? *known : Slice{span, guessed ? Type::integer(8 * span.size()) : Type()});
  }
  return llvm::any_of(slices_, [](const Slice &slice) { return !slice.type.isVoid(); });
}

void Splitter::rewriteScalar(const Access &access) {
  const Slice &slice = *llvm::partition_point(slices_, [&](const Slice &each) { return each.end <= access.start; });
  Instruction &old = *access.instruction;
  Builder builder(&old);
  const unsigned offset = access.start - slice.start;
  if (old.is(Opcode::Load)) {
    old.replaceAllUsesWith(builder.extract(builder.load(slice.type, slice.home), old.type(), offset));
    return;
  }
  Value *value = old.operand(1);
  if (access.size() != slice.size()) {
    const unsigned width = 8 * access.size();
    const unsigned shift = 8 * (builder.layout().bigEndian ? slice.end - access.end : offset);
    const llvm::APInt kept = ~llvm::APInt::getBitsSet(slice.type.bits(), shift, shift + width);
    value = builder.convert(Opcode::ZExt, builder.reinterpret(value, Type::integer(width)), slice.type);
    value = builder.binary(Opcode::Shl, value, shift);
    Value *rest = builder.load(slice.type, slice.home);
    value = builder.binary(Opcode::Or, builder.binary(Opcode::And, rest, builder.module().constant(slice.type, kept)),
                           value);
  }
  builder.store(slice.home, builder.reinterpret(value, slice.type));
}

void Splitter::rewriteBlock(const Access &access, const Slice &slice) {
  Instruction &old = *access.instruction;
  Builder builder(&old);
  const uint64_t offset = slice.start - access.start;
  Attributes attributes = old.attributes;
  attributes.alignment = llvm::MinAlign(attributes.alignment, offset);
  llvm::SmallVector<Value *, 3> operands(old.operands());
  if (old.is(Opcode::MemCopy))
    operands[1 - access.operand] = builder.ptrAdd(operands[1 - access.operand], int64_t(offset));
  operands[access.operand] = slice.home;
  operands[2] = builder.constant(operands[2]->type(), int64_t(slice.size()));
  if (slice.type.isVoid()) {
    builder.insert(old.opcode(), Type::none(), operands, attributes);
  } else if (old.is(Opcode::MemCopy)) {
    builder.store(operands[0], builder.load(slice.type, operands[1], attributes), attributes);
  } else {
    const Type bits = Type::integer(slice.type.bits());
    Value *ones = builder.module().constant(bits, llvm::APInt::getSplat(bits.bits(), llvm::APInt(8, 1)));
    Value *filled = builder.binary(Opcode::Mul, builder.convert(Opcode::ZExt, operands[1], bits), ones);
    builder.store(slice.home, builder.reinterpret(filled, slice.type));
  }
}

bool Splitter::run(bool guessTypes) {
  if (!findAccesses() || !findSlices() || !fillGaps(guessTypes) || slices_.empty())
    return false;
  for (Slice &slice : slices_)
    slice.home = builder_.allocate(slice.size(), local_.attributes.alignment);
  for (const Access &access : scalars_)
    rewriteScalar(access);
  for (const Access &access : blocks_)
    for (const Slice &slice : slices_)
      if (access.contains(slice))
        rewriteBlock(access, slice);
  llvm::SmallVector<Value *, 8> addresses;
  for (const Access &access : llvm::concat<Access>(scalars_, blocks_)) {
    addresses.push_back(access.instruction->operand(access.operand));
    access.instruction->erase();
  }
  for (Value *address : addresses)
    eraseIfDead(address);
  return true;
}

llvm::SmallVector<Instruction *, 16> localsOf(Function &function) {
  llvm::SmallVector<Instruction *, 16> locals;
  for (Instruction &instruction : *function.entry())
    if (instruction.is(Opcode::Alloca) && !instruction.isUnused())
      locals.push_back(&instruction);
  return locals;
}

bool splitLocals(Function &function) {
  bool changed = false;
  for (const bool guessTypes : {false, true})
    for (unsigned round = 0; round < mostRounds; ++round) {
      bool progressed = false;
      for (Instruction *local : localsOf(function))
        progressed |= local->block() && wholeType(*local).isVoid() && Splitter(*local).run(guessTypes);
      changed |= progressed;
      if (!progressed)
        break;
    }
  return changed;
}

/// `accesses` are all those of one local, those of each block together and in order.
void buildSsa(Type type, llvm::ArrayRef<Instruction *> accesses) {
  SsaUpdater updater(type);
  llvm::SmallVector<Instruction *, 8> exposed; // The loads that come first in their blocks.
  const Block *block = nullptr;
  Value *current = nullptr;
  for (Instruction *access : accesses) {
    if (access->is(Opcode::Store)) {
      current = access->operand(1);
      updater.define(access->block(), current);
    } else if (access->block() == block) {
      access->replaceAllUsesWith(current);
    } else {
      current = exposed.emplace_back(access);
    }
    block = access->block();
  }
  // What reaches one load may be another, so each holds its value as an operand until all are known.
  for (Instruction *load : exposed)
    load->setOperand(0, updater.atStart(load->block()));
  for (Instruction *load : exposed)
    load->replaceAllUsesWith(load->operand(0));
  for (Instruction *access : accesses)
    access->erase();
}

} // namespace

bool promoteLocals(Function &function, const PassContext &context) {
  if (function.resumable || localsOf(function).empty())
    return false;
  bool changed = removeUnreachableBlocks(function);
  changed |= context.level != Level::O0 && splitLocals(function);
  llvm::MapVector<Value *, llvm::SmallVector<Instruction *, 8>> accesses;
  for (Instruction *local : localsOf(function))
    if (!wholeType(*local).isVoid())
      accesses[local];
  if (accesses.empty())
    return changed;
  for (Block &block : function)
    for (Instruction &instruction : block)
      if (auto *found = isScalarAccess(instruction) ? accesses.find(instruction.operand(0)) : accesses.end();
          found != accesses.end())
        found->second.push_back(&instruction);
  for (const auto &[local, itsAccesses] : accesses) {
    buildSsa(accessedType(*itsAccesses.front()), itsAccesses);
    cast<Instruction>(local)->erase();
  }
  return true;
}

} // namespace segue::ir
