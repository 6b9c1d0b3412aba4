// Arguments go through the stack, as on the target, so that variadic and mismatched calls behave as they do there.
#include "ir/interpreter/Interpreter.h"

#include "ir/interpreter/Host.h"
#include "ir/text/Printer.h"

namespace segue::ir {
namespace interpreter {
namespace {

using llvm::APInt;

struct Frame {
  Function *function;
  TypedBits callerStack, arguments; ///< The stack pointer before and after the arguments were pushed.
  std::vector<APInt> values;        ///< By instruction, and then by argument.
  Instruction *position = nullptr;
};

/// What `setjmp` remembers.
struct Resumption {
  size_t depth;
  Instruction *call;
  TypedBits stackPointer;
};

class Interpreter {
public:
  Interpreter(Module &module, llvm::raw_ostream &out, const InterpreterOptions &options)
      : memory_(module, options.separateStack), out_(out), limit_(options.instructionLimit) {}
  int run(Function &main);

private:
  Frame &frame() { return frames_.back(); }
  TypedBits valueOf(const Value *value);
  /// Gives the current instruction its result, and goes on to the next.
  void finish(const APInt &result = APInt());
  void step(Instruction &instruction);
  void jump(Block *target);
  uint64_t slotSize(const Parameter &parameter) const;
  TypedBits argumentAddress(const Frame &owner, unsigned index) const;
  void call(const Instruction &instruction);
  void enter(Function &callee, const Signature &signature, llvm::ArrayRef<TypedBits> arguments);
  void leave(const APInt &result);
  void resume(llvm::ArrayRef<TypedBits> arguments);

