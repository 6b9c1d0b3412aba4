// Moves work out of loops: invariant computations and loads, and the accesses to a variable that can live in a
// register.
//
// Registers are few, and a value that loses its register costs as much as a load. So what an instruction gets for free,
// such as a displacement, stays where it is, and so does the work of branches that seldom run.
#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/SmallPtrSet.h>
#include <llvm/ADT/SmallVectorExtras.h>

#include "ir/Builder.h"
#include "ir/analysis/Aliases.h"
#include "ir/analysis/Frequencies.h"
#include "ir/edit/SsaUpdater.h"
#include "ir/passes/loops/LoopNest.h"
#include "ir/passes/loops/LoopPasses.h"

namespace segue::ir {

namespace {

/// A loop with more accesses than this keeps them all, since each would have to be checked against the others.
constexpr size_t mostAccesses = 200;
constexpr unsigned mostChoiceEdges = 12;
/// How much more often than the preheader a block must run for its work to move there.
constexpr double leastGain = 1.4;

struct Analyses {
  Analyses(Function &function, const LoopNest &nest)
      : nest(nest), frequencies(function, nest.dominators(), nest.loops()), aliases(function) {}

  const LoopNest &nest;
  Frequencies frequencies;
  Aliases aliases;
};

/// The instructions that run whenever the loop is entered.
llvm::SmallPtrSet<const Instruction *, 32> findCertain(const Loop &loop, const LoopNest &nest) {
  llvm::SmallPtrSet<const Instruction *, 32> certain;
  for (Block *block : loop.blocks()) {
    if (nest.loops().loopOf(block) != &loop)
      break; // An inner loop may never end.
    for (const Instruction &instruction : *block) {
      if (instruction.is(Opcode::Call) && effectsOf(instruction).isObservable)
        return certain;
      if (nest.runsEveryTrip(block, loop))
        certain.insert(&instruction);
    }
    if (llvm::any_of(block->successors(), [&](const Block *next) { return !loop.contains(next); }))
      break;
  }
  return certain;
}

bool isAddressOnly(const Value *pointer) {
  return llvm::all_of(pointer->uses(), [](const Use &use) {
    return (use.user()->is(Opcode::Load) || use.user()->is(Opcode::Store)) && use.index() == 0;
  });
}

/// Whether its users do it at no cost, or could not keep its result in a register.
bool isFree(const Instruction &instruction) {
  using enum Opcode;
  if (instruction.is(PtrAdd))
    return isAddressOnly(&instruction) && instruction.type().space() != AddressSpace::Huge &&
           (isa<Constant>(instruction.operand(1)) || isa<Global>(instruction.operand(0)));
  if (instruction.is(Add) && isa<Constant>(instruction.operand(1)))
    return llvm::all_of(instruction.users(),
                        [](const Instruction *user) { return user->is(Join) && isAddressOnly(user); });
  return instruction.type().isBoolean() ||
         llvm::is_contained({Trunc, PointerCast, PtrToInt, IntToPtr, Bitcast, Join, Part, Segment},
                            instruction.opcode());
}

class Hoister {
public:
  Hoister(const Loop &loop, const Analyses &analyses, const PassContext &context)
      : loop_(loop),
        analyses_(analyses),
        context_(context),
        body_(instructionsOf(loop)),
        certain_(findCertain(loop, analyses.nest)),
        writers_(llvm::filter_to_vector<8>(body_, [](const Instruction *each) {
          return each->has(trait::Writes) || each->is(Opcode::StackRestore);
        })) {}

  bool run() {
    const double threshold = leastGain * analyses_.frequencies.of(loop_.preheader());
    int spare = spareRegisters(loop_, context_.model);
    bool changed = false;
    for (Instruction *instruction : body_) {
      if (instruction->is(Opcode::Phi)) {
        changed |= hoistChoice(*instruction, threshold);
        continue;
      }
      if (!isInvariant(*instruction))
        instruction = regroup(*instruction);
      if (!instruction)
        continue;
      invariant_.insert(instruction);
      if (isFree(*instruction) || analyses_.frequencies.of(instruction->block()) < threshold)
        continue;
      if ((context_.forSize() || gainsLittle(*instruction)) && --spare < 0)
        continue;
      hoist(*instruction);
      changed = true;
    }
    return changed;
  }

private:
  bool isInvariant(const Instruction &instruction) const {
    if (!llvm::all_of(instruction.operands(), [&](const Value *each) { return isFixed(each); }))
      return false;
    if (!instruction.isPure() && !(instruction.is(Opcode::Load) && isUnchanged(instruction)))
      return false;
    return certain_.contains(&instruction) || isSpeculatable(instruction);
  }

