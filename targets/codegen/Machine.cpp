#include "targets/codegen/Machine.h"

#include <llvm/ADT/StringExtras.h>

namespace segue::codegen {

bool sameLocation(const Operand &a, const Operand &b) {
  if (a.kind != b.kind || a.view != b.view)
    return false;
  if (a.isValue())
    return a.place() == b.place();
  return a.slot == b.slot && a.mode == b.mode && a.constant == b.constant && bool(a.result) == bool(b.result) &&
         std::ranges::equal(a.reads, b.reads, {}, &Ref::place, &Ref::place);
}

Places Instruction::written() const {
  Places changed = clobbers;
  if (!has(Silent) && !(isCopyOfValue() && operands[0].place() == operands[1].place()))
    forEachResult([&](const Ref &ref) { changed |= ref.place < maxRegisters ? setOf(ref.place) : 0; });
  return changed;
}

Places Function::written() const {
  Places changed = 0;
  for (const Block &block : blocks)
    for (const Instruction &instruction : block.instructions)
      changed |= instruction.written();
  return changed;
}

static std::string describe(const Ref &ref, const RegisterFile &registers) {
  std::string text = ref.name == ref.variable ? format("v{}", ref.name) : format("v{}/{}", ref.name, ref.variable);
  if (ref.place != nowhere)
    text += format(":{}", ref.place == inMemory ? "slot" : registers.names[ref.place]);
  return text;
}

static std::string describe(const Operand &operand, const RegisterFile &registers) {
  std::vector<std::string> terms;
  for (const Ref &ref : operand.reads)
    if (ref)
      terms.push_back(describe(ref, registers));
  if (operand.slot != noSlot)
    terms.push_back(format("slot{}", operand.slot));
  if (!operand.constant.isNumber())
    terms.push_back(format("symbol{}", std::to_underlying(operand.constant.symbol)));
  if (!operand.isValue())
    terms.push_back(std::to_string(operand.constant.addend));
  const std::string sum = llvm::join(terms, "+");
  return (operand.isMemory() ? "[" + sum + "]" : sum) +
         (operand.result ? "->" + describe(operand.result, registers) : "");
}

void print(const Function &function, const RegisterFile &registers, llvm::raw_ostream &out) {
  out << function.source->name() << ":\n";
  for (const auto [id, block] : llvm::enumerate(function.blocks)) {
    out << format("b{}: region {}, weight {:.2f}, to", id, block.region, block.weight);
    for (const BlockId successor : block.successors)
      out << " b" << successor;
    for (const Instruction &instruction : block.instructions) {
      out << "\n  " << instruction.family->name << '.' << unsigned(instruction.size);
      for (const Operand &operand : instruction.operands)
        out << ' ' << describe(operand, registers);
    }
    out << '\n';
  }
}

} // namespace segue::codegen
