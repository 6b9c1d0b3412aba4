// The 68000's conventions and sections, and which registers a function may use.
#include "targets/m68k/codegen/Backend.h"

#include <llvm/ADT/DenseSet.h>

#include "targets/m68k/codegen/Emitter.h"
#include "targets/m68k/codegen/Folding.h"
#include "targets/m68k/codegen/Selector.h"

namespace segue::m68k {
namespace {

using codegen::Convention;
using codegen::setOf;

template <Reg... names> constexpr std::array places{placeOf(names)...};

using enum Reg;

constexpr Places scratch = setOf(placeOf(D0), placeOf(D1), placeOf(A0), placeOf(A1));
constexpr Places allRegisters = dataRegisters | addressRegisters;

constexpr Convention standard{.results = places<D0, D1>, .clobbers = scratch};
constexpr Convention inRegisters{.arguments = places<D0, D1, A0, A1>, .results = places<D0, D1>, .clobbers = scratch};
constexpr Convention handler{.results = places<D0, D1>};
/// A caller may be using these for its frame.
constexpr Places frameRegisters = setOf(placeOf(framePointer), placeOf(frameScratch[0]), placeOf(frameScratch[1]));
constexpr Convention unseen{.arguments = places<D0, D1, D2, D3, D4>,
                            .pointerArguments = places<A0, A1, A2>,
                            .results = places<D0, D1>,
                            .clobbers = allRegisters & ~frameRegisters};

/// The most slots that one instruction's values can need at once, in bytes.
constexpr uint64_t slotsPerValue = 16;

uint64_t argumentBytes(const ir::Signature &signature) {
  uint64_t bytes = 0;
  for (const ir::Parameter &parameter : signature.parameters)
    bytes += parameter.copiedBytes + slotsPerValue;
  return bytes;
}

/// A bound on the distance from the stack pointer to any slot. Values that stay within a block share their slots with
/// those of other blocks; any other value, and any constant, may need its own.
uint64_t frameBound(ir::Function &function) {
  constexpr uint64_t savedRegisters = 64;
  uint64_t bytes = argumentBytes(function.signature()) + savedRegisters;
  uint64_t busiestBlock = 0;
  llvm::DenseSet<const ir::Value *> constants;
  for (ir::Block &block : function) {
    uint64_t withinBlock = 0;
    uint64_t mostPushed = 0;
    for (const ir::Instruction &instruction : block) {
      const bool leaves = instruction.is(ir::Opcode::Phi) || llvm::any_of(instruction.users(), [&](const auto *user) {
                            return user->block() != &block || user->is(ir::Opcode::Phi);
                          });
      (leaves ? bytes : withinBlock) += slotsPerValue;
      if (instruction.is(ir::Opcode::Alloca))
        bytes += instruction.attributes.immediate;
      if (instruction.is(ir::Opcode::Call))
        mostPushed = std::max(mostPushed, argumentBytes(*instruction.attributes.signature));
      for (const ir::Value *operand : instruction.operands())
        if (ir::isa<ir::Variable>(operand) ||
            (ir::isa<ir::Constant, ir::Function>(operand) && constants.insert(operand).second))
          bytes += slotsPerValue / 2;
    }
    busiestBlock = std::max(busiestBlock, withinBlock + mostPushed);
  }
  return bytes + busiestBlock;
}

Places allocatableIn(ir::Function &function) {
  if (!llvm::isUInt<15>(frameBound(function)))
    return allRegisters & ~frameRegisters;
  const bool isDynamic = llvm::any_of(function, [](ir::Block &block) {
    return llvm::any_of(block, [](const ir::Instruction &each) { return each.is(ir::Opcode::StackAllocate); });
  });
  return isDynamic ? allRegisters & ~setOf(placeOf(framePointer)) : allRegisters;
}

class Backend final : public codegen::Backend {
public:
  explicit Backend(const Options &options) : options_(options) {}

  const codegen::RegisterFile &registers() const override { return registerFile; }
  const Convention &convention(ir::Convention which) const override {
    switch (which) {
    case ir::Convention::Register: return inRegisters;
    case ir::Convention::Private: return unseen;
    case ir::Convention::Interrupt: return handler;
    default: return standard;
    }
  }
  uint64_t largestFrame() const override { return 1 << 24; } // All that the address bus can reach.

  void place(codegen::Context &context) const override {
    static constexpr std::array sections{".text", ".data", ".rodata", ".bss"};
    context.unit.model = options_.shortInt ? "-mshort" : "-mno-short";
    const auto place = [&](const ir::Global &global) {
      if (!global.isDefined() || codegen::Context::isCommon(global))
        return;
      assembler::Piece &piece = context.place(global);
      piece.segment = global.section.empty() ? sections[std::to_underlying(piece.contents)] : global.section;
      piece.alignment = std::max(piece.alignment, 2U);
    };
    llvm::for_each(context.module.functions(), place);
    llvm::for_each(context.module.variables(), place);
  }

  void select(codegen::Context &context, codegen::Function &function) const override {
    function.allocatable = allocatableIn(*function.source);
    Selector(context, function).run();
    if (context.optimizes())
      foldLoadsPastSteps(function);
  }
  void emit(codegen::Context &context, codegen::Function &function) const override {
    Emitter(context, function, options_).run();
  }

private:
  Options options_;
};

} // namespace

std::unique_ptr<codegen::Backend> makeBackend(const Options &options) { return std::make_unique<Backend>(options); }

} // namespace segue::m68k