  Memory memory_;
  llvm::raw_ostream &out_;
  uint64_t limit_;
  std::vector<Frame> frames_;
  std::vector<Resumption> resumptions_;
  llvm::SmallVector<TypedBits, 8> operands_;
};

TypedBits Interpreter::valueOf(const Value *value) {
  const Type type = value->type();
  if (const auto *instruction = dyn_cast<Instruction>(value))
    return {type, frame().values[instruction->id()]};
  if (const auto *constant = dyn_cast<Constant>(value))
    return {type, constant->bits()};
  if (const auto *argument = dyn_cast<Argument>(value))
    return {type, frame().values[frame().function->instructionLimit() + argument->index()]};
  if (const auto *global = dyn_cast<Global>(value))
    return memory_.addressOf(*global);
  return {type, APInt::getOneBitSet(type.bits(), type.bits() / 2)};
}

void Interpreter::finish(const APInt &result) {
  Instruction *done = frame().position;
  if (!done->type().isVoid())
    frame().values[done->id()] = result.zextOrTrunc(done->type().bits());
  frame().position = done->next();
}

void Interpreter::jump(Block *target) {
  const Block *from = frame().position->block();
  llvm::SmallVector<APInt, 8> incoming;
  for (const Instruction &phi : target->phis())
    incoming.push_back(valueOf(phi.incoming(from)).bits);
  frame().position = &target->front();
  for (const APInt &value : incoming)
    finish(value);
}

uint64_t Interpreter::slotSize(const Parameter &parameter) const {
  return llvm::alignTo(parameter.copiedBytes ? parameter.copiedBytes : parameter.type.bytes(),
                       memory_.layout().stackSlotBytes);
}

TypedBits Interpreter::argumentAddress(const Frame &owner, unsigned index) const {
  int64_t offset = 0;
  for (const Parameter &parameter : llvm::ArrayRef(owner.function->signature().parameters).take_front(index))
    offset += int64_t(slotSize(parameter));
  return memory_.advance(owner.arguments, offset);
}

void Interpreter::enter(Function &callee, const Signature &signature, llvm::ArrayRef<TypedBits> arguments) {
  const unsigned slot = memory_.layout().stackSlotBytes;
  Frame entered{.function = &callee,
                .callerStack = memory_.stackPointer,
                .arguments = memory_.stackPointer,
                .position = &callee.entry()->front()};
  for (size_t i = arguments.size(); i-- > 0;) {
    const Parameter &parameter = signature.parameters[i];
    const TypedBits address = memory_.push(slotSize(parameter), slot);
    if (parameter.copiedBytes)
      memory_.copy(address, arguments[i], parameter.copiedBytes);
    else
      memory_.store(address, arguments[i].bits);
  }
  entered.arguments = memory_.stackPointer;
  memory_.push(slot, slot); // The return address.
  entered.values.resize(callee.instructionLimit());
  for (auto [index, parameter] : llvm::enumerate(callee.signature().parameters)) {
    const TypedBits address = argumentAddress(entered, index);
    entered.values.push_back(parameter.copiedBytes ? memory_.convert(address, parameter.type).bits
                                                   : memory_.load(parameter.type, address).bits);
  }
  frames_.push_back(std::move(entered));
}

void Interpreter::leave(const APInt &result) {
  memory_.stackPointer = frame().callerStack;
  frames_.pop_back();
  if (frames_.empty())
    throw Exit{int(result.zextOrTrunc(8).getZExtValue())};
  finish(result);
}

void Interpreter::resume(llvm::ArrayRef<TypedBits> arguments) {
  const uint64_t index = memory_.load(Type::integer(32), arguments[0]).bits.getZExtValue();
  if (index >= resumptions_.size() || resumptions_[index].depth > frames_.size() ||
      frames_[resumptions_[index].depth - 1].function != &resumptions_[index].call->function())
    throw Trap{"longjmp got a buffer that is not in force"};
  const Resumption &saved = resumptions_[index];
  frames_.erase(frames_.begin() + ptrdiff_t(saved.depth), frames_.end());
  frame().position = saved.call;
  memory_.stackPointer = saved.stackPointer;
  finish(arguments[1].bits.isZero() ? arguments[1].bits + 1 : arguments[1].bits);
}

void Interpreter::call(const Instruction &instruction) {
  Function *callee = memory_.functionAt(operands_.front());
  if (!callee)
    throw Trap{"there is no function at that address"};
  const auto arguments = llvm::ArrayRef(operands_).drop_front();
  const llvm::StringRef name = llvm::StringRef(callee->name()).ltrim('_');
  if (callee->hasBody()) {
    enter(*callee, *instruction.attributes.signature, arguments);
  } else if (name == "setjmp" && arguments.size() == 1) {
    memory_.store(arguments[0], APInt(32, resumptions_.size()));
    resumptions_.push_back({frames_.size(), frame().position, memory_.stackPointer});
    finish();
  } else if (name == "longjmp" && arguments.size() == 2) {
    resume(arguments);
  } else if (const std::optional<APInt> result = callHost(name, {memory_, out_, arguments, instruction.type()})) {
    finish(*result);
  } else {
    throw Trap{format("'{}' is not defined", callee->name())};
  }
}

void Interpreter::step(Instruction &instruction) {
  operands_.clear();
  for (const Value *operand : instruction.operands())
    operands_.push_back(valueOf(operand));
  const Attributes &attributes = instruction.attributes;
  const auto number = [&](unsigned index) { return operands_[index].bits.getLimitedValue(); };
  if ((instruction.is(Opcode::Load) || instruction.is(Opcode::Store)) &&
      number(0) % std::min<unsigned>(attributes.alignment, memory_.layout().requiredAlignment) != 0)
    throw Trap{"the address is not aligned"};
  std::optional<APInt> result = APInt();
  switch (instruction.opcode()) {
  case Opcode::Jump: jump(instruction.blocks()[0]); return;
  case Opcode::Branch: jump(instruction.blocks()[1 - number(0)]); return;
  case Opcode::Switch: {
    const auto *chosen = std::ranges::find(operands_.begin() + 1, operands_.end(), operands_[0].bits, &TypedBits::bits);
    jump(instruction.blocks()[(chosen - operands_.begin()) % operands_.size()]);
    return;
  }
  case Opcode::Return: leave(operands_.empty() ? APInt() : operands_[0].bits); return;
  case Opcode::Call: call(instruction); return;
  case Opcode::Unreachable: throw Trap{"this should never be reached"};
  case Opcode::Alloca: result = memory_.push(attributes.immediate, attributes.alignment).bits; break;
  case Opcode::StackAllocate:
    result = memory_.push(number(0), 2 * uint64_t(memory_.layout().stackSlotBytes)).bits;
    break;
  case Opcode::StackSave: result = memory_.stackPointer.bits; break;
  case Opcode::StackRestore: memory_.stackPointer = memory_.convert(operands_[0], memory_.stackPointer.type); break;
  case Opcode::ArgumentAddress: result = argumentAddress(frame(), attributes.immediate).bits; break;
  case Opcode::Segment: result = APInt(64, memory_.segmentOf(AddressSpace(attributes.immediate))); break;
  case Opcode::PointerCast: result = memory_.convert(operands_[0], instruction.type()).bits; break;
  case Opcode::Load: result = memory_.load(instruction.type(), operands_[0]).bits; break;
  case Opcode::Store: memory_.store(operands_[0], operands_[1].bits); break;
  case Opcode::MemCopy: memory_.copy(operands_[0], operands_[1], number(2)); break;
  case Opcode::MemSet: memory_.fill(operands_[0], number(1), number(2)); break;
  default: result = evaluate(memory_.layout(), instruction.opcode(), instruction.type(), operands_, attributes);
  }
  if (!result)
    throw Trap{"division by zero, or a quotient that does not fit"};
  finish(*result);
}

int Interpreter::run(Function &main) {
  // `argc` is zero, and `argv` and the environment are empty.
  llvm::SmallVector<TypedBits, 3> arguments;
  for (const Parameter &parameter : main.signature().parameters)
    arguments.push_back(parameter.type.isPointer() ? memory_.allocate(parameter.type, parameter.type.bytes(), 8)
                                                   : TypedBits{parameter.type, APInt(parameter.type.bits(), 0)});
  enter(main, main.signature(), arguments);
  try {
    for (uint64_t count = 0; count < limit_; ++count)
      step(*frame().position);
    throw Trap{format("the program has not ended after {} instructions", limit_)};
  } catch (const Exit &exit) {
    return exit.status;
  } catch (const Trap &trap) {
    throw Trap{format("in '{}', at '{}': {}", frame().function->name(), toText(*frame().position), trap.cause)};
  }
}

} // namespace
} // namespace interpreter

std::expected<int, std::string> interpret(Module &module, llvm::raw_ostream &out, const InterpreterOptions &options) {
  auto *main = dyn_cast_if_present<Function>(module.find(options.symbolPrefix + "main"));
  if (!main || !main->hasBody())
    return std::unexpected(format("there is no function '{}main' to run", options.symbolPrefix));
  try {
    return interpreter::Interpreter(module, out, options).run(*main);
  } catch (const interpreter::Trap &trap) {
    return std::unexpected(trap.cause);
  }
}

} // namespace segue::ir
