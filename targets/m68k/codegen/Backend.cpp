// The 68000's conventions and sections, and which registers a function may use.
#include "targets/m68k/codegen/Backend.h"

#include "targets/m68k/codegen/Emitter.h"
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
/// A caller may be using the frame pointer.
constexpr Convention unseen{.arguments = places<D0, D1, D2, D3, D4>,
                            .pointerArguments = places<A0, A1, A2>,
                            .results = places<D0, D1>,
                            .clobbers = allRegisters & ~setOf(placeOf(framePointer))};

/// The registers that are not needed to reach the frame. How large that will be can only be bounded here.
Places allocatableIn(ir::Function &function) {
  constexpr uint64_t slotsPerValue = 8;
  const auto bytesOf = [](const ir::Signature &signature) {
    uint64_t bytes = 0;
    for (const ir::Parameter &parameter : signature.parameters)
      bytes += parameter.copiedBytes + slotsPerValue;
    return bytes;
  };
  uint64_t bytes = bytesOf(function.signature()) + 128;
  uint64_t mostPushed = 0;
  bool isDynamic = false;
  for (ir::Block &block : function)
    for (const ir::Instruction &instruction : block) {
      bytes += slotsPerValue + (instruction.is(ir::Opcode::Alloca) ? instruction.attributes.immediate : 0);
      if (instruction.is(ir::Opcode::Call))
        mostPushed = std::max(mostPushed, bytesOf(*instruction.attributes.signature));
      isDynamic |= instruction.is(ir::Opcode::StackAllocate);
    }
  if (!llvm::isUInt<15>(bytes + mostPushed))
    return allRegisters & ~setOf(placeOf(framePointer), placeOf(frameScratch[0]), placeOf(frameScratch[1]));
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
