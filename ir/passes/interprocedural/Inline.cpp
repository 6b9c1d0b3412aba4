// Inlining, from the callees upwards, so that each function is judged by what it has become.
//
// Sizes are in rough machine instructions. A call is inlined if that makes the program no larger; and, for speed, if it
// runs often enough to earn its growth, which is bounded for the module since code segments are small. Frames are
// bounded too: an inlined frame lasts as long as its caller's, and stacks are smaller still.
#include "ir/Builder.h"
#include "ir/Verifier.h"
#include "ir/analysis/Aliases.h"
#include "ir/analysis/CallGraph.h"
#include "ir/analysis/Frequencies.h"
#include "ir/edit/Cloner.h"
#include "ir/edit/ControlFlow.h"
#include "ir/passes/Interprocedural.h"
#include "ir/passes/Scalar.h"

namespace segue::ir {
namespace {

constexpr int largestCaller = 3000, largestCallee = 160, largestMoved = 400, largestIdleMove = 100;
/// The module may grow by this much, and by this share of its size.
constexpr int freeGrowth = 1200, growthDivisor = 8;
constexpr unsigned largestFrame = 192, smallFrame = 24;
/// What a call and its frame cost, beside the arguments, and how often a function with unknown callers runs.
constexpr int callOverhead = 8;
constexpr double recursionRuns = 10, pointedToRuns = 30, publicRuns = 2;
/// A call must cost at least this share of the time spent in the callee.
constexpr double leastShare = 0.008;

int wordsOf(Type type, const DataLayout &layout) {
  return int(llvm::divideCeil(std::max(type.bits(), 1U), layout.wordBits));
}

int costOf(const Instruction &instruction) {
  const DataLayout &layout = instruction.function().module().layout();
  const Type type = instruction.operandCount() ? instruction.operand(instruction.operandCount() - 1)->type() : Type();
  switch (instruction.opcode()) {
  case Opcode::Alloca:
  case Opcode::Trunc:
  case Opcode::PointerCast:
  case Opcode::PtrToInt:
  case Opcode::IntToPtr:
  case Opcode::Bitcast:
  case Opcode::Return:
  case Opcode::Unreachable: return 0;
  case Opcode::PtrAdd: return isa<Constant>(instruction.operand(1)) || isa<Global>(instruction.operand(0)) ? 0 : 1;
  case Opcode::Load: return wordsOf(instruction.type(), layout);
  case Opcode::Select: return 2 + wordsOf(type, layout);
  case Opcode::Switch: return 3 + int(instruction.operandCount());
  case Opcode::MemCopy:
  case Opcode::MemSet: return 5;
  case Opcode::Call: {
    int size = 2;
    for (const Value *argument : llvm::drop_begin(instruction.operands()))
      size += wordsOf(argument->type(), layout);
    return size;
  }
  case Opcode::Store: return wordsOf(type, layout);
  default:
    return wordsOf(type, layout) *
           (type.isFloat() || instruction.is(Opcode::Mul) || instruction.has(trait::MayTrap) ? 2 : 1);
  }
}

struct Profile {
  int size = 0;
  unsigned frameBytes = 0;
  double time = 0;
  bool isInlinable = false;
  /// What is saved, in size and in time, if an argument is a constant.
  llvm::SmallVector<std::pair<int, double>, 4> savings;
};

/// What a use of an argument saves if the argument is a constant or a known object.
int savingOf(const Use &use) {
  const Instruction &user = *use.user();
  if (user.is(Opcode::Call))
    return use.index() == 0 ? callOverhead : 0;
  if (user.is(Opcode::Switch))
    return costOf(user);
  if (!user.isPure())
    return 0;
  const bool folds =
      llvm::all_of(user.operands(), [&](const Value *each) { return each == use.get() || isa<Constant>(each); });
  if (folds)
    return costOf(user) + (user.is(Opcode::Compare) ? 2 : 0);
  return user.is(Opcode::Mul) || user.has(trait::MayTrap | trait::Shift) ? 1 : 0;
}

Profile profileOf(Function &function) {
  const Frequencies frequencies(function);
  Profile profile;
  for (Block &block : function)
    for (const Instruction &instruction : block) {
      profile.size += costOf(instruction);
      profile.time += costOf(instruction) * frequencies.of(&block);
      profile.frameBytes += instruction.is(Opcode::Alloca) ? instruction.attributes.immediate : 0;
    }
  for (auto [argument, parameter] : llvm::zip(function.arguments(), function.signature().parameters)) {
    profile.frameBytes += parameter.copiedBytes;
    auto &[size, time] = profile.savings.emplace_back();
    for (const Use &use : argument->uses()) {
      size += savingOf(use);
      time += savingOf(use) * frequencies.of(use.user()->block());
    }
  }
  profile.isInlinable = function.inlining != Inlining::Never && !function.weak && !dependsOnItsFrame(function) &&
                        !hasMismatchedCall(function);
  return profile;
}

void mapArguments(Instruction &call, Function &callee, Cloner &cloner) {
  Builder builder(&call);
  for (auto [argument, parameter] : llvm::zip(callee.arguments(), callee.signature().parameters)) {
    Value *value = call.operand(argument->index() + 1);
    if (parameter.copiedBytes) {
      Value *copy = builder.allocate(parameter.copiedBytes, builder.layout().stackSlotBytes);
      builder.insert(Opcode::MemCopy, Type::none(),
                     {copy, value, builder.constant(builder.layout().word(), parameter.copiedBytes)});
      value = builder.convert(Opcode::PointerCast, copy, argument->type());
    }
    cloner.map(argument, value);
  }
}

void inlineCall(Instruction &call) {
  Function &caller = call.function(), &callee = *call.callee();
  Cloner cloner(caller);
  mapArguments(call, callee, cloner);
  Block *before = call.block(), *after = splitBlock(&call);
  const llvm::SmallVector<Block *, 16> blocks(llvm::make_pointer_range(callee));
  cloner.clone(blocks, before);
  before->terminator()->setBlock(0, cloner[callee.entry()]);
  for (Instruction &instruction : llvm::make_early_inc_range(*cloner[callee.entry()]))
    if (instruction.is(Opcode::Alloca))
      instruction.moveBefore(&caller.entry()->front());
  Instruction *result = call.isUnused() ? nullptr : Builder(after).phi(call.type());
  for (Block *block : blocks) {
    Instruction *exit = cloner[block]->terminator();
    if (!exit->is(Opcode::Return))
      continue;
    if (result)
      result->addIncoming(exit->operand(0), exit->block());
    Builder(exit).jump(after);
    exit->erase();
  }
  if (result)
    call.replaceAllUsesWith(result);
  call.erase();
}

class Inliner {
public:
  Inliner(Module &module, const PassContext &context)
      : context_(context), exposure_(module), groups_(bottomUp(module)) {}
  bool run();

private:
  void estimateRuns();
  bool isLastUse(const Function &callee) const { return callee.hasOneUse() && !exposure_.isExposed(callee); }
  bool isWorthInlining(const Instruction &call, const Profile &caller, double runs);
  bool inlineInto(Function &caller);

