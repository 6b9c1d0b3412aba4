#include "ir/Verifier.h"

#include "ir/analysis/Dominators.h"
#include "ir/edit/ControlFlow.h"
#include "ir/text/Printer.h"

namespace segue::ir {
namespace {

using Kind = Type::Kind;

bool castIsTyped(Opcode opcode, Type from, Type to) {
  const auto goes = [&](Kind a, Kind b) { return from.kind() == a && to.kind() == b; };
  const bool sameWidth = from.bits() == to.bits();
  switch (opcode) {
  case Opcode::Trunc: return goes(Kind::Integer, Kind::Integer) && from.bits() > to.bits();
  case Opcode::ZExt:
  case Opcode::SExt: return goes(Kind::Integer, Kind::Integer) && from.bits() < to.bits();
  case Opcode::FloatCast: return goes(Kind::Float, Kind::Float);
  case Opcode::SIntToFloat:
  case Opcode::UIntToFloat: return goes(Kind::Integer, Kind::Float);
  case Opcode::FloatToSInt:
  case Opcode::FloatToUInt: return goes(Kind::Float, Kind::Integer);
  case Opcode::PtrToInt: return goes(Kind::Pointer, Kind::Integer) && sameWidth;
  case Opcode::IntToPtr: return goes(Kind::Integer, Kind::Pointer) && sameWidth;
  case Opcode::PointerCast: return goes(Kind::Pointer, Kind::Pointer);
  default: return sameWidth;
  }
}

bool callIsTyped(const Instruction &call, llvm::ArrayRef<Type> types) {
  const Signature *signature = call.attributes.signature;
  if (!signature || types.size() != signature->parameters.size() + 1 || !types.front().isPointer())
    return false;
  return call.type() == signature->result &&
         llvm::all_of_zip(types.drop_front(), signature->parameters, [](Type type, const Parameter &parameter) {
           return parameter.copiedBytes ? type.isPointer() : type == parameter.type;
         });
}

bool terminatorIsTyped(const Instruction &terminator, llvm::ArrayRef<Type> types) {
  const size_t targets = terminator.blocks().size();
  const Type result = terminator.function().signature().result;
  switch (terminator.opcode()) {
  case Opcode::Jump: return types.empty() && targets == 1;
  case Opcode::Branch: return types.equals(Type::boolean()) && targets == 2;
  case Opcode::Switch:
    return targets != 0 && types.size() == targets && types.front().isInteger() && llvm::all_equal(types) &&
           llvm::all_of(llvm::drop_begin(terminator.operands()), llvm::IsaPred<Constant>);
  case Opcode::Return: return targets == 0 && (result.isVoid() ? types.empty() : types.equals(result));
  default: return types.empty() && targets == 0;
  }
}

bool isTyped(const Instruction &instruction, llvm::ArrayRef<Type> types) {
  const Type type = instruction.type(), a = types.empty() ? Type() : types.front(),
             b = types.empty() ? a : types.back();
  const DataLayout &layout = instruction.function().module().layout();
  const auto takes = [&](std::initializer_list<Kind> kinds) {
    return std::ranges::equal(types, kinds, {}, &Type::kind);
  };
  const auto isStorable = [](Type each) { return each.bits() != 0 && each.bits() % 8 == 0; };
  const bool isHomogeneous = llvm::all_equal(types) && a == type;
  if (instruction.isTerminator())
    return type.isVoid() && terminatorIsTyped(instruction, types);
  if (instruction.blocks().size() != (instruction.is(Opcode::Phi) ? types.size() : 0))
    return false;
  if (instruction.has(trait::Cast))
    return types.size() == 1 && castIsTyped(instruction.opcode(), a, type);
  if (instruction.has(trait::Shift))
    return takes({Kind::Integer, Kind::Integer}) && a == type;
  switch (instruction.opcode()) {
  case Opcode::SMulWide:
  case Opcode::UMulWide: return takes({Kind::Integer, Kind::Integer}) && a == b && type == Type::integer(2 * a.bits());
  case Opcode::SDivWide:
  case Opcode::UDivWide:
  case Opcode::SRemWide:
  case Opcode::URemWide: return takes({Kind::Integer, Kind::Integer}) && a.bits() == 2 * b.bits() && type == b;
  case Opcode::FAdd:
  case Opcode::FSub:
  case Opcode::FMul:
  case Opcode::FDiv: return takes({Kind::Float, Kind::Float}) && isHomogeneous;
  case Opcode::FNeg: return takes({Kind::Float}) && isHomogeneous;
  case Opcode::Compare:
    return types.size() == 2 && a == b && type.isBoolean() &&
           a.isFloat() == includes(instruction.attributes.predicate, Predicate::Float);
  case Opcode::Select: return types.equals({Type::boolean(), type, type});
  case Opcode::PtrAdd: return type.isPointer() && types.equals({type, layout.offsetType(type)});
  case Opcode::PtrDiff: return takes({Kind::Pointer, Kind::Pointer}) && a == b && type.isInteger();
  case Opcode::Join:
    return types.size() >= (type.isFloat() ? 1 : 2) && types.size() == llvm::divideCeil(type.bits(), a.bits());
  case Opcode::Part:
    return types.size() == 1 && instruction.attributes.immediate < llvm::divideCeil(a.bits(), layout.wordBits) &&
           !type.isVoid();
  case Opcode::Segment: return types.empty() && type == layout.word();
  case Opcode::Alloca:
    return types.empty() && type.isPointer() && instruction.block() == instruction.function().entry();
  case Opcode::ArgumentAddress:
    return types.empty() && type.isPointer() &&
           instruction.attributes.immediate <= instruction.function().arguments().size();
  case Opcode::StackSave: return types.empty() && type.isPointer();
  case Opcode::StackAllocate: return types.equals(layout.word()) && type.isPointer();
  case Opcode::StackRestore: return takes({Kind::Pointer}) && type.isVoid();
  case Opcode::Load: return takes({Kind::Pointer}) && isStorable(type);
  case Opcode::Store: return types.size() == 2 && a.isPointer() && isStorable(b) && type.isVoid();
  case Opcode::MemCopy: return takes({Kind::Pointer, Kind::Pointer, Kind::Integer}) && type.isVoid();
  case Opcode::MemSet:
    return takes({Kind::Pointer, Kind::Integer, Kind::Integer}) && types[1].bits() == 8 && type.isVoid();
  case Opcode::Call: return callIsTyped(instruction, types);
  case Opcode::Phi: return types.empty() || isHomogeneous;
  default: return takes({Kind::Integer, Kind::Integer}) && isHomogeneous;
  }
}

class Verifier {
public:
  explicit Verifier(Function &function)
      : function_(function), present_(function.blockLimit()), passed_(function.instructionLimit()) {}
  std::optional<Flaw> run();

private:
  const char *structureFlaw(const Instruction &instruction) const;
  const char *operandFlaw(const Use &use, const Dominators &dominators) const;
  Flaw flaw(const Instruction &instruction, const char *what) const {
    return {instruction.location, format("in '{}', '{}' {}", function_.name(), toText(instruction), what)};
  }

