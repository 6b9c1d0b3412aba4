// The contract with the back end, checked apart from the code that brings it about.
#include "ir/passes/lowering/Division.h"
#include "ir/passes/lowering/Lowerer.h"
#include "ir/passes/lowering/Lowering.h"
#include "ir/text/Printer.h"

namespace segue::ir {

namespace {

using enum Opcode;

class Checker {
public:
  Checker(const DataLayout &layout, const MachineModel &model) : layout_(layout), model_(model) {}

  /// What is wrong with it, or null.
  const char *fault(const Instruction &instruction) const {
    for (const auto check :
         {&Checker::checkResult, &Checker::checkOperands, &Checker::checkOperation, &Checker::checkMemory})
      if (const char *found = (this->*check)(instruction))
        return found;
    return nullptr;
  }

private:
  bool isWide(const Value *value) const { return lowering::isWide(value->type(), layout_); }
  static bool isArithmetic(const Instruction &instruction) {
    return instruction.has(trait::Binary) || Division::includes(instruction.opcode()) ||
           llvm::is_contained({SMulWide, UMulWide}, instruction.opcode());
  }

  const char *checkResult(const Instruction &instruction) const {
    if (lowering::isOdd(instruction.type()))
      return "has an odd width";
    if (instruction.type().isBoolean() && !instruction.is(Compare) && !instruction.is(Phi))
      return "gives a truth value";
    if (!isWide(&instruction) || instruction.is(Join))
      return nullptr;
    if (!instruction.is(Call) && !isArithmetic(instruction))
      return "gives a wide value";
    const bool onlyParts = llvm::all_of(instruction.users(), [](const Instruction *user) { return user->is(Part); });
    return onlyParts ? nullptr : "gives a wide value that is used whole";
  }

  const char *checkOperands(const Instruction &instruction) const {
    for (const auto [index, operand] : llvm::enumerate(instruction.operands())) {
      if (lowering::isOdd(operand->type()))
        return "takes an odd width";
      if (operand->type().isBoolean() && !llvm::is_contained({Branch, ZExt, SExt, Phi}, instruction.opcode()))
        return "takes a truth value";
      if (!isWide(operand) || (instruction.is(Call) && index == 0 && isa<Function>(operand)))
        continue;
      if (instruction.is(Part) == (as(Join, operand) != nullptr))
        return "takes a wide value in the wrong form";
      if (instruction.has(trait::Cast) || (instruction.has(trait::Shift) && index == 1) ||
          (instruction.is(Store) && index == 1))
        return "takes a wide value";
    }
    return nullptr;
  }

  const char *checkOperation(const Instruction &instruction) const {
    if (llvm::is_contained({Select, PtrDiff, Bitcast, FAdd, FSub, FMul, FDiv}, instruction.opcode()))
      return "must not remain";
    if (instruction.is(Switch) && instruction.operand(0)->type() != layout_.word())
      return "is not on a word";
    const bool isWideCompare = instruction.is(Compare) && isWide(instruction.operand(0));
    if (isWideCompare && (isEquality(instruction.attributes.predicate) || !instruction.operand(0)->type().isInteger()))
      return "is not an ordered comparison of integers";
    const bool asks = isWideCompare || isArithmetic(instruction) || instruction.is(MemCopy) || instruction.is(MemSet);
    return asks && !model_.selects(lowering::operationOf(instruction)) ? "is not selected" : nullptr;
  }

  const char *checkMemory(const Instruction &instruction) const {
    if (!instruction.has(trait::Reads | trait::Writes) || instruction.is(Call))
      return nullptr;
    if (llvm::any_of(instruction.operands(),
                     [](const Value *each) { return each->type().space() == AddressSpace::Huge; }))
      return "goes through a huge pointer";
    if (instruction.is(MemCopy) || instruction.is(MemSet))
      return instruction.operand(2)->type() == layout_.word() ? nullptr : "has a length that is not a word";
    const unsigned bytes = (instruction.is(Load) ? &instruction : instruction.operand(1))->type().bytes();
    return instruction.attributes.alignment < std::min(bytes, layout_.requiredAlignment) ? "is not aligned" : nullptr;
  }

  const DataLayout &layout_;
  const MachineModel &model_;
};

#ifdef NDEBUG
constexpr bool isChecking = false;
#else
constexpr bool isChecking = true;
#endif

} // namespace

void assertLegal(Module &module, const MachineModel &model) {
  if (!isChecking)
    return;
  const Checker checker(module.layout(), model);
  for (Function &function : module.functions())
    for (Block &block : function)
      for (const Instruction &instruction : block)
        if (const char *fault = checker.fault(instruction)) {
          print(function, llvm::errs());
          llvm::errs() << format("after legalization, a '{}' {}\n", spelling(instruction.opcode()), fault);
          std::abort();
        }
}

} // namespace segue::ir
