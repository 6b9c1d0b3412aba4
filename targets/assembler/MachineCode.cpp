// Encoding through LLVM's MC layer. The numbers of its opcodes and registers are not public, so names are looked up.
#include "targets/assembler/MachineCode.h"

#include <ranges>

#include <llvm/MC/MCAsmInfo.h>
#include <llvm/MC/MCCodeEmitter.h>
#include <llvm/MC/MCContext.h>
#include <llvm/MC/MCFixup.h>
#include <llvm/MC/MCInst.h>
#include <llvm/MC/MCInstrInfo.h>
#include <llvm/MC/MCRegisterInfo.h>
#include <llvm/MC/MCSubtargetInfo.h>
#include <llvm/MC/MCTargetOptions.h>
#include <llvm/MC/TargetRegistry.h>

namespace segue::assembler {
namespace {

const llvm::Target &findTarget(const llvm::Triple &triple) {
  std::string error;
  const llvm::Target *target = llvm::TargetRegistry::lookupTarget(triple, error);
  assert(target && "the plugin has not registered LLVM's target");
  return *target;
}

} // namespace

struct MachineCode::Parts {
  explicit Parts(const llvm::Triple &triple, const llvm::Target &target)
      : registers(target.createMCRegInfo(triple)),
        syntax(target.createMCAsmInfo(*registers, triple, options)),
        instructions(target.createMCInstrInfo()),
        subtarget(target.createMCSubtargetInfo(triple, "", "")),
        context(triple, syntax.get(), registers.get(), subtarget.get()),
        emitter(target.createMCCodeEmitter(*instructions, context)) {}

  /// The pseudo-instructions come first, and then the rest in order of name.
  unsigned findOpcode(llvm::StringRef name) const {
    const unsigned opcode =
        *std::ranges::partition_point(std::views::iota(0U, instructions->getNumOpcodes()), [&](unsigned candidate) {
          return instructions->get(candidate).isPseudo() || instructions->getName(candidate) < name;
        });
    assert(instructions->getName(opcode) == name && "LLVM has no such instruction");
    return opcode;
  }

  llvm::MCTargetOptions options;
  std::unique_ptr<llvm::MCRegisterInfo> registers;
  std::unique_ptr<llvm::MCAsmInfo> syntax;
  std::unique_ptr<llvm::MCInstrInfo> instructions;
  std::unique_ptr<llvm::MCSubtargetInfo> subtarget;
  llvm::MCContext context;
  std::unique_ptr<llvm::MCCodeEmitter> emitter;
  llvm::StringMap<unsigned> opcodes;
};

MachineCode::MachineCode(llvm::StringRef triple)
    : parts_(std::make_unique<Parts>(llvm::Triple(triple), findTarget(llvm::Triple(triple)))) {}

MachineCode::~MachineCode() = default;

unsigned MachineCode::findRegister(llvm::StringRef name) const {
  unsigned number = 1;
  while (parts_->registers->getName(number) != name)
    ++number;
  return number;
}

void MachineCode::encode(llvm::StringRef name, std::span<const Argument> arguments,
                         llvm::SmallVectorImpl<char> &bytes) {
  unsigned &opcode = parts_->opcodes[name];
  if (!opcode)
    opcode = parts_->findOpcode(name);
  const llvm::MCInstrDesc &description = parts_->instructions->get(opcode);

  llvm::MCInst instruction;
  instruction.setOpcode(opcode);
  auto next = arguments.begin();
  for (unsigned index = 0; index < description.getNumOperands(); ++index) {
    if (const int tie = description.getOperandConstraint(index, llvm::MCOI::TIED_TO); tie >= 0) {
      instruction.addOperand(llvm::MCOperand(instruction.getOperand(tie)));
      continue;
    }
    assert(next != arguments.end() && "too few operands");
    const auto [isRegister, value] = *next++;
    instruction.addOperand(isRegister ? llvm::MCOperand::createReg(value) : llvm::MCOperand::createImm(value));
  }
  assert(next == arguments.end() && "too many operands");
  llvm::SmallVector<llvm::MCFixup, 1> fixups;
  parts_->emitter->encodeInstruction(instruction, bytes, fixups, *parts_->subtarget);
}

} // namespace segue::assembler
