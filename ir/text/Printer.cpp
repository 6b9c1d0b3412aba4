#include "ir/text/Printer.h"

#include "ir/text/Spellings.h"

namespace segue::ir {
namespace {

using namespace text;

class Printer {
public:
  explicit Printer(llvm::raw_ostream &out) : out_(out) {}

  void layout(const DataLayout &layout);
  void variable(const Variable &variable);
  void function(Function &function);
  /// Gives arguments, results and blocks their numbers, in order of appearance.
  void number(Function &function);
  void instruction(const Instruction &instruction);

private:
  void type(Type type);
  void quoted(llvm::StringRef bytes);
  void name(const Global &global);
  void operand(const Value *value, Type implied);
  void numbered(const char *prefix, const void *item);
  void signature(const Signature &signature, llvm::ArrayRef<Argument *> arguments = {});
  void attributes(const Instruction &instruction);
  void placement(const Global &global);
  void unlessDefault(std::span<const Word> words, auto choice) {
    if (std::to_underlying(choice) != 0)
      out_ << ' ' << words[std::to_underlying(choice)];
  }
  void flags(const auto &fields, const auto &owner) {
    for (const auto &[word, member] : fields)
      if (owner.*member)
        out_ << ' ' << word;
  }

  llvm::raw_ostream &out_;
  llvm::DenseMap<const void *, unsigned> numbers_;
};

void Printer::type(Type type) {
  if (type.isVoid())
    out_ << "void";
  else if (type.isPointer())
    out_ << spaces[std::to_underlying(type.space())];
  else
    out_ << (type.isFloat() ? 'f' : 'i') << type.bits();
}

void Printer::quoted(llvm::StringRef bytes) {
  out_ << '"';
  llvm::printEscapedString(bytes, out_);
  out_ << '"';
}

void Printer::name(const Global &global) {
  out_ << '@';
  if (!global.name().empty() && llvm::all_of(global.name(), isWordCharacter))
    out_ << global.name();
  else
    quoted(global.name());
}

void Printer::numbered(const char *prefix, const void *item) {
  if (const auto found = numbers_.find(item); found != numbers_.end())
    out_ << prefix << found->second;
  else
    out_ << prefix << "erased";
}

void Printer::operand(const Value *value, Type implied) {
  if (const auto *global = dyn_cast<Global>(value)) {
    name(*global);
    return;
  }
  if (value->tracksUses()) {
    numbered("%", value);
    return;
  }
  if (value->type() != implied) {
    type(value->type());
    out_ << ' ';
  }
  const auto *constant = dyn_cast<Constant>(value);
  if (!constant)
    out_ << "undefined";
  else if (value->type().isInteger())
    constant->bits().print(out_, !value->type().isBoolean());
  else
    out_ << llvm::toString(constant->bits(), constant->isZero() ? 10 : 16, false, true);
}

void Printer::signature(const Signature &signature, llvm::ArrayRef<Argument *> arguments) {
  out_ << '(';
  llvm::ListSeparator comma;
  for (auto [index, parameter] : llvm::enumerate(signature.parameters)) {
    out_ << comma;
    type(parameter.type);
    if (parameter.copiedBytes)
      out_ << " copy " << parameter.copiedBytes;
    if (!arguments.empty())
      numbered(" %", static_cast<Value *>(arguments[index]));
  }
  if (signature.variadic)
    out_ << comma << "...";
  out_ << ") -> ";
  type(signature.result);
  unlessDefault(conventions, signature.convention);
}

void Printer::attributes(const Instruction &instruction) {
  const Attributes &given = instruction.attributes;
  if (instruction.is(Opcode::Compare))
    out_ << ' ' << spell(given.predicate);
  for (const Flag &flag : instructionFlags)
    if (flag.get(given))
      out_ << ' ' << flag.word;
  if (given.alignment != 1)
    out_ << " align " << given.alignment;
  if (given.aliasClass)
    out_ << " class " << given.aliasClass;
  if (given.immediate || instruction.is(Opcode::Part) || instruction.operandCount() + instruction.type().isVoid() == 0)
    out_ << " #" << given.immediate;
}

void Printer::instruction(const Instruction &instruction) {
  if (!instruction.type().isVoid()) {
    operand(&instruction, {});
    out_ << ": ";
    type(instruction.type());
    out_ << " = ";
  }
  out_ << spelling(instruction.opcode());
  attributes(instruction);
  for (unsigned i = 0; i < instruction.operandCount(); ++i) {
    out_ << (i ? ", " : " ");
    operand(instruction.operand(i), instruction.type());
  }
  for (auto [index, block] : llvm::enumerate(instruction.blocks()))
    numbered(index ? ", b" : " [b", block);
  if (!instruction.blocks().empty())
    out_ << ']';
  const Signature *called = instruction.attributes.signature;
  if (called && (!instruction.callee() || instruction.callee()->signature() != *called)) {
    out_ << " as ";
    signature(*called);
  }
}

void Printer::layout(const DataLayout &layout) {
  out_ << "layout";
  for (const auto &[word, member] : layoutFields)
    out_ << ' ' << word << ' ' << layout.*member;
  out_ << (layout.bigEndian ? " big_endian\n" : "\n");
}

void Printer::placement(const Global &global) {
  unlessDefault(linkages, global.linkage);
  if (!global.section.empty()) {
    out_ << " section ";
    quoted(global.section);
  }
}

void Printer::variable(const Variable &variable) {
  out_ << "variable ";
  type(variable.type());
  out_ << ' ';
  name(variable);
  out_ << " size " << variable.size << " align " << variable.alignment;
  placement(variable);
  flags(variableFlags, variable);
  if (variable.defined) {
    out_ << " = ";
    quoted(llvm::toStringRef(variable.bytes));
  }
  for (const Reference &reference : variable.references) {
    out_ << ", " << reference.position << ": " << parts[std::to_underlying(reference.part)] << ' ';
    name(*reference.target);
    if (reference.addend)
      out_ << " + " << reference.addend;
  }
  for (const uint32_t position : variable.integerAddresses)
    out_ << ", " << position << ": address";
  out_ << '\n';
}

void Printer::number(Function &function) {
  numbers_.clear();
  unsigned values = 0, blocks = 0;
  for (const Value *argument : function.arguments())
    numbers_[argument] = values++;
  for (Block &block : function) {
    numbers_[&block] = blocks++;
    for (const Value &value : block)
      if (!value.type().isVoid())
        numbers_[&value] = values++;
  }
}

void Printer::function(Function &function) {
  number(function);
  out_ << "function ";
  type(function.type());
  out_ << ' ';
  name(function);
  signature(function.signature(), function.hasBody() ? function.arguments() : llvm::ArrayRef<Argument *>());
  placement(function);
  unlessDefault(inlinings, function.inlining);
  flags(functionFlags, function);
  out_ << (function.hasBody() ? " {\n" : "\n");
  for (Block &block : function) {
    numbered("b", &block);
    out_ << ":\n";
    for (const Instruction &each : block) {
      out_ << "  ";
      instruction(each);
      out_ << '\n';
    }
  }
  if (function.hasBody())
    out_ << "}\n";
}

} // namespace

void print(Module &module, llvm::raw_ostream &out) {
  Printer printer(out);
  printer.layout(module.layout());
  for (const Variable &variable : module.variables())
    printer.variable(variable);
  for (Function &function : module.functions()) {
    out << (function.hasBody() ? "\n" : "");
    printer.function(function);
  }
}

void print(Function &function, llvm::raw_ostream &out) { Printer(out).function(function); }

std::string toText(const Instruction &instruction) {
  std::string result;
  llvm::raw_string_ostream out(result);
  Printer printer(out);
  printer.number(instruction.function());
  printer.instruction(instruction);
  return result;
}

} // namespace segue::ir
