// Which definition each name gets.
//
// The program's own definition wins over a library's, and a library's over the runtime's, so the order of the inputs
// does not matter. Within one source a definition wins over a common, and a common over a weak definition.
#include "linker/Program.h"

namespace segue::linker {
namespace {

enum class Strength : uint8_t { Strong, Common, Weak };

Strength strengthOf(const Definition &definition) {
  if (definition.isCommon)
    return Strength::Common;
  return definition.symbol->binding == Symbol::Binding::Weak ? Strength::Weak : Strength::Strong;
}

/// Gives a common a piece. If another definition wins, nothing refers to the piece and it is dropped.
void allocateCommon(Object &object, Symbol &symbol, bool segmented) {
  Piece piece{
      .segment = ".bss", .className = "BSS", .alignment = symbol.alignment, .size = symbol.value, .droppable = true};
  if (symbol.kind == Symbol::Kind::FarCommon) {
    piece.segment = piece.className = "FAR_BSS";
    piece.combine = Combine::Private;
    piece.alignment = paragraphSize;
  } else if (segmented) {
    piece.segment = "_BSS";
  }
  symbol.kind = Symbol::Kind::Defined;
  symbol.piece = object.pieces.size();
  symbol.value = 0;
  object.pieces.push_back(std::move(piece));
}

bool isFunction(const Definition &definition) {
  const Placement *placement = definition.placement();
  return placement && placement->piece->droppable && placement->piece->className == "CODE";
}

void define(Program &program, Definition &known, const Definition &offered) {
  if (!known || offered.unit->source < known.unit->source) {
    known = offered;
    return;
  }
  if (offered.unit->source > known.unit->source)
    return;
  Strength old = strengthOf(known), fresh = strengthOf(offered);
  auto [stronger, weaker] = std::minmax(old, fresh);
  bool commonMeetsFunction = stronger == Strength::Strong && weaker == Strength::Common &&
                             known.unit->source == Source::Program && (isFunction(known) || isFunction(offered));
  if (weaker == Strength::Strong || commonMeetsFunction) {
    program.diags.error("duplicate symbol '{}'", offered.symbol->name)
        .note("it is defined in '{}' and in '{}'", known.unit->object.name, offered.unit->object.name)
        .note("remove one definition, or make it 'static'");
  } else if (fresh < old || (known.isCommon && offered.isCommon &&
                             offered.placement()->piece->size > known.placement()->piece->size)) {
    known = offered;
  }
}

void checkAbi(Program &program, const Object &object) {
  if (object.abi.empty() || object.abi == program.abi)
    return;
  if (program.abi.empty()) {
    program.abi = object.abi;
    return;
  }
  auto like = llvm::find_if(program.units, [&](const Unit &unit) { return unit.object.abi == program.abi; });
  std::string other = like == program.units.end() ? "the link is for" : format("'{}' with", like->object.name);
  program.diags.error("'{}' was compiled with {}, but {} {}", object.name, object.abi, other, program.abi)
      .note("these do not mix: compile and link every part of a program with the same one");
}

} // namespace

Placement *Definition::placement() const {
  return unit && symbol->kind == Symbol::Kind::Defined ? &unit->placements[symbol->piece] : nullptr;
}

Placement *Unit::placementOf(Reference reference) {
  if (reference.kind == Reference::Kind::Symbol)
    return definitionOf(reference.index).placement();
  return reference.kind == Reference::Kind::Piece ? &placements[reference.index] : nullptr;
}

std::string Unit::describe(const Placement &placement, uint32_t offset) const {
  const Symbol *best = nullptr;
  for (const Symbol &symbol : object.symbols)
    if (symbol.kind == Symbol::Kind::Defined && &placements[symbol.piece] == &placement && !symbol.name.empty() &&
        symbol.value <= offset && (!best || symbol.value > best->value))
      best = &symbol;
  if (best)
    return format("'{}' in '{}'", best->name, object.name);
  return format("segment {} in '{}'", placement.piece->segment, object.name);
}

Unit &addUnit(Program &program, Object object, Source source) {
  checkAbi(program, object);
  std::vector<bool> isCommon;
  for (Symbol &symbol : object.symbols) {
    isCommon.push_back(symbol.isCommon());
    if (symbol.isCommon())
      allocateCommon(object, symbol, program.target.segmented);
  }

  Unit &unit = program.units.emplace_back(std::move(object), source);
  for (const Piece &piece : unit.object.pieces)
    unit.placements.push_back({.unit = &unit, .piece = &piece, .address = piece.fixedAddress.value_or(0)});
  for (const auto &[index, symbol] : llvm::enumerate(unit.object.symbols)) {
    unit.names.push_back(symbol.binding == Symbol::Binding::Local ? nullptr : &program.names[symbol.name]);
    if (symbol.isExported())
      define(program, *unit.names.back(), {&unit, &symbol, isCommon[index]});
  }
  return unit;
}

void defineScriptSymbols(Program &program) {
  Object object{.name = "the script"};
  for (const Rule &rule : program.script.rules)
    for (const auto &[fact, name] : rule.symbols) {
      object.symbols.push_back(
          {.name = name.text, .kind = Symbol::Kind::Defined, .piece = static_cast<uint32_t>(object.pieces.size())});
      object.pieces.push_back({.segment = rule.name, .droppable = true});
    }
  for (const auto &[name, value] : program.script.constants)
    object.symbols.push_back({.name = name.text, .kind = Symbol::Kind::Absolute, .value = value});
  program.scriptUnit = &addUnit(program, std::move(object), Source::Script);
}

} // namespace segue::linker
