#include "ir/passes/scalar/AvailableLoads.h"

#include <llvm/ADT/SmallPtrSet.h>

#include "ir/Builder.h"
#include "ir/edit/ControlFlow.h"
#include "ir/edit/SsaUpdater.h"

namespace segue::ir {
namespace {

/// How many instructions are looked at for each load.
constexpr unsigned searchLimit = 200;

/// An access that leaves the wanted bytes known, `offset` bytes into its own.
struct Source {
  Instruction *access;
  unsigned offset;
};

class Search {
public:
  Search(const Aliases &aliases, const Location &location, Type type, bool isLegal)
      : aliases_(aliases), location_(location), parts_(location.address), type_(type), isLegal_(isLegal) {}

  /// Whether every path back from just before `position` meets a source before it meets a write.
  bool succeedsFrom(Instruction *position);
  /// Whether a register is a better place than memory for the value, all the way from the sources.
  bool pays() const;
  /// The value just before `position`, after a search from there has succeeded.
  Value *valueAt(const Instruction *position) const;
  bool foundOnly(const Value *value) const;

private:
  enum class Outcome : uint8_t { Found, Failed, Transparent };

  Outcome scan(Instruction *last);
  std::optional<Source> asSource(Instruction &access) const;
  static Value *rawValue(const Source &source);
  Value *valueOf(const Source &source) const;

  const Aliases &aliases_;
  Location location_;
  AddressParts parts_;
  Type type_;
  bool isLegal_;
  bool isLocal_ = false, crossesCall_ = false;
  unsigned budget_ = searchLimit;
  llvm::SmallVector<Source, 4> sources_;
};

Value *Search::rawValue(const Source &source) {
  return source.access->is(Opcode::Load) ? source.access : source.access->operand(1);
}

std::optional<Source> Search::asSource(Instruction &access) const {
  if (!access.is(Opcode::Load) && !access.is(Opcode::Store) && !access.is(Opcode::MemSet))
    return std::nullopt;
  const Location other = Location::of(access);
  if (access.attributes.isVolatile || other.size < location_.size)
    return std::nullopt;
  const std::optional<int64_t> distance = AddressParts(other.address).distanceTo(parts_);
  if (!distance || uint64_t(*distance) > other.size - location_.size)
    return std::nullopt;
  const Source source{&access, unsigned(*distance)};
  const Value *value = rawValue(source);
  const bool usable = isa<Constant>(value) ||
                      (!access.is(Opcode::MemSet) && (value->type() == type_ || (!isLegal_ && type_.isInteger()) ||
                                                      (!type_.isPointer() && other.size == location_.size)));
  return usable ? std::optional(source) : std::nullopt;
}

Search::Outcome Search::scan(Instruction *last) {
  for (Instruction *position = last; position; position = position->previous()) {
    if (budget_ == 0)
      return Outcome::Failed;
    --budget_;
    if (const std::optional<Source> source = asSource(*position)) {
      sources_.push_back(*source);
      return Outcome::Found;
    }
    if (aliases_.mayWrite(*position, location_))
      return Outcome::Failed;
    crossesCall_ |= position->is(Opcode::Call);
  }
  return Outcome::Transparent;
}

bool Search::succeedsFrom(Instruction *position) {
  if (const Outcome outcome = scan(position->previous()); outcome != Outcome::Transparent)
    return isLocal_ = outcome == Outcome::Found;
  llvm::SmallVector<const Block *, 8> pending{position->block()};
  llvm::SmallPtrSet<const Block *, 8> seen;
  while (!pending.empty()) {
    const Block *block = pending.pop_back_val();
    if (block->predecessors().empty() || parts_.variesIn(block))
      return false;
    for (Block *predecessor : block->predecessors()) {
      if (!seen.insert(predecessor).second)
        continue;
      const Outcome outcome = scan(predecessor->terminator());
      if (outcome == Outcome::Failed)
        return false;
      if (outcome == Outcome::Transparent)
        pending.push_back(predecessor);
    }
  }
  return !sources_.empty();
}

bool Search::foundOnly(const Value *value) const {
  return llvm::all_of(sources_, [&](const Source &source) { return rawValue(source) == value; });
}

bool Search::pays() const {
  const Value *first = rawValue(sources_.front());
  return !crossesCall_ || (!isa<Instruction>(first) && foundOnly(first));
}

Value *Search::valueOf(const Source &source) const {
  Builder builder(source.access->next());
  if (!source.access->is(Opcode::MemSet))
    return builder.extract(rawValue(source), type_, source.offset);
  return builder.module().constant(type_,
                                   llvm::APInt::getSplat(type_.bits(), cast<Constant>(rawValue(source))->bits()));
}

Value *Search::valueAt(const Instruction *position) const {
  if (isLocal_)
    return valueOf(sources_.front());
  SsaUpdater updater(type_);
  for (const Source &source : sources_)
    updater.define(source.access->block(), valueOf(source));
  return updater.atStart(position->block());
}

/// For an address that is a phi of the load's block plus a constant: searches each predecessor for its own address.
Value *valueThroughPhi(Instruction &load, const Aliases &aliases, bool isLegal) {
  const AddressParts parts(load.operand(0));
  const Instruction *phi = as(Opcode::Phi, parts.base);
  if (!phi || phi->block() != load.block() || phi->operandCount() > 4 || !parts.indices.empty() || parts.segment)
    return nullptr;
  unsigned budget = searchLimit;
  for (const Instruction *position = load.previous(); position; position = position->previous())
    if (--budget == 0 || position->is(Opcode::Call) || aliases.mayWrite(*position, Location::of(load)))
      return nullptr;
  llvm::SmallVector<Search, 4> searches;
  llvm::SmallVector<Value *, 4> addresses;
  for (auto [incoming, from] : llvm::zip(phi->operands(), phi->blocks())) {
    Location location = Location::of(load);
    location.address = Builder(from->terminator()).ptrAdd(incoming, parts.offset);
    if (location.address != incoming)
      addresses.push_back(location.address);
    if (Search search(aliases, location, load.type(), isLegal);
        search.succeedsFrom(from->terminator()) && search.pays())
      searches.push_back(search);
  }
  Instruction *merged = nullptr;
  if (searches.size() == phi->operandCount()) {
    merged = Builder(load.block()).phi(load.type());
    for (auto [search, from] : llvm::zip(searches, phi->blocks()))
      merged->addIncoming(search.valueAt(from->terminator()), from);
  }
  llvm::for_each(addresses, eraseIfDead);
  return merged;
}

} // namespace

Value *availableValue(Instruction &load, const Aliases &aliases, const PassContext &context) {
  Search search(aliases, Location::of(load), load.type(), context.isLegal);
  if (search.succeedsFrom(&load))
    return search.pays() ? search.valueAt(&load) : nullptr;
  return valueThroughPhi(load, aliases, context.isLegal);
}

bool storesWhatIsThere(Instruction &store, const Aliases &aliases, const PassContext &context) {
  Value *value = store.operand(1);
  if (!as(Opcode::Load, value))
    return false;
  Search search(aliases, Location::of(store), value->type(), context.isLegal);
  return search.succeedsFrom(&store) && search.foundOnly(value);
}

} // namespace segue::ir
