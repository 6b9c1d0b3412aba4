// Finds the pieces that a program needs, by following fix-ups from its entry.
//
// Library members load as the walk reaches their names, so dead code pulls in nothing. A member that loads late may
// override a definition, or satisfy a weak reference, that the walk has passed; so the walk repeats until it loads
// none.
#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/Sequence.h>
#include <llvm/ADT/StringSet.h>

#include "linker/Program.h"
#include "linker/formats/Binary.h"

namespace segue::linker {
namespace {

constexpr unsigned referrersShown = 3;

class Marker {
public:
  explicit Marker(Program &program) : program_(program) {}

  void run() {
    findEntry();
    walkUntilSettled();
    if (takeRelocator())
      walkUntilSettled();
    if (!program_.diags.failed())
      reportUndefined();
  }

private:
  struct Referrer {
    const Placement *placement;
    uint32_t offset;
  };

  void walkUntilSettled() {
    for (size_t known = 0; !program_.diags.failed() && known != program_.units.size();) {
      known = program_.units.size();
      walk();
    }
  }

  uint32_t countSegmentAddresses() const {
    uint32_t count = 0;
    for (Unit &unit : program_.units)
      for (const Placement &placement : unit.placements)
        for (const Fixup &fixup : placement.piece->fixups) {
          const Placement *target = unit.placementOf(fixup.target);
          bool moves = target ? !target->piece->fixedAddress : fixup.target.kind == Reference::Kind::Group;
          count += placement.live && moves && (fixup.field == Field::Segment || fixup.field == Field::FarPointer);
        }
    return count;
  }

  /// Where the loader adjusts nothing, code that does can run before the runtime's start-up code.
  bool takeRelocator() {
    const std::string &name = program_.script.relocator.text;
    if (name.empty() || program_.format.loading != Format::Loading::AnySegment || !program_.entryPiece ||
        program_.entryPiece->unit->source != Source::Runtime)
      return false;
    uint32_t count = countSegmentAddresses();
    Definition relocator = count ? require(name) : Definition{};
    if (!relocator.placement())
      return false;
    program_.selfRelocations = count;
    program_.entryPiece = relocator.placement();
    program_.entryOffset = relocator.symbol->value;
    return true;
  }

  Definition require(llvm::StringRef name) {
    loadMemberFor(program_, name);
    return program_.names.lookup(name);
  }

  /// A program that brings its own entry gets no start file.
  void findEntry() {
    bool forced = !program_.job.entry.empty();
    Word name = forced ? Word{program_.job.entry} : program_.script.entry;
    auto usual = [&] { return program_.names.lookup(program_.script.entry.text); };
    if (!forced && !usual() && takeEntryFromObject())
      return;
    if (!program_.names.lookup(name.text) && !usual())
      loadStartFile(program_);
    if (program_.diags.failed())
      return;
    Definition entry = require(name.text);
    program_.entryPiece = entry.placement();
    program_.entryOffset = entry ? entry.symbol->value : 0;
    bool optional = program_.format.name == "binary" && !forced && (program_.scriptIsBuiltIn || name.text.empty());
    if (!program_.entryPiece && !optional && !forced && program_.scriptIsBuiltIn && !program_.job.useStartFile)
      program_.entryPiece = firstAssemblyCode();
    if (program_.entryPiece || optional)
      return;
    if (name.text.empty())
      program_.diags.error("the program has no entry point").note("give the script an 'entry', or use -e");
    else
      program_.diags
          .error(program_.scriptIsBuiltIn ? SourceLocation{} : name.where, "undefined entry symbol '{}'", name.text)
          .note("define it, or name another with -e");
  }

  /// By custom, assembly that names no entry starts at its first byte.
  Placement *firstAssemblyCode() const {
    for (Unit &unit : program_.units)
      for (Placement &placement : unit.placements)
        if (const Piece &piece = *placement.piece; piece.className == "CODE" && piece.size)
          return piece.droppable || !unit.object.abi.empty() ? nullptr : &placement;
    return nullptr;
  }

  bool takeEntryFromObject() {
    const Unit *first = nullptr;
    // Library members join the units meanwhile.
    for (size_t index : llvm::seq(program_.units.size())) {
      Unit &unit = program_.units[index];
      if (!unit.object.entry || unit.source != Source::Program)
        continue;
      auto [target, offset] = *unit.object.entry;
      if (target.kind == Reference::Kind::Symbol) {
        require(unit.object.symbols[target.index].name);
        if (Definition definition = unit.definitionOf(target.index))
          offset += definition.symbol->value;
      }
      program_.entryPiece = unit.placementOf(target);
      program_.entryOffset = offset;
      if (first)
        program_.diags.error("'{}' and '{}' both give a start address", first->object.name, unit.object.name)
            .note("keep the label after END in only one of them");
      else if (!program_.entryPiece)
        program_.diags.error("the start address of '{}' is not defined", unit.object.name);
      first = &unit;
    }
    return program_.entryIsFromObject = first;
  }

