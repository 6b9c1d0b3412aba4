// Loops that fill or copy an array, which a CPU with block instructions does several times as fast.
#include <llvm/ADT/SmallVectorExtras.h>

#include "ir/Match.h"
#include "ir/analysis/Aliases.h"
#include "ir/edit/ControlFlow.h"
#include "ir/passes/loops/LoopNest.h"
#include "ir/passes/loops/LoopPasses.h"
#include "ir/passes/loops/Recurrences.h"

namespace segue::ir {

namespace {

constexpr size_t mostAccesses = 16;

/// The byte of which `value` is made up, or null.
Value *repeatedByte(Value *value, const Loop &loop) {
  const Type byte = Type::integer(8);
  if (const auto *known = dyn_cast<Constant>(value))
    return known->bits().isSplat(8) ? loop.header()->function().module().constant(byte, known->bits().trunc(8))
                                    : nullptr;
  if (Value *wider = nullptr; value->type() == byte && !loop.isInvariant(value) &&
                              match(value, pattern::trunc(pattern::bind(wider))) && loop.isInvariant(wider))
    return Builder(loop.preheader()->terminator()).resize(wider, byte, false);
  return value->type() == byte && loop.isInvariant(value) ? value : nullptr;
}

class IdiomFinder {
public:
  IdiomFinder(const Loop &loop, const LoopNest &nest, const Ranges &ranges, const Aliases &aliases,
              const MachineModel &model)
      : loop_(loop),
        nest_(nest),
        aliases_(aliases),
        model_(model),
        recurrences_(loop, nest.dominators(), ranges),
        accesses_(llvm::filter_to_vector<4>(
            instructionsOf(loop), [](const Instruction *each) { return each->has(trait::Reads | trait::Writes); })) {}

  void run() {
    if (!recurrences_.tripCount() || accesses_.size() > mostAccesses)
      return;
    bool changed = false;
    for (Instruction *access : accesses_)
      if (access->block() && access->is(Opcode::Store) && nest_.runsEveryTrip(access->block(), loop_))
        changed |= replace(*access);
    if (changed)
      dropIfIdle();
  }

private:
  /// The step of an access that walks through adjacent elements of plain memory, or zero.
  int64_t strideOf(const Instruction &access) const {
    const Recurrence *address = recurrences_.find(access.operand(0));
    const uint64_t size = Location::of(access).size;
    if (!address || !address->step.isConstant() || uint64_t(std::abs(address->step.constant)) != size ||
        access.attributes.isVolatile)
      return 0;
    if (isIdentifiedObject(aliases_.object(access.operand(0))) && !access.operand(0)->type().hasSegment())
      return address->step.constant;
    // Only a far object can fill its segment, whose length no word holds.
    const bool fits = !access.operand(0)->type().hasSegment() ||
                      llvm::isUIntN(address->step.bits, llvm::SaturatingMultiply(recurrences_.tripCount()->most, size));
    return fits && !access.attributes.mayReachDevice ? address->step.constant : 0;
  }

  static Location wholeArray(const Instruction &access) { return {access.operand(0), 0, access.attributes.aliasClass}; }

  bool isAlone(const Instruction &store, const Instruction *load) const {
    return llvm::none_of(accesses_, [&](const Instruction *other) {
      if (!other->block())
        return false;
      const bool touchesTarget =
          aliases_.mayRead(*other, wholeArray(store)) || aliases_.mayWrite(*other, wholeArray(store));
      return (other != &store && touchesTarget) || (load && aliases_.mayWrite(*other, wholeArray(*load)));
    });
  }

  Value *lowestAddress(const Instruction &access, const Linear &trips) {
    const auto &[start, step] = *recurrences_.find(access.operand(0));
    return recurrences_.expand(step.constant > 0 ? start : start + ((trips + -1) * step.constant));
  }

  bool replace(Instruction &store) {
    const int64_t stride = strideOf(store);
    if (stride == 0)
      return false;
    Value *source = repeatedByte(store.operand(1), loop_);
    Instruction *load = source ? nullptr : as(Opcode::Load, store.operand(1));
    if (!source && !(load && load->hasOneUse() && strideOf(*load) == stride))
      return false;
    const Opcode opcode = load ? Opcode::MemCopy : Opcode::MemSet;
    const uint16_t alignment = std::min(store.attributes.alignment, (load ? load : &store)->attributes.alignment);
    if (!model_.selects({opcode, 8U * alignment}) || !isAlone(store, load))
      return false;

    Builder builder(loop_.preheader()->terminator());
    builder.location = store.location;
    const Linear trips = recurrences_.trips(builder.layout().wordBits);
    const std::array operands{lowestAddress(store, trips), load ? lowestAddress(*load, trips) : source,
                              recurrences_.expand(trips * std::abs(stride))};
    builder.insert(opcode, Type::none(), operands, {.alignment = alignment});
    store.erase();
    if (load)
      load->erase();
    return true;
  }

  /// A loop that was written empty is a delay, and stays. One that has been emptied here runs once.
  void dropIfIdle() {
    if (llvm::any_of(accesses_, [](const Instruction *each) { return each->block() && each->hasSideEffects(); }))
      return;
    recurrences_.settleLastValues(/*evenIfVariable=*/true);
    Block *exit = recurrences_.latchTest()->exit;
    if (!exit->front().is(Opcode::Phi))
      loop_.latch()->terminator()->setOperand(
          0, exit->function().module().constant(Type::boolean(), loop_.latch()->successors().front() == exit));
  }

  const Loop &loop_;
  const LoopNest &nest_;
  const Aliases &aliases_;
  const MachineModel &model_;
  Recurrences recurrences_;
  llvm::SmallVector<Instruction *, 4> accesses_;
};

bool isSimple(const Loop &loop) {
  const auto body = instructionsOf(loop);
  return loop.children().empty() && loop.exits().size() == 1 && !hasCalls(loop) &&
         llvm::any_of(body, [](const Instruction *each) { return each->is(Opcode::Store); }) &&
         llvm::none_of(body,
                       [](const Instruction *each) { return each->attributes.isVolatile || each->has(trait::Effect); });
}

} // namespace

bool findBlockOperations(Function &function, const PassContext &context) {
  const LoopNest nest(function);
  const auto loops = llvm::filter_to_vector<8>(nest.innermostFirst(), [](const Loop *loop) { return isSimple(*loop); });
  if (loops.empty())
    return !nest.empty();
  for (const Loop *loop : loops)
    nest.close(*loop);
  const Ranges ranges(function, nest.dominators());
  const Aliases aliases(function);
  for (const Loop *loop : loops)
    IdiomFinder(*loop, nest, ranges, aliases, context.model).run();
  return true;
}

} // namespace segue::ir