  /// (x op a) op b  ->  x op (a op b), if only x varies. Gives the new invariant.
  Instruction *regroup(Instruction &outer) const {
    using enum Opcode;
    const bool isAddress = outer.is(PtrAdd);
    if (!llvm::is_contained({Add, And, Or, Xor, PtrAdd}, outer.opcode()) || outer.type().isBoolean() ||
        context_.forSize() || outer.type().space() == AddressSpace::Huge)
      return nullptr;
    const unsigned side = isFixed(outer.operand(0)) ? 1 : 0;
    Value *b = outer.operand(1 - side);
    Instruction *inner = as(isAddress && side == 1 ? Add : outer.opcode(), outer.operand(side));
    if (!inner || !inner->hasOneUse() || !isFixed(b) || loop_.isInvariant(inner))
      return nullptr;
    const unsigned fixedSide = isFixed(inner->operand(0)) ? 0 : 1;
    Value *a = inner->operand(fixedSide), *x = inner->operand(1 - fixedSide);
    // A displacement costs nothing, and the simplifier would only move a constant out again.
    if (!isFixed(a) || isFixed(x) ||
        ((isa<Constant>(a) || isa<Constant>(b)) && (isFree(outer) || isAddress || !context_.isLegal)))
      return nullptr;
    if (b->type().isPointer())
      std::swap(a, b);
    Instruction *both = Builder(&outer).insert(a->type().isPointer() ? PtrAdd
                                               : inner->is(PtrAdd)   ? Add
                                                                     : inner->opcode(),
                                               a->type(), {a, b});
    outer.attributes = {};
    outer.setOperand(0, a->type().isPointer() ? both : x);
    outer.setOperand(1, a->type().isPointer() ? x : both);
    inner->erase();
    return both;
  }

  /// A phi that invariant branches decide among invariant values is a select before the loop.
  bool hoistChoice(Instruction &phi, double threshold) {
    Block *top = analyses_.nest.dominators().parent(phi.block());
    if (context_.forSize() || phi.block() == loop_.header() || analyses_.frequencies.of(phi.block()) < threshold ||
        !llvm::all_of(phi.operands(), [&](const Value *each) { return isFixed(each); }))
      return false;
    if (unsigned budget = mostChoiceEdges; !isDecided(top, phi.block(), budget))
      return false;
    phi.replaceAndErase(choose(phi, nullptr, top));
    return true;
  }

  /// Whether all ways on from `block` reach `merge`, and invariants alone say which is taken.
  bool isDecided(Block *block, const Block *merge, unsigned &budget) const {
    const Instruction &last = *block->terminator();
    if (!last.is(Opcode::Jump) && !(last.is(Opcode::Branch) && isFixed(last.operand(0))))
      return false;
    return llvm::all_of(last.blocks(), [&](Block *next) {
      return budget != 0 && !closesCycle(next) &&
             (--budget, next == merge || (loop_.contains(next) && isDecided(next, merge, budget)));
    });
  }

  bool closesCycle(const Block *block) const {
    const Dominators &dominators = analyses_.nest.dominators();
    return llvm::any_of(block->predecessors(),
                        [&](const Block *from) { return dominators.position(from) >= dominators.position(block); });
  }

  Value *choose(const Instruction &phi, const Block *from, Block *block) {
    const auto hoisted = [&](Value *value) {
      if (!loop_.isInvariant(value))
        hoist(*cast<Instruction>(value));
      return value;
    };
    if (block == phi.block())
      return hoisted(phi.incoming(from));
    const Instruction &last = *block->terminator();
    Value *first = choose(phi, block, last.blocks().front());
    if (last.is(Opcode::Jump))
      return first;
    Value *second = choose(phi, block, last.blocks().back());
    return Builder(loop_.preheader()->terminator()).select(hoisted(last.operand(0)), first, second);
  }

  /// Whether it is no slower than reading its result back from the frame, and not even needed in every trip.
  bool gainsLittle(const Instruction &instruction) const {
    using enum Opcode;
    return llvm::is_contained({Load, Add, Sub, PtrAdd, And, Or, Xor, ZExt, SExt}, instruction.opcode()) &&
           !analyses_.nest.runsEveryTrip(instruction.block(), loop_);
  }

  bool isFixed(const Value *value) const { return loop_.isInvariant(value) || invariant_.contains(value); }

  bool isUnchanged(const Instruction &load) const {
    return !load.attributes.isVolatile && writers_.size() <= mostAccesses &&
           llvm::none_of(writers_, [&](const Instruction *writer) {
             return analyses_.aliases.mayWrite(*writer, Location::of(load));
           });
  }

  void hoist(Instruction &instruction) {
    for (Value *operand : instruction.operands())
      if (!loop_.isInvariant(operand))
        hoist(*cast<Instruction>(operand));
    if (!certain_.contains(&instruction)) // The promises held only under the conditions that guarded it.
      instruction.attributes.noSignedWrap = instruction.attributes.noUnsignedWrap = instruction.attributes.exact =
          false;
    instruction.moveBefore(loop_.preheader()->terminator());
  }