  void walk() {
    undefined_.clear();
    for (Unit &unit : program_.units) {
      unit.needed = false;
      for (Placement &placement : unit.placements)
        placement.live = placement.startIsTaken = false;
    }
    for (Unit &unit : program_.units)
      if (unit.source == Source::Program)
        need(unit);
    mark(program_.entryPiece);
    for (const std::string &name : program_.job.keptSymbols)
      mark(require(name).placement());

    while (!units_.empty() || !pieces_.empty()) {
      if (pieces_.empty())
        visit(*units_.pop_back_val());
      else
        visit(*pieces_.pop_back_val());
    }
  }

  void need(Unit &unit) {
    if (!std::exchange(unit.needed, true))
      units_.push_back(&unit);
  }

  void mark(Placement *placement) {
    if (!placement || std::exchange(placement->live, true))
      return;
    pieces_.push_back(placement);
    need(*placement->unit);
  }

  bool isRoot(const Placement &placement) const {
    if (!placement.piece->droppable)
      return true;
    if (placement.unit == program_.scriptUnit)
      return false;
    // With no entry there is no telling what is used.
    if (!program_.job.dropUnused || (!program_.entryPiece && placement.unit->source == Source::Program))
      return true;
    const Rule *rule = anyRuleKeeps_ ? ruleFor(program_.script, placement) : nullptr;
    return rule && rule->keep;
  }

  /// An external that no fix-up uses asks for its library member all the same.
  void visit(Unit &unit) {
    std::vector<bool> used(unit.names.size());
    for (Placement &placement : unit.placements) {
      if (isRoot(placement))
        mark(&placement);
      for (const Fixup &fixup : placement.piece->fixups)
        if (fixup.target.kind == Reference::Kind::Symbol)
          used[fixup.target.index] = true;
    }
    for (const auto &[index, symbol] : llvm::enumerate(unit.object.symbols))
      if (!used[index] && symbol.kind == Symbol::Kind::Undefined && symbol.binding == Symbol::Binding::Global)
        if (Definition definition = require(symbol.name))
          need(*definition.unit);
  }

  void visit(Placement &placement) {
    for (const Fixup &fixup : placement.piece->fixups) {
      follow(placement, fixup.offset, fixup.target);
      if (fixup.frame.kind != Reference::Kind::Group)
        follow(placement, fixup.offset, fixup.frame);
      noteNearPointer(placement, fixup);
    }
  }

  void follow(Placement &from, uint32_t offset, Reference reference) {
    Unit &unit = *from.unit;
    if (reference.kind == Reference::Kind::Symbol && unit.names[reference.index]) {
      const Symbol &symbol = unit.object.symbols[reference.index];
      const Definition &definition = *unit.names[reference.index];
      bool weak = symbol.binding == Symbol::Binding::Weak;
      if (!weak && (!definition || definition.unit->source > Source::Library))
        loadMemberFor(program_, symbol.name);
      if (definition)
        need(*definition.unit);
      else if (!weak)
        undefined_[symbol.name].push_back({&from, offset});
    }
    mark(unit.placementOf(reference));
  }

  static void noteNearPointer(Placement &from, const Fixup &fixup) {
    Placement *target = from.unit->placementOf(fixup.target);
    if (!target || fixup.relative || fixup.field != Field::Offset16)
      return;
    uint16_t offset = fixup.addend + loadNumber(&from.piece->bytes[fixup.offset], 2);
    if (fixup.target.kind == Reference::Kind::Symbol)
      offset += from.unit->definitionOf(fixup.target.index).symbol->value;
    target->startIsTaken |= offset == 0;
  }

  /// A defined name that differs only in letter case or underscores, as calling conventions make them.
  const Definition *nearMiss(llvm::StringRef name) const {
    const Definition *best = nullptr;
    for (const auto &entry : program_.names)
      if (entry.second && entry.first().trim('_').equals_insensitive(name.trim('_')) &&
          (!best || entry.first() < best->symbol->name))
        best = &entry.second;
    return best;
  }

  void reportUndefined() {
    for (const auto &[name, referrers] : undefined_.getArrayRef().take_front(errorLimit)) {
      auto report = program_.diags.error("undefined symbol '{}'", name);
      llvm::StringSet<> shown;
      for (const auto &[placement, offset] : llvm::ArrayRef(referrers).take_front(errorLimit))
        if (std::string who = placement->unit->describe(*placement, offset);
            shown.size() < referrersShown && shown.insert(who).second)
          report.note("{} refers to it", who);
      if (const Definition *other = nearMiss(name))
        report.note("'{}' defines '{}'; make the spelling and the calling convention agree", other->unit->object.name,
                    other->symbol->name);
      else if (name.ltrim('_') == "main")
        report.note("a program starts at 'main': define it, or link the file that does");
      else if (!program_.scriptIsBuiltIn && program_.target.script.contains(" " + name.str()))
        report.note("the built-in script defines it, so yours must too; see --print-script");
      else
        report.note("define it, or link the object or library that does");
    }
    if (undefined_.size() > errorLimit)
      program_.diags.error("{} more symbols are undefined", undefined_.size() - errorLimit);
  }

  Program &program_;
  bool anyRuleKeeps_ = llvm::any_of(program_.script.rules, [](const Rule &rule) { return rule.keep; });
  llvm::SmallVector<Unit *> units_;
  llvm::SmallVector<Placement *> pieces_;
  llvm::MapVector<llvm::StringRef, std::vector<Referrer>> undefined_;
};

} // namespace

void markLivePieces(Program &program) { Marker(program).run(); }

} // namespace segue::linker