  const PassContext &context_;
  Exposure exposure_;
  std::vector<std::vector<Function *>> groups_;
  llvm::DenseMap<const Function *, Profile> profiles_; ///< Of the functions that are finished.
  llvm::DenseMap<const Function *, double> runs_;
  llvm::DenseSet<const Function *> recursive_;
  int allowance_ = freeGrowth;
};

/// Guesses how often each function runs, from the callers downwards.
void Inliner::estimateRuns() {
  int total = 0;
  for (const std::vector<Function *> &group : llvm::reverse(groups_))
    for (Function *function : group) {
      if (group.size() > 1 ||
          llvm::any_of(function->users(), [&](const Instruction *user) { return &user->function() == function; }))
        recursive_.insert(function);
      double runs = runs_[function] + (exposure_.isExposed(*function) && function->isUnused() ? publicRuns : 0);
      if (function->linkage == Linkage::Internal && !exposure_.areCallersKnown(*function))
        runs += pointedToRuns;
      runs_[function] = runs = std::max(runs, 1.0) * (recursive_.contains(function) ? recursionRuns : 1);
      const Frequencies frequencies(*function);
      for (Block &block : *function)
        for (const Instruction &instruction : block) {
          total += costOf(instruction);
          for (Value *operand : instruction.operands())
            if (const auto *callee = dyn_cast<Function>(operand); callee && callee != function)
              runs_[callee] += runs * frequencies.of(&block);
        }
    }
  allowance_ += total / growthDivisor;
}

bool Inliner::isWorthInlining(const Instruction &call, const Profile &caller, double runs) {
  const Function &callee = *call.callee();
  const Profile &profile = profiles_[&callee];
  if (callee.inlining == Inlining::Always)
    return true;
  const unsigned frameLimit = recursive_.contains(&call.function()) ? 0 : largestFrame;
  if (context_.level == Level::O0 || recursive_.contains(&callee) ||
      (profile.frameBytes > smallFrame && caller.frameBytes + profile.frameBytes > frameLimit))
    return false;
  int growth = profile.size - costOf(call);
  double saving = callOverhead + costOf(call);
  for (auto [argument, itsSaving] : llvm::zip(llvm::drop_begin(call.operands()), profile.savings))
    if (isa<Constant>(argument) || isa<Function>(argument)) {
      growth -= itsSaving.first;
      saving += itsSaving.second;
    }
  if (growth <= 0)
    return true;
  if (caller.size + profile.size > largestCaller)
    return false;
  if (isLastUse(callee)) {
    // A large function that runs long gains little, and has the registers to itself if it stays apart. But a local
    // whose address it gets could leave memory.
    const auto isLocal = [](Value *value) { return as(Opcode::Alloca, AddressParts(value).base) != nullptr; };
    const bool gains =
        context_.forSize() || saving >= leastShare * profile.time || llvm::any_of(call.operands(), isLocal);
    return profile.size <= (gains ? largestMoved : largestIdleMove);
  }
  if (context_.forSize()) // Inlining every call frees the original.
    return !exposure_.isExposed(callee) && llvm::hasNItemsOrLess(callee.uses(), (profile.size + 2) / growth);
  const double eagerness = (callee.inlining == Inlining::Hinted ? 4 : 1) * (context_.level == Level::O1 ? 0.1 : 1);
  if (growth > std::min(allowance_, largestCallee) || saving < leastShare * profile.time ||
      eagerness * saving * runs < growth * std::max(4.0, growth / 2.0))
    return false;
  allowance_ -= growth;
  return true;
}

bool Inliner::inlineInto(Function &caller) {
  llvm::SmallVector<Instruction *, 8> calls = instructionsOf(caller, Opcode::Call);
  llvm::erase_if(calls, [&](const Instruction *call) {
    const auto found = profiles_.find(call->callee());
    // Code that the source places in a segment stays there, and nothing else joins it.
    return found == profiles_.end() || !found->second.isInlinable || !matchesCallee(*call) ||
           (call->callee()->section != caller.section && call->callee()->inlining != Inlining::Always);
  });
  if (calls.empty() || caller.resumable)
    return false;
  Profile own = profileOf(caller);
  const Frequencies frequencies(caller);
  llvm::SmallVector<std::pair<Instruction *, double>, 8> sites;
  // The most frequent first; and of those in one block the last, so that each split moves little.
  for (Instruction *call : llvm::reverse(calls))
    sites.emplace_back(call, runs_.lookup(&caller) * frequencies.of(call->block()));
  llvm::stable_sort(sites, [](const auto &a, const auto &b) { return a.second > b.second; });
  bool changed = false;
  for (const auto &[call, runs] : sites) {
    if (!isWorthInlining(*call, own, runs))
      continue;
    Function *callee = call->callee();
    const bool wasLast = isLastUse(*callee);
    inlineCall(*call);
    own.size += profiles_[callee].size;
    own.frameBytes += profiles_[callee].frameBytes;
    if (wasLast) // Its calls no longer count as uses.
      callee->eraseBody();
    changed = true;
  }
  assertValid(caller, "inline");
  return changed;
}

bool Inliner::run() {
  const bool optimizes = context_.level != Level::O0;
  if (optimizes)
    estimateRuns();
  bool changed = false;
  for (const std::vector<Function *> &group : groups_)
    for (Function *function : group) {
      // Tidying up can turn a call through a pointer into a direct one.
      for (unsigned round = 0; round < 2 && inlineInto(*function); ++round) {
        changed = true;
        if (optimizes)
          optimizeScalars(*function, context_);
        else
          removeUnreachableBlocks(*function);
      }
      if (optimizes || function->inlining == Inlining::Always)
        profiles_[function] = profileOf(*function);
    }
  return changed;
}

} // namespace

bool inlineCalls(Module &module, const PassContext &context) {
  const bool specialized = context.level == Level::O2 && specializeFunctions(module, context);
  const auto mustInline = [](const Function &function) { return function.inlining == Inlining::Always; };
  const bool changed =
      (context.level != Level::O0 || llvm::any_of(module.functions(), mustInline)) && Inliner(module, context).run();
  for (Function &function : module.functions())
    if (function.linkage == Linkage::InlineOnly) {
      function.eraseBody();
      function.linkage = Linkage::External;
    }
  if (changed)
    removeUnusedGlobals(module, context);
  return changed || specialized;
}

} // namespace segue::ir
