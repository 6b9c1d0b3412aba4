// Scheduling, for CPUs whose scarce resource is registers.
//
// An instruction with one user in its block sinks down to that user, taking its own such operands along, so each
// expression is computed in one go and a load stands where it can become a memory operand. Then a step such as `p + 1`
// goes just after the last use of `p`, so that the two can share a register.
#include "ir/analysis/Aliases.h"
#include "targets/codegen/Stages.h"
#include "targets/codegen/select/Selector.h"

namespace segue::codegen {
namespace {

using ir::Instruction;
using ir::Opcode;

class Scheduler {
public:
  explicit Scheduler(ir::Function &function)
      : aliases_(function),
        positions_(function.instructionLimit()),
        needs_(function.instructionLimit()),
        placed_(function.instructionLimit()) {}

  void run(ir::Block &block) {
    number(block);
    // Roots keep their order, so each can simply be moved to the end, after whatever sinks into it.
    for (Instruction *instruction : llvm::reverse(list_))
      findRoot(*instruction);
    for (Instruction *instruction : list_)
      needs_[instruction->id()] = registersNeeded(*instruction);
    for (Instruction *instruction : list_)
      if (roots_.lookup(instruction) == instruction)
        place(*instruction);
    number(block);
    for (Instruction *instruction : llvm::reverse(list_))
      placeStep(*instruction);
    delayTested(*block.terminator());
  }

private:
  static constexpr unsigned horizon = 64;

  void number(ir::Block &block) {
    list_.clear();
    roots_.clear();
    for (Instruction *instruction = block.firstNonPhi(); instruction; instruction = instruction->next()) {
      positions_[instruction->id()] = list_.size();
      list_.push_back(instruction);
    }
  }

  static bool isFree(ir::Value *value) {
    const auto *instruction = ir::dyn_cast<Instruction>(strip(value));
    if (!instruction)
      return !ir::isa<ir::Argument>(strip(value));
    return instruction->is(Opcode::Alloca) || instruction->is(Opcode::Segment) ||
           (instruction->is(Opcode::Part) && ir::isa<ir::Global>(instruction->operand(0)));
  }

  /// The root that all the users of `instruction` sink to, if they agree.
  Instruction *commonRoot(Instruction &instruction) const {
    Instruction *root = nullptr;
    for (Instruction *user : instruction.users()) {
      Instruction *own = roots_.lookup(user);
      if (!own || (root && own != root))
        return nullptr;
      root = own;
    }
    return root;
  }

  /// Whether moving `instruction` down to `root` would keep more values alive than the one that it makes.
  bool lengthensLives(Instruction &instruction, const Instruction &root) const {
    const unsigned words = wordCount(instruction.type(), instruction.function().module().layout());
    return endingOperands(instruction, root) > std::max(words, 1U);
  }

  unsigned endingOperands(Instruction &instruction, const Instruction &root, unsigned depth = 3) const {
    unsigned count = 0;
    for (ir::Value *operand : instruction.operands()) {
      auto *source = ir::dyn_cast<Instruction>(operand);
      if (isFree(operand))
        continue;
      if (source && depth && source->block() == instruction.block() && source->hasOneUse() && canMove(*source) &&
          !source->has(ir::trait::Binary))
        count += endingOperands(*source, root, depth - 1);
      else
        count += endsBefore(operand, instruction, root);
    }
    return count;
  }

  /// A guess at whether `value` would die before `root`, if `user` did not sink there.
  bool endsBefore(ir::Value *value, const Instruction &user, const Instruction &root) const {
    const auto *source = ir::dyn_cast<Instruction>(value);
    if (!source || source->block() != user.block())
      return false;
    unsigned seen = 0;
    return llvm::all_of(value->users(), [&](const Instruction *other) {
      return ++seen <= horizon && other->block() == user.block() && !other->is(Opcode::Phi) &&
             (other == &user || (positions_[other->id()] < positions_[root.id()] && roots_.lookup(other) != &root));
    });
  }

  static bool canMove(const Instruction &instruction) {
    return !instruction.hasSideEffects() && !instruction.has(ir::trait::Pinned);
  }

  bool canSink(Instruction &instruction, const Instruction &root) const {
    const unsigned from = positions_[instruction.id()], to = positions_[root.id()];
    if (to - from > horizon)
      return false;
    bool passesRoot = false;
    for (const Instruction *between : llvm::ArrayRef(list_).slice(from + 1, to - from - 1)) {
      if (instruction.is(Opcode::Load) && between->hasSideEffects() &&
          (between->is(Opcode::Call) || aliases_.mayWrite(*between, ir::Location::of(instruction))))
        return false;
      passesRoot |= roots_.lookup(between) != &root;
    }
    return !passesRoot || !lengthensLives(instruction, root);
  }

  void findRoot(Instruction &instruction) {
    Instruction *root = canMove(instruction) ? commonRoot(instruction) : nullptr;
    // Dividing twice costs more than any register.
    const bool isDivision = instruction.has(ir::trait::MayTrap) && !instruction.is(Opcode::Load);
    const bool isWordOfResult = instruction.is(Opcode::Part) && !ir::isa<ir::Global>(instruction.operand(0));
    roots_[&instruction] = root && !isDivision && (isWordOfResult || canSink(instruction, *root)) ? root : &instruction;
  }

