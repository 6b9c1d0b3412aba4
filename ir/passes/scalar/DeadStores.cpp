// A store is dead if, on every path, its bytes are written again or their frame ends before anything can read them.
#include <llvm/ADT/SmallPtrSet.h>

#include "ir/analysis/Aliases.h"
#include "ir/passes/Scalar.h"

namespace segue::ir {
namespace {

/// How many instructions are looked at for each store.
constexpr unsigned searchLimit = 128;

bool isPlainWrite(const Instruction &instruction) {
  return instruction.has(trait::Writes) && !instruction.is(Opcode::Call) && !instruction.attributes.isVolatile;
}

class Search {
public:
  Search(const Aliases &aliases, const Instruction &store)
      : aliases_(aliases),
        store_(store),
        location_(Location::of(store)),
        parts_(location_.address),
        isLocal_(as(Opcode::Alloca, aliases.object(location_.address))) {}

  bool isDeadFrom(const Instruction *position);

private:
  bool isCoveredBy(const Instruction &write) const;

  const Aliases &aliases_;
  const Instruction &store_;
  Location location_;
  AddressParts parts_;
  bool isLocal_;
  unsigned budget_ = searchLimit;
  llvm::SmallPtrSet<const Block *, 8> entered_, finished_;
};

bool Search::isCoveredBy(const Instruction &write) const {
  const Location other = Location::of(write);
  if (&write == &store_ || !location_.size || other.size < location_.size)
    return false;
  const std::optional<int64_t> distance = AddressParts(other.address).distanceTo(parts_);
  return distance && uint64_t(*distance) <= other.size - location_.size;
}

bool Search::isDeadFrom(const Instruction *position) {
  for (; !position->isTerminator(); position = position->next()) {
    // Hardware or a handler may be told to look at anything but the frame.
    const bool signals =
        position->attributes.isVolatile || (position->is(Opcode::Call) && effectsOf(*position).isObservable);
    if (budget_ == 0 || (signals && !isLocal_) || aliases_.mayRead(*position, location_))
      return false;
    --budget_;
    if (isPlainWrite(*position) && isCoveredBy(*position))
      return true;
  }
  if (position->blocks().empty())
    return isLocal_;
  for (Block *next : position->blocks()) {
    if (finished_.contains(next) || (isLocal_ && entered_.contains(next)))
      continue;
    if (budget_ == 0 || !entered_.insert(next).second || parts_.variesIn(next))
      return false;
    --budget_;
    if (!isDeadFrom(&next->front()))
      return false;
    finished_.insert(next);
  }
  return true;
}

} // namespace

bool removeDeadStores(Function &function, const PassContext &) {
  const Aliases aliases(function);
  llvm::SmallVector<Instruction *, 32> writes;
  llvm::SmallPtrSet<const Value *, 16> read;
  for (Block &block : function)
    for (Instruction &instruction : block) {
      if (isPlainWrite(instruction))
        writes.push_back(&instruction);
      if (instruction.has(trait::Reads))
        for (Value *operand : llvm::drop_begin(instruction.operands(), instruction.is(Opcode::MemCopy)))
          read.insert(aliases.object(operand));
    }
  bool changed = false;
  for (Instruction *write : writes) {
    Value *object = aliases.object(write->operand(0));
    const bool neverRead = as(Opcode::Alloca, object) && !aliases.escapes(object) && !read.contains(object);
    if (neverRead || Search(aliases, *write).isDeadFrom(write->next())) {
      write->erase();
      changed = true;
    }
  }
  return changed;
}

} // namespace segue::ir
