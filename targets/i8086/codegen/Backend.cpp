#include "targets/i8086/codegen/Backend.h"

#include <llvm/ADT/StringExtras.h>

#include "targets/i8086/codegen/Emitter.h"
#include "targets/i8086/codegen/Selector.h"

namespace segue::i8086 {
namespace {

using codegen::Context;
using codegen::Convention;
using codegen::Place;
using codegen::setOf;
using Contents = assembler::Piece::Contents;

constexpr std::array<Place, 6> wordRegisters{AX, DX, BX, CX, SI, DI};
constexpr std::span<const Place> firstFour = std::span(wordRegisters).first(4);
constexpr codegen::Places scratch = halved | setOf(ES), allButFrame = scratch | setOf(SI, DI);

/// In the order of ir::Convention.
constexpr std::array<Convention, 5> conventions{{
    {.results = firstFour, .clobbers = scratch},
    {.results = firstFour, .clobbers = scratch, .calleePops = true, .firstArgumentHighest = true},
    {.arguments = firstFour, .results = firstFour, .clobbers = scratch, .calleePops = true},
    {.arguments = wordRegisters, .results = firstFour, .clobbers = allButFrame, .calleePops = true},
    {.results = firstFour, .clobbers = allButFrame},
}};

/// The source file's name, as the start of a segment's.
std::string segmentStem(llvm::StringRef path) {
  constexpr size_t longest = 24;
  std::string stem = path.substr(path.find_last_of('/') + 1).rsplit('.').first.take_front(longest).upper();
  std::ranges::replace_if(stem, [](char c) { return !llvm::isAlnum(c); }, '_');
  return stem.empty() || llvm::isDigit(stem.front()) ? "_" + stem : stem;
}

class Backend final : public codegen::Backend {
public:
  explicit Backend(const Options &options) : options_(options) {}

  const codegen::RegisterFile &registers() const override { return registerFile; }
  const Convention &convention(ir::Convention which) const override { return conventions[std::to_underlying(which)]; }
  codegen::Places freeWithoutFrame() const override { return setOf(BP); }
  unsigned branchReach() const override { return 127; }
  uint64_t largestFrame() const override { return 0xFF00; }

  void select(Context &context, codegen::Function &function) const override {
    Selector(context, function, options_).run();
  }
  void emit(Context &context, codegen::Function &function) const override {
    Emitter(context, function, options_).run();
  }

  void place(Context &context) const override {
    context.unit.model = format("-mcmodel={}", options_.modelName());
    const std::string stem = segmentStem(context.module.sourceName());
    for (const ir::Function &function : context.module.functions())
      if (function.isDefined())
        placeFunction(function, stem, context.place(function));
    SharedSegments shared;
    for (const ir::Variable &variable : context.module.variables())
      if (variable.defined && !Context::isCommon(variable))
        placeVariable(variable, stem, shared, context.place(variable));
  }

  /// Naming DGROUP lets the linker refuse a variable that is declared near here but lies elsewhere.
  Value addressOf(const ir::Global &global, int64_t addend, Context &context) const override {
    Value address = Value::address(context.symbol(global), addend);
    if (ir::isa<ir::Variable>(&global) && !global.type().hasSegment() && !context.pieceOf(global))
      address.frame = context.unit.group("DGROUP");
    return address;
  }

  Value segmentOf(const ir::Global &global, Context &context) const override {
    const auto *variable = ir::dyn_cast<ir::Variable>(&global);
    const assembler::Piece *piece = context.pieceOf(global);
    if (variable && piece && !variable->weak && sharesFarSegment(*variable))
      return Value::segmentOf(context.unit.segment(piece->segment));
    return Value::segmentOf(context.symbol(global));
  }

private:
  /// The far segments being filled, for initialized data and for zeros.
  struct SharedSegments {
    std::array<std::string, 2> names;
    std::array<uint64_t, 2> sizes{};
    unsigned count = 0;
  };

  bool isTiny() const { return options_.model == MemoryModel::Tiny; }
  bool isFar(const ir::Variable &variable) const { return variable.type().hasSegment() && !isTiny(); }

  /// In the huge model, a file's small variables share segments, so that one segment load serves many.
  bool sharesFarSegment(const ir::Variable &variable) const {
    constexpr uint64_t largest = 8192;
    return options_.farStatics() && variable.type().space() == ir::AddressSpace::Far && variable.size <= largest &&
           variable.section.empty();
  }

  void placeFunction(const ir::Function &function, const std::string &stem, assembler::Piece &piece) const {
    piece.segment = !function.section.empty() ? function.section : options_.farCode() ? stem + "_TEXT" : "_TEXT";
    piece.className = "CODE";
    piece.group = isTiny() ? "DGROUP" : "";
  }

  void placeVariable(const ir::Variable &variable, const std::string &stem, SharedSegments &shared,
                     assembler::Piece &piece) const {
    const bool isZero = piece.contents == Contents::Zeros, isConstant = piece.contents == Contents::Constants;
    if (!isFar(variable)) {
      piece.className = isZero ? "BSS" : isConstant ? "CONST" : "DATA";
      piece.segment = isZero ? "_BSS" : isConstant ? "CONST" : "_DATA";
      piece.group = "DGROUP";
    } else {

      constexpr uint64_t capacity = 0xF000;
      const auto newName = [&] { return format("{}{}_{}", stem, ++shared.count, isZero ? "BSS" : "DATA"); };
      const uint64_t size = variable.size + variable.alignment;
      piece.className = isZero ? "FAR_BSS" : "FAR_DATA";
      if (!sharesFarSegment(variable)) {
        piece.segment = newName();
        piece.alignment = std::max(piece.alignment, 16U);
        piece.combine = variable.section.empty() ? assembler::Piece::Combine::Private : piece.combine;
      } else {
        if (shared.names[isZero].empty() || shared.sizes[isZero] + size > capacity) {
          shared.names[isZero] = newName();
          shared.sizes[isZero] = 0;
        }
        shared.sizes[isZero] += size;
        piece.segment = shared.names[isZero];
      }
    }
    if (!variable.section.empty())
      piece.segment = variable.section;
  }

  Options options_;
};

} // namespace

std::unique_ptr<codegen::Backend> makeBackend(const Options &options) { return std::make_unique<Backend>(options); }

} // namespace segue::i8086