  Instruction *sinking(ir::Value *operand, const Instruction &user) const {
    auto *source = ir::dyn_cast<Instruction>(operand);
    Instruction *root = source ? roots_.lookup(source) : nullptr;
    return root && root != source && root == roots_.lookup(&user) ? source : nullptr;
  }

  /// Sethi and Ullman's count. A load counts as little as its address, since it may become an operand.
  unsigned registersNeeded(const Instruction &instruction) const {
    llvm::SmallVector<unsigned, 4> needs;
    for (ir::Value *operand : instruction.operands())
      if (const Instruction *source = sinking(operand, instruction))
        needs.push_back(needs_[source->id()]);
    llvm::sort(needs, std::greater());
    const bool costsNothing =
        instruction.is(Opcode::Load) || instruction.is(Opcode::Join) || instruction.is(Opcode::PtrAdd);
    unsigned most = costsNothing ? 0 : 1;
    for (const auto [held, need] : llvm::enumerate(needs))
      most = std::max<unsigned>(most, need ? need + held : 0);
    return most;
  }

  void place(Instruction &instruction) {
    if (placed_[instruction.id()])
      return;
    placed_[instruction.id()] = true;
    llvm::SmallVector<Instruction *, 4> sources;
    for (ir::Value *operand : instruction.operands())
      if (Instruction *source = sinking(operand, instruction))
        sources.push_back(source);
    llvm::stable_sort(sources,
                      [&](const Instruction *a, const Instruction *b) { return needs_[a->id()] > needs_[b->id()]; });
    for (Instruction *source : sources)
      place(*source);
    instruction.moveTo(instruction.block());
  }

  /// Whether `reader` is likely to take `load` as a memory operand.
  static bool folds(const Instruction &reader, const Instruction &load) {
    const bool hasRegisterOperand =
        llvm::any_of(reader.operands(), [&](ir::Value *each) { return each != &load && !isFree(each); });
    return load.hasOneUse() && (reader.is(Opcode::Compare) || reader.is(Opcode::Join) || reader.is(Opcode::And) ||
                                (!reader.is(Opcode::Store) && hasRegisterOperand));
  }

  /// Whether `reader` will need `value` in a register, itself or through the addresses and loads that it folds.
  static bool needs(const Instruction &reader, const ir::Value *value, unsigned depth = 5) {
    return llvm::any_of(reader.operands(), [&](ir::Value *operand) {
      auto *source = ir::dyn_cast<Instruction>(operand);
      if (operand == value || !source || !depth || source->block() != reader.block())
        return operand == value;
      const bool mayFold = source->is(Opcode::Load)
                               ? folds(reader, *source)
                               : strip(source) != source || source->is(Opcode::Join) || source->is(Opcode::PtrAdd) ||
                                     source->is(Opcode::Add) || source->is(Opcode::Compare);
      return mayFold && needs(*source, value, depth - 1);
    });
  }

  /// Puts a step just after the last use of what it steps from.
  static void placeStep(Instruction &step) {
    if (!step.is(Opcode::Add) && !step.is(Opcode::Sub) && !step.is(Opcode::PtrAdd))
      return;
    const ir::Value *old = strip(step.operand(0));
    const bool outlivesBlock = llvm::any_of(
        step.users(), [&](const Instruction *user) { return user->is(Opcode::Phi) || user->block() != step.block(); });
    if (isFree(step.operand(0)) || !(isFree(step.operand(1)) || outlivesBlock))
      return;
    Instruction *lastUse = nullptr, *other = step.next();
    for (unsigned steps = 0; steps < horizon && !llvm::is_contained(other->operands(), &step);
         ++steps, other = other->next()) {
      if (other->isTerminator())
        break;
      lastUse = needs(*other, old) ? other : lastUse;
    }
    // Up only as far as an access, with which it may combine.
    other = outlivesBlock && !step.operand(1)->tracksUses() && old == step.operand(0) ? step.previous() : nullptr;
    for (unsigned steps = 0; !lastUse && other && steps < horizon; ++steps, other = other->previous())
      if (other == old || needs(*other, old)) {
        lastUse = other != old && (other->is(Opcode::Load) || other->is(Opcode::Store)) ? other : nullptr;
        break;
      }
    if (lastUse && lastUse->next() != &step)
      step.moveBefore(lastUse->next());
  }

  /// What the branch compares with zero is computed last, so that its flags can serve.
  static void delayTested(const Instruction &terminator) {
    Instruction *test = terminator.is(Opcode::Branch) ? ir::as(Opcode::Compare, terminator.operand(0)) : nullptr;
    auto *tested = test && numberOf(test->operand(1)) == 0 ? ir::dyn_cast<Instruction>(test->operand(0)) : nullptr;
    if (!tested || test->block() != terminator.block() || tested->block() != test->block() ||
        !tested->has(ir::trait::Binary) || tested->has(ir::trait::MayTrap) || !isFree(tested->operand(1)))
      return;
    if (llvm::all_of(tested->users(), [&](const Instruction *user) {
          return user == test || user->is(Opcode::Phi) || user->block() != test->block();
        }))
      tested->moveBefore(test);
  }

  const ir::Aliases aliases_;
  std::vector<Instruction *> list_;
  std::vector<unsigned> positions_, needs_;
  std::vector<bool> placed_;
  llvm::DenseMap<const Instruction *, Instruction *> roots_;
};

} // namespace

void schedule(ir::Function &function) {
  Scheduler scheduler(function);
  for (ir::Block &block : function)
    scheduler.run(block);
}

} // namespace segue::codegen
