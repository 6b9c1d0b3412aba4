// Sorts pieces into the script's segments, and segments into groups.
#include "linker/Program.h"

namespace segue::linker {
namespace {

llvm::StringRef groupNameOf(const Placement &placement) {
  std::optional<uint32_t> group = placement.piece->group;
  return group ? llvm::StringRef(placement.unit->object.groups[*group]) : "";
}

llvm::StringRef classOf(const Piece &piece) {
  return piece.combine == Combine::Stack ? llvm::StringRef("STACK") : piece.className;
}

/// How closely a rule describes a piece, or -1 if it does not. A name counts more than a class, and that than a group.
int fitOf(const Rule &rule, const Placement &placement) {
  const Piece &piece = *placement.piece;
  int fit = 0;
  if (!rule.inputs.empty()) {
    auto input = llvm::find_if(rule.inputs, [&](const Pattern &pattern) { return pattern.matches(piece.segment); });
    if (input == rule.inputs.end())
      return -1;
    fit += input->matchesAll() ? 0 : input->isLiteral() ? 8 : 4;
  } else if (!rule.name.empty()) {
    if (!llvm::StringRef(rule.name).equals_insensitive(piece.segment))
      return -1;
    fit += 8;
  }
  // A piece that is known by name and has no class can be taken for any.
  if (rule.className && !rule.className->matchesAll() && !(fit && classOf(piece).empty())) {
    if (!rule.className->matches(classOf(piece)))
      return -1;
    fit += 2;
  }
  if (rule.group) {
    if (!piece.group || !rule.group->matches(groupNameOf(placement)))
      return -1;
    fit += 1;
  }
  return fit;
}

class Sorter {
public:
  explicit Sorter(Program &program) : program_(program), taken_(program.script.rules.size()) {}

  void run() {
    for (Unit &unit : program_.units)
      for (Placement &placement : unit.placements)
        if (placement.live && &unit != program_.scriptUnit && !placement.piece->fixedAddress)
          assign(placement);
    for (const auto &[rule, pieces] : llvm::zip(program_.script.rules, taken_))
      formSegments(rule, pieces);
    chooseStack();
    if (program_.target.segmented)
      formGroups();
  }

private:
  void assign(Placement &placement) {
    const auto &rules = program_.script.rules;
    auto first = std::ranges::find(rules, true, &Rule::takesEntry);
    if (&placement == program_.entryPiece && first != rules.end()) {
      auto &pieces = taken_[first - rules.begin()];
      pieces.insert(pieces.begin(), &placement);
    } else if (const Rule *rule = ruleFor(program_.script, placement)) {
      taken_[rule - rules.data()].push_back(&placement);
    } else if (placement.piece->size == 0) {
      taken_.back().push_back(&placement);
    } else if (program_.diags.errorCount() < errorLimit) {
      program_.diags
          .error(rules.front().where, "the script has no place for segment {} of class '{}', from '{}'",
                 placement.piece->segment, classOf(*placement.piece), placement.unit->object.name)
          .note("add an entry to 'segments' with its name or class");
    }
  }

  Segment &addSegment(const Rule &rule, llvm::StringRef name, llvm::StringRef className) {
    return program_.segments.emplace_back(name.str(), className.str(), &rule);
  }

  /// A rule has at least one segment, even if it is empty, so that its symbols have somewhere to be.
  void formSegments(const Rule &rule, std::span<Placement *const> pieces) {
    Segment *named = nullptr;
    if (!rule.name.empty() || pieces.empty()) {
      named = &addSegment(rule, rule.name,
                          rule.className && rule.className->isLiteral() ? rule.className->word().text : "");
      named->reserved =
          rule.listsRelocations && program_.selfRelocations ? (program_.selfRelocations + 1) * 2 : rule.size;
    }
    llvm::StringMap<Segment *> byName;
    for (Placement *placement : pieces) {
      const Piece &piece = *placement->piece;
      bool merged = named && (!rule.inputs.empty() || (rule.takesEntry && placement == program_.entryPiece));
      bool alone =
          program_.target.segmented && (piece.size > frameSize || (piece.combine == Combine::Private && !merged));
      Segment *segment = nullptr;
      Segment *&shared = alone   ? segment
                         : named ? named
                                 : byName[llvm::StringRef(piece.segment).upper() + " " + classOf(piece).upper()];
      if (!shared)
        shared = &addSegment(rule, piece.segment, classOf(piece));
      if (shared->className.empty())
        shared->className = classOf(piece);
      shared->pieces.push_back(placement);
      placement->segment = shared;
    }
  }

  /// A program in assembly that declares a stack runs on it, as with other DOS linkers.
  void chooseStack() {
    const Rule *rule = program_.script.stackRule();
    auto usual = std::ranges::find(program_.segments, rule, &Segment::rule);
    auto own = llvm::find_if(program_.segments, [](const Segment &segment) {
      return llvm::any_of(segment.pieces, [](const Placement *placement) {
        return placement->piece->combine == Combine::Stack && placement->piece->size;
      });
    });
    bool ownWins = own != program_.segments.end() && (!rule || (program_.entryIsFromObject && !program_.job.stackSize));
    if (ownWins || rule)
      program_.stack = ownWins ? &*own : &*usual;
  }

  void join(Segment &segment, llvm::StringRef name, llvm::StringRef by) {
    Group &group = program_.groups.try_emplace(name.upper(), name.str()).first->second;
    if (!segment.group) {
      segment.group = &group;
      group.segments.push_back(&segment);
    } else if (segment.group != &group && program_.diags.errorCount() < errorLimit) {
      program_.diags
          .error("segment {} is in group {}, but {} puts it in {}", segment.name, segment.group->name, by, name)
          .note("a segment can be in only one group");
    }
  }

  /// The script's word is final: a group of an object's that it overrules is another name for the script's.
  void formGroups() {
    for (Segment &segment : program_.segments) {
      for (const Script::Group &group : program_.script.groups)
        if (llvm::any_of(group.members, [&](const Pattern &member) { return member.matches(segment.name); }))
          join(segment, group.name, "the script");
      if (segment.group)
        continue;
      for (const Placement *placement : segment.pieces)
        if (placement->piece->group)
          join(segment, groupNameOf(*placement), "'" + placement->unit->object.name + "'");
    }
    for (const Script::Group &group : program_.script.groups)
      for (const Pattern &member : group.members)
        if (member.isLiteral() && !isKnownSegment(member))
          program_.diags
              .error(member.word().where, "group {} lists '{}', but no segment has that name", group.name,
                     member.word().text)
              .note("add it to 'segments', or correct the name");
  }

  bool isKnownSegment(const Pattern &name) const {
    return llvm::any_of(program_.segments, [&](const Segment &segment) { return name.matches(segment.name); }) ||
           llvm::any_of(program_.units, [&](const Unit &unit) {
             return llvm::any_of(unit.object.pieces, [&](const Piece &piece) { return name.matches(piece.segment); });
           });
  }

  Program &program_;
  std::vector<std::vector<Placement *>> taken_; ///< By rule.
};

} // namespace

const Rule *ruleFor(const Script &script, const Placement &placement) {
  const Rule *best = nullptr;
  int bestFit = -1;
  for (const Rule &rule : script.rules)
    if (int fit = fitOf(rule, placement); fit > bestFit) {
      best = &rule;
      bestFit = fit;
    }
  return best;
}

void formSegments(Program &program) { Sorter(program).run(); }

} // namespace segue::linker
