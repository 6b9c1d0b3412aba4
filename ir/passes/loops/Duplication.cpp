// The passes that copy the bodies of innermost loops: flattening, unrolling and unswitching.
#include <functional>

#include <llvm/ADT/SmallVectorExtras.h>

#include "ir/analysis/Frequencies.h"
#include "ir/edit/Cloner.h"
#include "ir/edit/ControlFlow.h"
#include "ir/passes/loops/LoopNest.h"
#include "ir/passes/loops/LoopPasses.h"
#include "ir/passes/loops/Recurrences.h"

namespace segue::ir {

namespace {

// Sizes are in instructions. A segment of code holds only about 20,000.
constexpr unsigned mostFlatTrips = 16, largestFlatLoop = 100, largestUnrolledLoop = 40, largestUnswitchedLoop = 40;
/// A counter's step, test and branch.
constexpr unsigned overhead = 3;

/// An innermost loop as it was before any copying, which leaves the analyses behind.
struct Original {
  explicit Original(const Loop &loop)
      : blocks(loop.blocks()), exits(loop.exits()), preheader(loop.preheader()), latch(loop.latch()) {}

  Block *header() const { return blocks.front(); }
  Function &function() const { return preheader->function(); }

  /// Copies the blocks, with their ways out. Header phis that `cloner` maps already are left out.
  void copy(Cloner &cloner, Block *previous) const {
    cloner.clone(blocks, previous);
    for (const auto [from, to] : exits)
      for (Instruction &phi : to->phis())
        phi.addIncoming(cloner[phi.incoming(from)], cloner[from]);
  }

  llvm::SmallVector<Block *, 4> blocks;
  llvm::SmallVector<Edge, 4> exits;
  Block *preheader, *latch;
};

/// Trips that follow each other with no test between them.
class Trips {
public:
  /// `entering` has a value for each phi of the header. The last trip's latch is left without a terminator.
  Trips(const Original &loop, Block *from, llvm::SmallVector<Value *, 4> entering, uint64_t count)
      : values(std::move(entering)), end(from) {
    for (uint64_t trip = 0; trip < count; ++trip) {
      Cloner cloner(loop.function());
      for (const auto [phi, value] : llvm::zip(loop.header()->phis(), values))
        cloner.map(&phi, value);
      loop.copy(cloner, end);
      Builder(end).jump(cloner[loop.header()]);
      for (auto [phi, value] : llvm::zip(loop.header()->phis(), values))
        value = cloner[phi.incoming(loop.latch)];
      end = cloner[loop.latch];
      keepOnlySuccessor(end, cloner[loop.header()]);
      end->terminator()->erase();
    }
  }

