// A switch becomes a search among ranges of cases, in which each dense stretch counts as one step: a jump table.
#include "ir/Builder.h"
#include "ir/MachineModel.h"
#include "ir/analysis/Ranges.h"
#include "ir/edit/ControlFlow.h"
#include "ir/passes/lowering/Lowering.h"

namespace segue::ir {

namespace {

/// Values are ordered as signed or as unsigned numbers, whichever keeps the cases closer. A key is a value's distance
/// from the least one in that order.
using Key = uint64_t;

struct Span {
  Key first, last;

  uint64_t width() const { return last - first; }
  bool operator==(const Span &) const = default;
};

struct Run {
  Span keys;
  Block *target;
};

/// One run, or the several of a table.
using Cluster = llvm::ArrayRef<Run>;

Span spanOf(Cluster cluster) { return {cluster.front().keys.first, cluster.back().keys.last}; }

class SwitchLowerer {
public:
  SwitchLowerer(Instruction &original, const PassContext &context)
      : original_(original),
        value_(original.operand(0)),
        default_(original.blocks().front()),
        last_(original.block()),
        builder_(&original),
        forSize_(context.forSize()) {}

  void run();

private:
  void collectRuns();
  bool paysAsTable(Cluster cluster) const;
  uint64_t slackFor(Cluster cluster) const;
  std::vector<Cluster> findClusters(Span bounds) const;
  Span possibleKeys() const;
  void search(llvm::ArrayRef<Cluster> clusters, Span bounds);
  void emitTable(Cluster cluster, Span bounds, Block *otherwise);
  Value *contains(Span span, Span bounds);
  Block *newBlock();

  Key keyOf(const llvm::APInt &value) const { return value.getZExtValue() ^ bias_; }
  Constant *constantOf(Key key) const { return builder_.constant(value_->type(), key ^ bias_); }
  Value *compare(Predicate order, Key key) {
    return builder_.compare(bias_ ? Predicate(uint8_t(order) | uint8_t(Predicate::Signed)) : order, value_,
                            constantOf(key));
  }
  bool defaultIsUnreachable() const { return default_->front().is(Opcode::Unreachable); }