  Function &function_;
  std::vector<bool> present_, passed_;
};

const char *Verifier::structureFlaw(const Instruction &instruction) const {
  llvm::SmallVector<Type, 4> types;
  for (const Value *operand : instruction.operands())
    types.push_back(operand->type());
  if (llvm::is_contained(types, Type::none()) || !isTyped(instruction, types))
    return "has the wrong operands or type";
  if (instruction.isTerminator() != (instruction.next() == nullptr))
    return instruction.isTerminator() ? "is not the last of its block" : "ends a block, but is no terminator";
  for (const Block *block : instruction.blocks())
    if (&block->function() != &function_ || !present_[block->id()])
      return "names a block that is not in the function";
  if (instruction.isTerminator() && llvm::is_contained(instruction.blocks(), function_.entry()))
    return "goes to the entry block";
  if (!instruction.is(Opcode::Phi))
    return nullptr;
  if (instruction.previous() && !instruction.previous()->is(Opcode::Phi))
    return "follows an instruction that is no phi";
  llvm::SmallVector<Block *, 4> expected = distinct(instruction.block()->predecessors()), found(instruction.blocks());
  llvm::sort(expected);
  llvm::sort(found);
  return expected == found ? nullptr : "does not list each predecessor once";
}

const char *Verifier::operandFlaw(const Use &use, const Dominators &dominators) const {
  if (const auto *argument = dyn_cast<Argument>(use.get()))
    return llvm::is_contained(function_.arguments(), argument) ? nullptr : "uses another function's argument";
  const auto *definition = dyn_cast<Instruction>(use.get());
  if (!definition)
    return nullptr;
  if (!definition->block() || &definition->function() != &function_)
    return "uses an instruction that is not in the function";
  const bool isPhi = use.user()->is(Opcode::Phi);
  const Block *place = isPhi ? use.user()->blocks()[use.index()] : use.user()->block();
  const bool available = definition->block() == place ? isPhi || passed_[definition->id()]
                                                      : dominators.dominates(definition->block(), place);
  return available || !dominators.isReachable(place) ? nullptr : "uses a value that may not have been computed";
}

std::optional<Flaw> Verifier::run() {
  for (Block &block : function_) {
    if (block.empty())
      return Flaw{function_.location, format("'{}' has an empty block", function_.name())};
    present_[block.id()] = true;
  }
  for (Block &block : function_)
    for (const Instruction &instruction : block)
      if (const char *what = structureFlaw(instruction))
        return flaw(instruction, what);
  const Dominators dominators(function_);
  for (Block &block : function_)
    for (const Instruction &instruction : block) {
      for (const Use &use : instruction.operandUses())
        if (const char *what = operandFlaw(use, dominators))
          return flaw(instruction, what);
      passed_[instruction.id()] = true;
    }
  return std::nullopt;
}

} // namespace

std::optional<Flaw> verify(Function &function) { return function.hasBody() ? Verifier(function).run() : std::nullopt; }

std::optional<Flaw> verify(Module &module) {
  for (const Variable &variable : module.variables()) {
    const auto overruns = [&](const Reference &reference) {
      return uint64_t(reference.position) + module.layout().word().bytes() > variable.size;
    };
    if (variable.bytes.size() > variable.size || llvm::any_of(variable.references, overruns))
      return Flaw{variable.location, format("the value of '{}' is larger than its size", variable.name())};
  }
  for (Function &function : module.functions())
    if (std::optional<Flaw> flaw = verify(function))
      return flaw;
  return std::nullopt;
}

void assertValid([[maybe_unused]] Function &function, [[maybe_unused]] std::string_view stage) {
#ifndef NDEBUG
  if (const std::optional<Flaw> flaw = verify(function)) {
    print(function, llvm::errs());
    llvm::reportFatalInternalError(llvm::Twine(format("after {}: {}", stage, flaw->message)));
  }
#endif
}

} // namespace segue::ir
