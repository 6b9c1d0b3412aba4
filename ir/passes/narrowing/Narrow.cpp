// Narrowing: compute in the smallest type that gives the same answer.
//
// C widens operands before it works on them. An operation can be done narrow if its result is known to fit, or if only
// its low bits are ever used. Such operations form webs, through phis too, with truncations where values enter and
// extensions where they leave. A web that saves registers is always narrowed; any other if that is cheaper.
#include <llvm/ADT/EquivalenceClasses.h>
#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/SmallPtrSet.h>

#include "ir/Builder.h"
#include "ir/MachineModel.h"
#include "ir/analysis/Frequencies.h"
#include "ir/analysis/Ranges.h"
#include "ir/edit/ControlFlow.h"
#include "ir/passes/lowering/Division.h"
#include "ir/passes/lowering/Lowerer.h"
#include "ir/passes/narrowing/DemandedBits.h"
#include "ir/passes/narrowing/Narrowing.h"

namespace segue::ir {

namespace {

using enum Opcode;

/// The type that an instruction works in.
Type workingType(const Instruction &instruction) {
  return instruction.is(Compare) ? instruction.operand(0)->type() : instruction.type();
}

bool isData(const Use &use) {
  const Instruction &user = *use.user();
  return !user.is(Load) && !(user.is(Select) && use.index() == 0) && !(user.has(trait::Shift) && use.index() == 1);
}

Instruction *positionOf(const Use &use) {
  return use.user()->is(Phi) ? use.user()->blocks()[use.index()]->terminator() : use.user();
}

/// How to do an instruction narrow.
struct Plan {
  Opcode opcode;
  /// How its result is extended again; for a comparison, whether it may stay signed.
  bool isSigned = false;
  /// The extension restores every bit, and not just those that are used.
  bool isExact = true;
  Value *result = nullptr;
};

class Narrower {
public:
  /// Narrows to `bits` what is wider than that and no wider than `widest`.
  Narrower(Function &function, const PassContext &context, unsigned bits, unsigned widest)
      : function_(function),
        context_(context),
        type_(Type::integer(bits)),
        widest_(widest),
        dominators_(function),
        ranges_(function, dominators_),
        demanded_(function) {}

  bool run();

private:
  bool fits(Value *value, const Instruction &user, bool isSigned) const {
    const Range range = ranges_.at(value, user.block());
    return isSigned ? range.fitsSigned(type_.bits()) : range.fitsUnsigned(type_.bits());
  }
  bool operandsFit(const Instruction &user, bool isSigned) const {
    return fits(user.operand(0), user, isSigned) && fits(user.operand(1), user, isSigned);
  }
  bool onlyLowBits(uint64_t mask) const { return llvm::isUIntN(type_.bits(), mask); }
  bool isSlow() const { return type_.bits() < context_.model.fastestBits; }
  bool isMember(Value *value) const { return isa<Instruction>(value) && plans_.contains(cast<Instruction>(value)); }
  bool takesNarrow(const Use &use) const {
    return (isMember(use.user()) && isData(use)) ||
           (use.user()->is(Trunc) && use.user()->type().bits() <= type_.bits());
  }

  const Use *firstMemberUse(const Value &value) const {
    return &*llvm::find_if(value.uses(), [&](const Use &use) { return isMember(use.user()); });
  }

  std::optional<Plan> plan(Instruction &instruction) const;
  std::optional<Plan> planModular(Instruction &instruction) const;
  std::optional<Plan> planRightShift(Instruction &shift) const;
  std::optional<Plan> planDivision(const Instruction &division) const;
  double gain(Instruction &member, const Frequencies &frequencies) const;
  void dropUnprofitableWebs();

  Value *narrowed(const Use &use);
  void makeNarrow(Instruction &member, Plan &plan);
  void extendForOthers(Instruction &member, const Plan &plan);
  void withdrawPromises(Instruction &changed) const;