  const Loop &loop_;
  const Analyses &analyses_;
  const PassContext &context_;
  std::vector<Instruction *> body_;
  llvm::SmallPtrSet<const Instruction *, 32> certain_;
  llvm::SmallVector<Instruction *, 8> writers_;
  llvm::SmallPtrSet<const Value *, 32> invariant_;
};

using Accesses = llvm::SmallVector<Instruction *, 4>;

Type accessedType(const Instruction &access) {
  return access.is(Opcode::Load) ? access.type() : access.operand(1)->type();
}

/// `address` in the preheader, if it is invariant but for displacements.
Value *invariantAddress(Value *address, const Loop &loop) {
  if (loop.isInvariant(address))
    return address;
  const Instruction *sum = as(Opcode::PtrAdd, address);
  Value *base = sum && loop.isInvariant(sum->operand(1)) ? invariantAddress(sum->operand(0), loop) : nullptr;
  return base ? Builder(loop.preheader()->terminator()).ptrAdd(base, sum->operand(1)) : nullptr;
}

class Promoter {
public:
  Promoter(const Loop &loop, const Analyses &analyses, const PassContext &context)
      : loop_(loop),
        analyses_(analyses),
        certain_(findCertain(loop, analyses.nest)),
        accesses_(llvm::filter_to_vector<8>(
            instructionsOf(loop), [](const Instruction *each) { return each->has(trait::Reads | trait::Writes); })),
        spare_(spareRegisters(loop, context.model)) {}

  bool run() {
    bool changed = false;
    for (Instruction *store : accesses_) {
      if (!store->block() || !store->is(Opcode::Store) || accesses_.size() > mostAccesses)
        continue;
      const int registers = int(registersFor(accessedType(*store), store->function().module().layout()));
      Value *address = registers <= spare_ ? invariantAddress(store->operand(0), loop_) : nullptr;
      const Accesses group = address ? groupOf(*store) : Accesses();
      if (group.empty() || !isSafe(group) || !pays(group))
        continue;
      promote(group, address);
      spare_ -= registers;
      changed = true;
    }
    return changed;
  }

private:
  /// The loads and stores of the same bytes, or none if anything else may touch them.
  Accesses groupOf(const Instruction &store) const {
    const Location location = Location::of(store);
    Accesses group;
    for (Instruction *other : accesses_) {
      if (!other->block())
        continue;
      const bool isPlain = (other->is(Opcode::Load) || other->is(Opcode::Store)) && !other->attributes.isVolatile;
      if (isPlain && Aliases::mustAlias(location, Location::of(*other)) && accessedType(*other) == accessedType(store))
        group.push_back(other);
      else if (analyses_.aliases.mayRead(*other, location) || analyses_.aliases.mayWrite(*other, location) ||
               (other->is(Opcode::Call) && effectsOf(*other).isObservable))
        return {};
    }
    return group;
  }

  /// Whether the bytes may be read and written back even if the loop would not have touched them.
  bool isSafe(const Accesses &group) const {
    Value *address = group.front()->operand(0);
    return (isDereferenceable(address, accessedType(*group.front()).bytes()) &&
            !analyses_.aliases.isConstant(address)) ||
           llvm::any_of(group,
                        [&](const Instruction *each) { return each->is(Opcode::Store) && certain_.contains(each); });
  }

  bool pays(const Accesses &group) const {
    double saved = 0;
    for (const Instruction *access : group)
      saved += analyses_.frequencies.of(access->block());
    return saved > 2 * leastGain * analyses_.frequencies.of(loop_.preheader());
  }

  void promote(const Accesses &group, Value *address) const {
    const Type type = accessedType(*group.front());
    Attributes attributes = group.front()->attributes;
    for (const Instruction *access : group)
      if (access->attributes.aliasClass != attributes.aliasClass)
        attributes.aliasClass = 0;
    SsaUpdater updater(type);
    updater.define(loop_.preheader(), Builder(loop_.preheader()->terminator()).load(type, address, attributes));
    // Loads stand in for the values that they will get, until all definitions are known.
    llvm::SmallVector<std::pair<Instruction *, Instruction *>, 4> loads; // With the store before it in its block.
    Instruction *last = nullptr;
    for (Instruction *access : group) {
      if (access->is(Opcode::Store))
        updater.define(access->block(), (last = access)->operand(1));
      else
        loads.emplace_back(access, last && last->block() == access->block() ? last : nullptr);
    }
    for (const auto [from, to] : loop_.exits())
      Builder(to->firstNonPhi()).store(address, updater.atEnd(from), attributes);
    for (const auto [load, store] : loads)
      load->setOperand(0, store ? store->operand(1) : updater.atStart(load->block()));
    for (const auto [load, store] : loads)
      load->replaceAllUsesWith(load->operand(0));
    for (Instruction *access : group)
      access->erase();
  }

  const Loop &loop_;
  const Analyses &analyses_;
  llvm::SmallPtrSet<const Instruction *, 32> certain_;
  llvm::SmallVector<Instruction *, 8> accesses_;
  int spare_;
};

template <class Worker> bool onEveryLoop(Function &function, const PassContext &context) {
  const LoopNest nest(function);
  if (nest.empty() || function.resumable)
    return false;
  const Analyses analyses(function, nest);
  for (const Loop *loop : nest.innermostFirst())
    Worker(*loop, analyses, context).run();
  return true;
}

} // namespace

bool hoistInvariants(Function &function, const PassContext &context) { return onEveryLoop<Hoister>(function, context); }

bool promoteLoopMemory(Function &function, const PassContext &context) {
  return onEveryLoop<Promoter>(function, context);
}

} // namespace segue::ir