  Instruction &original_;
  Value *value_;
  Block *default_, *last_;
  Builder builder_;
  bool forSize_;
  Key bias_ = 0;
  std::vector<Run> runs_;
  std::vector<Block *> blocks_;
};

void SwitchLowerer::collectRuns() {
  const auto collect = [&](Key bias) {
    bias_ = bias;
    runs_.clear();
    for (const auto [value, target] : llvm::drop_begin(llvm::zip(original_.operands(), original_.blocks()))) {
      const Key key = keyOf(cast<Constant>(value)->bits());
      if (target != default_)
        runs_.push_back({{key, key}, target});
    }
    llvm::sort(runs_, [](const Run &a, const Run &b) { return a.keys.first < b.keys.first; });
    return runs_.empty() ? 0 : spanOf(runs_).width();
  };
  const uint64_t signedWidth = collect(Key(1) << (value_->type().bits() - 1));
  if (signedWidth < collect(0))
    collect(Key(1) << (value_->type().bits() - 1));

  std::vector<Run> merged;
  for (const Run &run : runs_) {
    if (!merged.empty() && merged.back().target == run.target && merged.back().keys.last + 1 == run.keys.first)
      merged.back().keys.last = run.keys.last;
    else
      merged.push_back(run);
  }
  runs_ = std::move(merged);
}

/// An entry takes about a third of the bytes of a comparison and its branch. For speed, a sparser table still pays.
bool SwitchLowerer::paysAsTable(Cluster cluster) const {
  constexpr uint64_t entriesForSize = 2, entriesForSpeed = 6, mostEntries = 4096;
  const uint64_t width = spanOf(cluster).width();
  return width < mostEntries && width < (cluster.size() * (forSize_ ? entriesForSize : entriesForSpeed)) +
                                            (defaultIsUnreachable() ? 2 * slackFor(cluster) : 0);
}

/// How many more entries cost less than a subtraction or a range check. A large table may cover every byte.
uint64_t SwitchLowerer::slackFor(Cluster cluster) const {
  constexpr uint64_t forSize = 2, forSpeed = 8, manyRuns = 20, forManyRuns = 256;
  if (forSize_)
    return forSize;
  return cluster.size() < manyRuns ? forSpeed : forManyRuns;
}

std::vector<Cluster> SwitchLowerer::findClusters(Span bounds) const {
  // With no need for a range check, a table is as quick as two comparisons.
  const size_t fewestForSpeed = bounds.width() <= slackFor(runs_) ? 3 : 5;
  const size_t fewestRuns = forSize_ ? 10 : fewestForSpeed;
  std::vector<Cluster> clusters;
  for (Cluster rest = runs_; !rest.empty(); rest = rest.drop_front(clusters.back().size())) {
    size_t count = paysAsTable(rest) ? rest.size() : 1;
    while (count < rest.size() && paysAsTable(rest.take_front(count + 1)))
      ++count;
    clusters.push_back(rest.take_front(count < fewestRuns ? 1 : count));
  }
  return clusters;
}

Span SwitchLowerer::possibleKeys() const {
  if (defaultIsUnreachable() && !runs_.empty())
    return spanOf(runs_);
  const Range range = quickRange(value_);
  if (!bias_)
    return {range.unsignedMin(), range.unsignedMax()};
  return {Key(range.signedMin()) + bias_, Key(range.signedMax()) + bias_};
}

Block *SwitchLowerer::newBlock() {
  last_ = builder_.function().addBlock(last_);
  return blocks_.emplace_back(last_);
}

Value *SwitchLowerer::contains(Span span, Span bounds) {
  if (span.width() == 0)
    return builder_.compare(Predicate::Eq, value_, constantOf(span.first));
  if (span.first <= bounds.first)
    return compare(Predicate::Ule, span.last);
  if (span.last >= bounds.last)
    return compare(Predicate::Uge, span.first);
  Value *index = builder_.binary(Opcode::Sub, value_, constantOf(span.first));
  return builder_.compare(Predicate::Ule, index, builder_.constant(value_->type(), span.width()));
}

void SwitchLowerer::emitTable(Cluster cluster, Span bounds, Block *otherwise) {
  const uint64_t slack = slackFor(cluster);
  Span span = spanOf(cluster);
  const bool isAlone = otherwise == default_;
  if (isAlone && span.first >= bias_ && span.first - bias_ <= slack)
    span.first = bias_;
  if (isAlone && bounds.last > span.last && bounds.last - span.last <= slack && bounds.first >= span.first)
    span.last = bounds.last;
  const Type word = builder_.layout().word();
  bool isChecked = span.first <= bounds.first && span.last >= bounds.last;
  Value *index = builder_.binary(Opcode::Sub, value_, constantOf(span.first));
  if (!isChecked && (!isAlone || index->type() != word)) {
    Block *inside = newBlock();
    builder_.branch(builder_.compare(Predicate::Ule, index, builder_.constant(index->type(), span.width())), inside,
                    otherwise);
    builder_.moveTo(inside);
    isChecked = true;
  }

  Block *beyond = default_;
  if (isChecked && !defaultIsUnreachable()) {
    beyond = newBlock();
    Builder(beyond).insert(Opcode::Unreachable, Type::none(), {});
  }
  Instruction *table = builder_.insert(Opcode::Switch, Type::none(), builder_.resize(index, word, false), {}, beyond);
  for (uint64_t i = 0; i <= span.width(); ++i) {
    cluster = cluster.drop_while([&](const Run &run) { return run.keys.last < span.first + i; });
    table->addOperand(builder_.constant(word, i));
    table->addBlock(!cluster.empty() && cluster.front().keys.first <= span.first + i ? cluster.front().target
                                                                                     : default_);
  }
}

/// Ends the builder's block, in which the key is known to lie within `bounds`.
void SwitchLowerer::search(llvm::ArrayRef<Cluster> clusters, Span bounds) {
  const size_t mostInLine = forSize_ ? 12 : 4;
  if (clusters.size() > mostInLine) {
    const size_t half = clusters.size() / 2;
    const Key pivot = spanOf(clusters[half]).first;
    Block *below = newBlock(), *above = newBlock();
    builder_.branch(compare(Predicate::Ult, pivot), below, above);
    builder_.moveTo(below);
    search(clusters.take_front(half), {bounds.first, pivot - 1});
    builder_.moveTo(above);
    search(clusters.drop_front(half), {pivot, bounds.last});
    return;
  }
  if (clusters.empty()) {
    builder_.jump(default_);
    return;
  }
  const Cluster cluster = clusters.front();
  const Span span = spanOf(cluster);
  const bool isCertain = clusters.size() == 1 && (span == bounds || defaultIsUnreachable());
  if (isCertain && cluster.size() == 1) {
    builder_.jump(cluster.front().target);
    return;
  }
  Block *otherwise = clusters.size() == 1 ? default_ : newBlock();
  if (cluster.size() > 1)
    emitTable(cluster, isCertain ? span : bounds, otherwise);
  else
    builder_.branch(contains(span, bounds), cluster.front().target, otherwise);
  if (otherwise == default_)
    return;
  builder_.moveTo(otherwise);
  search(clusters.drop_front(), {span.first == bounds.first ? span.last + 1 : bounds.first, bounds.last});
}

void SwitchLowerer::run() {
  collectRuns();
  const Span bounds = possibleKeys();
  std::erase_if(runs_, [&](const Run &run) { return run.keys.last < bounds.first || run.keys.first > bounds.last; });
  Block *source = original_.block();
  llvm::DenseMap<Block *, llvm::SmallVector<std::pair<Instruction *, Value *>, 2>> incoming;
  for (Block *target : distinct(original_.blocks()))
    for (Instruction &phi : target->phis()) {
      incoming[target].emplace_back(&phi, phi.incoming(source));
      phi.removeIncoming(source);
    }
  original_.erase();

  builder_.moveTo(blocks_.emplace_back(source));
  search(findClusters(bounds), bounds);
  for (Block *block : blocks_)
    for (Block *target : distinct(block->successors()))
      for (const auto &[phi, value] : incoming.lookup(target))
        phi->addIncoming(value, block);
}

} // namespace

bool lowerSwitches(Function &function, const PassContext &context) {
  std::vector<Instruction *> switches;
  for (Block &block : function)
    if (block.terminator()->is(Opcode::Switch))
      switches.push_back(block.terminator());
  for (Instruction *original : switches)
    SwitchLowerer(*original, context).run();
  if (!switches.empty())
    removeUnreachableBlocks(function);
  return !switches.empty();
}

} // namespace segue::ir