  Function &function_;
  const PassContext &context_;
  Type type_;
  unsigned widest_;
  Dominators dominators_;
  Ranges ranges_;
  DemandedBits demanded_;
  llvm::MapVector<Instruction *, Plan> plans_; ///< Definitions before uses.
  /// Truncations that no longer cut anything. They go last, since one may be some plan's result.
  std::vector<Instruction *> idleCuts_;
};

/// For an operation whose low bits follow from the low bits of its operands.
std::optional<Plan> Narrower::planModular(Instruction &instruction) const {
  // Counters and indices stay whole: they are needed so, and would drag down the web that they joined.
  const bool mayUseRange = !isSlow() || llvm::is_contained({And, Or, Xor, Select, Phi}, instruction.opcode()) ||
                           llvm::all_of(instruction.users(), [](const Instruction *user) { return user->is(Compare); });
  for (const bool isSigned : {false, true})
    if (mayUseRange && fits(&instruction, instruction, isSigned))
      return Plan{instruction.opcode(), isSigned};
  return onlyLowBits(demanded_.of(instruction)) ? std::optional(Plan{.opcode = instruction.opcode(), .isExact = false})
                                                : std::nullopt;
}

std::optional<Plan> Narrower::planRightShift(Instruction &shift) const {
  if (fits(shift.operand(0), shift, false))
    return Plan{LShr};
  if (shift.is(AShr) && fits(shift.operand(0), shift, true))
    return Plan{AShr, true};
  const bool readsLowBits = onlyLowBits(DemandedBits::ofOperand(shift.operandUses()[0], demanded_.of(shift)));
  return readsLowBits && onlyLowBits(demanded_.of(shift)) ? std::optional(Plan{.opcode = LShr, .isExact = false})
                                                          : std::nullopt;
}

std::optional<Plan> Narrower::planDivision(const Instruction &division) const {
  const Division kind = Division::of(division);
  if (operandsFit(division, false))
    return Plan{Division{.givesRemainder = kind.givesRemainder}.opcode()};
  // The least number divided by -1 would overflow.
  const Range divisor = ranges_.at(division.operand(1), division.block());
  const bool mayOverflow =
      ranges_.at(division.operand(0), division.block()).signedMin() == llvm::minIntN(type_.bits()) &&
      divisor.unsignedMax() == divisor.mask();
  return kind.isSigned && operandsFit(division, true) && !mayOverflow ? std::optional(Plan{division.opcode(), true})
                                                                      : std::nullopt;
}

std::optional<Plan> Narrower::plan(Instruction &instruction) const {
  const Type type = workingType(instruction);
  if (!type.isInteger() || type.bits() <= type_.bits() || type.bits() > widest_ || lowering::isOdd(type))
    return std::nullopt;
  if (instruction.has(trait::Shift) &&
      ranges_.at(instruction.operand(1), instruction.block()).unsignedMax() >= type_.bits())
    return std::nullopt;
  switch (instruction.opcode()) {
  case Mul: return isSlow() ? std::nullopt : planModular(instruction);
  case Add:
  case Sub:
  case And:
  case Or:
  case Xor:
  case Shl:
  case Select:
  case Phi: return planModular(instruction);
  case LShr:
  case AShr: return planRightShift(instruction);
  case SDiv:
  case UDiv:
  case SRem:
  case URem: return isSlow() ? std::nullopt : planDivision(instruction);
  case Compare:
    for (const bool isSigned : {false, true})
      if (operandsFit(instruction, isSigned))
        return Plan{Compare, isSigned};
    return std::nullopt;
  case Load:
    if (instruction.attributes.isVolatile || instruction.attributes.mayReachDevice)
      return std::nullopt;
    return planModular(instruction);
  default: return std::nullopt;
  }
}

/// What narrowing saves in `member` itself, in the extensions that feed it, and after it.
double Narrower::gain(Instruction &member, const Frequencies &frequencies) const {
  const auto cost = [&](const Operation &operation) {
    return double(context_.model.cost(operation).weight(context_.forSize()));
  };
  const auto runs = [&](const Instruction *at) { return context_.forSize() ? 1 : frequencies.of(at->block()); };
  const unsigned bits = workingType(member).bits();
  const double extension = cost({ZExt, bits});
  double saved = 0;
  if (!member.is(Phi) && !member.is(Select)) {
    Operation operation = member.is(Load) ? Operation{Load, bits} : lowering::operationOf(member);
    const bool wasSelected = member.is(Load) || context_.model.selects(operation);
    const double before = wasSelected ? cost(operation) : 3 * cost({member.opcode(), type_.bits()});
    operation.bits = type_.bits();
    if (operation.constant)
      operation.constant = llvm::SignExtend64(*operation.constant, type_.bits());
    saved = (before - cost(operation)) * runs(&member);
  }
  for (const Use &use : member.operandUses()) {
    Value *operand = use.get();
    if (!isData(use) || isMember(operand) || isa<Constant>(operand))
      continue;
    const auto *source = dyn_cast<Instruction>(operand);
    if (!source || !(source->is(ZExt) || source->is(SExt)))
      saved -= isSlow() ? runs(positionOf(use)) * extension / 4 : 0; // Only some registers have bytes.
    else if (&use == firstMemberUse(*source) &&
             llvm::all_of(source->uses(), [&](const Use &each) { return takesNarrow(each); }))
      saved += runs(source) * (source->operand(0)->type() == type_ ? extension : extension / 2);
  }
  const bool leaves =
      !member.is(Compare) && !llvm::all_of(member.uses(), [&](const Use &each) { return takesNarrow(each); });
  return leaves ? saved - (runs(&member) * extension) : saved;
}

void Narrower::dropUnprofitableWebs() {
  llvm::EquivalenceClasses<Instruction *> webs;
  for (Instruction *member : plans_.keys()) {
    webs.insert(member);
    for (const Use &use : member->operandUses())
      if (isData(use) && isMember(use.get()))
        webs.unionSets(member, cast<Instruction>(use.get()));
  }
  const Loops loops(function_, dominators_);
  const Frequencies frequencies(function_, dominators_, loops);
  llvm::DenseMap<const Instruction *, double> gains;
  for (Instruction *member : plans_.keys())
    gains[webs.getLeaderValue(member)] += gain(*member, frequencies);
  plans_.remove_if([&](const auto &entry) { return gains[webs.getLeaderValue(entry.first)] <= 0; });
}

Value *Narrower::narrowed(const Use &use) {
  Value *value = use.get();
  if (!isData(use))
    return value;
  if (isMember(value))
    return plans_[cast<Instruction>(value)].result;
  Builder builder(positionOf(use));
  if (const auto *source = dyn_cast<Instruction>(value); source && (source->is(ZExt) || source->is(SExt)))
    return builder.resize(source->operand(0), type_, source->is(SExt));
  return isa<Undefined>(value) ? builder.module().undefined(type_) : builder.resize(value, type_, false);
}

void Narrower::makeNarrow(Instruction &member, Plan &plan) {
  Builder builder(&member);
  if (member.is(Phi)) {
    plan.result = builder.phi(type_);
    return;
  }
  Attributes attributes = member.attributes;
  if (member.is(Load)) {
    const unsigned offset = builder.layout().bigEndian ? member.type().bytes() - type_.bytes() : 0;
    attributes.alignment = llvm::MinAlign(attributes.alignment, offset);
    plan.result = builder.load(type_, builder.ptrAdd(member.operand(0), offset), attributes);
    return;
  }
  llvm::SmallVector<Value *, 3> operands;
  for (const Use &use : member.operandUses())
    operands.push_back(narrowed(use));
  if (member.is(Compare) && !plan.isSigned)
    attributes.predicate = asUnsigned(attributes.predicate);
  // The wide result fitted, and nothing that it was made of changes.
  attributes.noSignedWrap = llvm::is_contained({Add, Sub, Mul}, member.opcode()) &&
                            !onlyLowBits(demanded_.of(member)) && fits(&member, member, true) &&
                            operandsFit(member, true);
  attributes.noUnsignedWrap = false;
  attributes.exact &= plan.isExact;
  plan.result = builder.compute(plan.opcode, member.is(Compare) ? member.type() : type_, operands, attributes);
}

void Narrower::extendForOthers(Instruction &member, const Plan &plan) {
  if (member.is(Compare)) {
    member.replaceAllUsesWith(plan.result);
    return;
  }
  Value *extended = nullptr;
  for (Use *use : llvm::to_vector(llvm::make_pointer_range(member.uses()))) {
    Instruction *user = use->user();
    if (user->is(Trunc) && takesNarrow(*use)) {
      use->set(plan.result);
      if (user->type() == type_)
        idleCuts_.push_back(user);
      continue;
    }
    if (!extended)
      extended = Builder(member.is(Phi) ? member.block()->firstNonPhi() : &member)
                     .resize(plan.result, member.type(), plan.isSigned);
    use->set(extended);
  }
}

/// Bits that nothing uses are about to change, so overflow in them can no longer be ruled out.
void Narrower::withdrawPromises(Instruction &changed) const {
  llvm::SmallVector<Instruction *, 8> pending(changed.users());
  llvm::SmallPtrSet<Instruction *, 8> seen;
  while (!pending.empty()) {
    Instruction *user = pending.pop_back_val();
    if (!user->type().isInteger() || isMember(user) || !seen.insert(user).second)
      continue;
    user->attributes.noSignedWrap = user->attributes.noUnsignedWrap = user->attributes.exact = false;
    if (demanded_.of(*user) != llvm::maskTrailingOnes<uint64_t>(std::min(user->type().bits(), 64U)))
      llvm::append_range(pending, user->users());
  }
}

bool Narrower::run() {
  for (Block *block : dominators_.order())
    for (Instruction &instruction : *block)
      if (const std::optional<Plan> found = plan(instruction))
        plans_.insert({&instruction, *found});
  if (!plans_.empty() && widest_ <= function_.module().layout().wordBits)
    dropUnprofitableWebs();
  for (auto &[member, plan] : plans_) {
    if (!plan.isExact)
      withdrawPromises(*member);
    makeNarrow(*member, plan);
  }
  for (const auto &[member, plan] : plans_)
    if (member->is(Phi))
      for (const Use &use : member->operandUses())
        cast<Instruction>(plan.result)->addIncoming(narrowed(use), member->blocks()[use.index()]);
  std::vector<Value *> inputs;
  for (Instruction *member : plans_.keys())
    for (Use &use : member->operandUses()) {
      inputs.push_back(use.get());
      use.set(nullptr);
    }
  for (const auto &[member, plan] : plans_) {
    extendForOthers(*member, plan);
    member->erase();
  }
  for (Instruction *cut : idleCuts_)
    cut->replaceAndErase(cut->operand(0));
  llvm::for_each(inputs, eraseIfDead);
  return !plans_.empty();
}

bool hasIntegersWiderThan(Function &function, unsigned bits) {
  return llvm::any_of(function, [&](Block &block) {
    return llvm::any_of(block, [&](const Instruction &each) {
      return !each.has(trait::Cast) && !each.is(Join) && workingType(each).isInteger() &&
             workingType(each).bits() > bits;
    });
  });
}

} // namespace

bool narrowWideIntegers(Function &function, const PassContext &context) {
  bool changed = removeUnreachableBlocks(function);
  for (unsigned bits = function.module().layout().wordBits; bits < 64 && hasIntegersWiderThan(function, bits);
       bits *= 2)
    changed |= Narrower(function, context, bits, 64).run();
  return changed;
}

bool narrowWords(Function &function, const PassContext &context) {
  const unsigned wordBits = function.module().layout().wordBits;
  bool changed = removeUnreachableBlocks(function);
  for (unsigned bits = wordBits / 2; bits >= 8; bits /= 2)
    if (hasIntegersWiderThan(function, bits))
      changed |= Narrower(function, context, bits, wordBits).run();
  return changed;
}

} // namespace segue::ir