  llvm::SmallVector<Value *, 4> values; ///< For the header's phis in the trip after these.
  Block *end;
};

llvm::SmallVector<Value *, 4> startValues(const Original &loop) {
  return llvm::map_to_vector<4>(loop.header()->phis(),
                                [&](const Instruction &phi) { return phi.incoming(loop.preheader); });
}

/// Does the first `count` trips before the loop.
void peel(Original &loop, uint64_t count) {
  const auto starts = startValues(loop);
  loop.preheader->terminator()->erase();
  const Trips trips(loop, loop.preheader, starts, count);
  Builder(trips.end).jump(loop.header());
  for (const auto [phi, value] : llvm::zip(loop.header()->phis(), trips.values)) {
    phi.removeIncoming(loop.preheader);
    phi.addIncoming(value, trips.end);
  }
  loop.preheader = trips.end;
}

/// Makes the loop's one trip the last of `count`.
void repeatBody(const Original &loop, uint64_t count) {
  Block *top = loop.function().addBlock(loop.preheader);
  Builder builder(top);
  const auto phis = llvm::map_to_vector<4>(loop.header()->phis(), [&](const Instruction &phi) -> Value * {
    Instruction *moved = builder.phi(phi.type());
    for (const auto [value, from] : llvm::zip(phi.operands(), phi.blocks()))
      moved->addIncoming(value, from);
    return moved;
  });
  const Trips trips(loop, top, phis, count - 1);
  redirectEdge(loop.preheader, loop.header(), top);
  redirectEdge(loop.latch, loop.header(), top);
  Builder(trips.end).jump(loop.header());
  for (const auto [phi, value] : llvm::zip(loop.header()->phis(), trips.values)) {
    phi.removeIncoming(loop.preheader);
    phi.removeIncoming(loop.latch);
    phi.addIncoming(value, trips.end);
  }
}

/// Puts before the loop another that makes `factor` trips at a time, `rounds` times. At least one trip is left over.
void addUnrolledLoop(const Original &loop, Value *rounds, unsigned factor) {
  const auto starts = startValues(loop);
  Block *top = loop.function().addBlock(loop.preheader);
  Value *zero = loop.function().module().constant(rounds->type(), 0);
  loop.preheader->terminator()->erase();
  Builder builder(loop.preheader);
  builder.branch(builder.compare(Predicate::Ne, rounds, zero), top, loop.header());

  builder.moveTo(top);
  Instruction *left = builder.phi(rounds->type());
  const auto phis =
      llvm::map_to_vector<4>(starts, [&](const Value *start) -> Value * { return builder.phi(start->type()); });
  const Trips trips(loop, top, phis, factor);
  builder.moveTo(trips.end);
  Value *fewer = builder.binary(Opcode::Add, left, -1);
  builder.branch(builder.compare(Predicate::Ne, fewer, zero), top, loop.header());
  left->addIncoming(rounds, loop.preheader);
  left->addIncoming(fewer, trips.end);
  for (const auto [original, phi, start, value] : llvm::zip(loop.header()->phis(), phis, starts, trips.values)) {
    cast<Instruction>(phi)->addIncoming(start, loop.preheader);
    cast<Instruction>(phi)->addIncoming(value, trips.end);
    original.addIncoming(value, trips.end);
  }
}

void unswitch(const Original &loop, Instruction &branch) {
  Cloner cloner(loop.function());
  loop.copy(cloner, loop.blocks.back());
  loop.preheader->terminator()->erase();
  Builder builder(loop.preheader);
  Value *condition = branch.operand(0);
  if (const auto *inside = dyn_cast<Instruction>(condition); inside && llvm::is_contained(loop.blocks, inside->block()))
    condition = Cloner(loop.function()).clone(*inside, loop.preheader);
  builder.branch(condition, loop.header(), cloner[loop.header()]);
  cast<Instruction>(cloner[&branch])->setOperand(0, builder.constant(Type::boolean(), 0));
  branch.setOperand(0, builder.constant(Type::boolean(), 1));
}

/// The innermost loops that may be copied and are no larger than `largest`, closed.
llvm::SmallVector<Loop *, 8> smallLoops(const LoopNest &nest, unsigned largest) {
  const auto loops = llvm::filter_to_vector<8>(nest.innermostFirst(), [&](const Loop *loop) {
    return loop->children().empty() && sizeOf(*loop) <= largest &&
           llvm::none_of(instructionsOf(*loop), [](const Instruction *each) { return forbidsCopies(*each); });
  });
  for (const Loop *loop : loops)
    nest.close(*loop);
  return loops;
}

/// Whether it does nothing but count, as a delay does.
bool isDelay(const Loop &loop) {
  return llvm::none_of(instructionsOf(loop),
                       [](const Instruction *each) { return each->has(trait::Reads | trait::Writes); }) &&
         llvm::none_of(loop.exits(), [](const Edge &exit) { return exit.to->front().is(Opcode::Phi); });
}

/// How many trips to make at a time, or 1. A loop that waits on slow instructions gains too little.
unsigned unrollFactor(const Loop &loop, const MachineModel &model) {
  const unsigned body = std::max(sizeOf(loop), overhead + 1) - overhead;
  const bool isSlow = llvm::any_of(instructionsOf(loop), [&](const Instruction *each) {
    const bool isArithmetic =
        each->has(trait::Binary | trait::Commutative) || (each->isPure() && each->has(trait::MayTrap));
    return each->is(Opcode::Call) || each->is(Opcode::MemCopy) || each->is(Opcode::MemSet) ||
           each->attributes.isVolatile || each->type().isFloat() ||
           (isArithmetic && !each->has(trait::Shift) && !llvm::isa_and_present<Constant>(each->operand(1)) &&
            model.cost({each->opcode(), model.fastestBits}).cycles > 4 * model.cost({Opcode::Branch, 0}).cycles);
  });
  return isSlow || isDelay(loop) ? 1 : std::bit_floor(std::clamp(largestUnrolledLoop / body, 1U, 8U));
}

Instruction *findInvariantBranch(const Loop &loop, const Frequencies &frequencies) {
  for (Block *block : loop.blocks()) {
    Instruction *branch = as(Opcode::Branch, block->terminator());
    if (!branch || isa<Constant, Undefined>(branch->operand(0)) ||
        2 * frequencies.of(block) < frequencies.of(loop.header()))
      continue;
    const Instruction *compare = as(Opcode::Compare, branch->operand(0));
    if (loop.isInvariant(branch->operand(0)) ||
        (compare && llvm::all_of(compare->operands(), [&](const Value *each) { return loop.isInvariant(each); })))
      return branch;
  }
  return nullptr;
}

} // namespace

bool flattenLoops(Function &function, const PassContext &context) {
  const LoopNest nest(function);
  const auto loops = smallLoops(nest, largestFlatLoop);
  if (loops.empty())
    return !nest.empty();
  const Ranges ranges(function, nest.dominators());
  llvm::SmallVector<std::tuple<Original, uint64_t, Block *>, 4> chosen;
  for (const Loop *loop : loops) {
    const Recurrences recurrences(*loop, ranges);
    const uint64_t trips = recurrences.tripCount() ? recurrences.tripCount()->exact().value_or(0) : 0;
    const unsigned size = sizeOf(*loop), body = std::max(size, overhead + 1) - overhead;
    const unsigned limit = context.level == Level::O2 && !hasCalls(*loop) ? largestFlatLoop : size + 1;
    if (trips != 0 && trips <= mostFlatTrips && trips * body <= limit)
      chosen.emplace_back(Original(*loop), trips, recurrences.latchTest()->exit);
  }
  for (auto &[loop, trips, exit] : chosen) {
    peel(loop, trips - 1);
    keepOnlySuccessor(loop.latch, exit);
  }
  return true;
}

bool unrollLoops(Function &function, const PassContext &context) {
  constexpr unsigned mostForUnknownTrips = 4, fewestUnknownRounds = 8;
  const LoopNest nest(function);
  const auto loops = smallLoops(nest, (largestUnrolledLoop / 2) + overhead);
  if (loops.empty())
    return !nest.empty();
  const Ranges ranges(function, nest.dominators());
  llvm::SmallVector<std::function<void()>, 4> changes;
  for (const Loop *loop : loops) {
    unsigned factor = unrollFactor(*loop, context.model);
    Recurrences recurrences(*loop, ranges);
    const std::optional<TripCount> &count = recurrences.tripCount();
    if (factor == 1 || !count || loop->exits().size() > 1)
      continue;
    if (const std::optional<uint64_t> trips = count->exact()) {
      factor = std::ranges::min(std::views::iota((factor / 2) + 1, factor + 1) | std::views::reverse, {},
                                [&](unsigned each) { return *trips % each; });
      if (*trips >= 2 * factor)
        changes.push_back([original = Original(*loop), factor, extra = *trips % factor] mutable {
          peel(original, extra);
          repeatBody(original, factor);
        });
    } else if (factor >= mostForUnknownTrips && count->most >= fewestUnknownRounds * mostForUnknownTrips) {
      Value *rounds =
          Builder(loop->preheader()->terminator())
              .binary(Opcode::LShr, recurrences.expand(count->trips + -1), llvm::Log2_32(mostForUnknownTrips));
      changes.push_back(
          [original = Original(*loop), rounds] { addUnrolledLoop(original, rounds, mostForUnknownTrips); });
    }
  }
  for (const auto &change : changes)
    change();
  return true;
}

bool unswitchLoops(Function &function, const PassContext & /*context*/) {
  const LoopNest nest(function);
  const auto loops = smallLoops(nest, largestUnswitchedLoop);
  if (loops.empty())
    return !nest.empty();
  const Frequencies frequencies(function, nest.dominators(), nest.loops());
  llvm::SmallVector<std::pair<Original, Instruction *>, 4> chosen;
  for (const Loop *loop : loops)
    if (Instruction *branch = findInvariantBranch(*loop, frequencies))
      chosen.emplace_back(Original(*loop), branch);
  for (const auto &[loop, branch] : chosen)
    unswitch(loop, *branch);
  return true;
}

} // namespace segue::ir
