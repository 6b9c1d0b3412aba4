// The graph of machine blocks, and the terminators and phis that shape it.
//
// An edge gets a block of its own if it leaves a block with several successors for one with phis or several
// predecessors. The copies for phis go there, as will the allocator's moves; layout removes the blocks that stay empty.
#include "ir/analysis/Frequencies.h"
#include "targets/codegen/select/Selector.h"

namespace segue::codegen {

using ir::Opcode;
using Exit = Block::Exit;

static bool checksRange(const ir::Instruction &choice) {
  return choice.is(Opcode::Switch) && !choice.blocks()[0]->front().is(Opcode::Unreachable);
}

BlockId Selector::addBlock(double frequency, const ir::Loop *loop) {
  constexpr double hottest = 1e7, coldWeight = 0.02;
  Block &block = function_.blocks.emplace_back();
  block.frequency = float(std::min(frequency, hottest));
  block.weight =
      context_.forSize() ? 1 + (0.05F * float(loop ? loop->depth() : 0)) : float(block.frequency + coldWeight);
  block.region = regions_.lookup(loop);
  return function_.blocks.size() - 1;
}

void Selector::link(BlockId from, BlockId to) {
  if (llvm::is_contained(llvm::reverse(function_.blocks[to].predecessors), from))
    return;
  function_.blocks[from].successors.push_back(to);
  function_.blocks[to].predecessors.push_back(from);
}

void Selector::buildBlocks() {
  std::optional<ir::Frequencies> frequencies;
  if (loops_) {
    frequencies.emplace(source_, *dominators_, *loops_);
    for (const ir::Loop *loop : llvm::reverse(loops_->innermostFirst())) {
      function_.regionParents.push_back(regions_.lookup(loop->parent()));
      regions_[loop] = function_.regionParents.size() - 1;
    }
  }
  blockOf_.resize(source_.blockLimit());
  for (ir::Block *block : order_) {
    const double frequency = frequencies ? frequencies->of(block) : 1;
    const ir::Loop *loop = loops_ ? loops_->loopOf(block) : nullptr;
    blockOf_[block->id()] = addBlock(frequency, loop);
    const ir::Instruction &terminator = *block->terminator();
    if (checksRange(terminator)) { // The jump through the table, and the way round it.
      addBlock(frequency, loop);
      addBlock(frequency / 64, loop);
    }
    if (terminator.is(Opcode::Jump))
      continue;
    for (const auto [index, successor] : llvm::enumerate(terminator.blocks())) {
      if (successor->predecessors().size() == 1 && successor->phis().empty() && (index || !checksRange(terminator)))
        continue;
      const ir::Loop *common = loop;
      while (common && !common->contains(successor))
        common = common->parent();
      const auto [edge, isNew] = edgeBlocks_.try_emplace({block, successor});
      const double taken = frequencies ? frequency * frequencies->probability(block, index) : 1;
      if (isNew)
        edge->second = addBlock(taken, common);
      else
        function_.blocks[edge->second].frequency += float(taken);
    }
  }
}

BlockId Selector::edgeTo(ir::Block *successor) const {
  return edgeBlocks_.lookup_or({current_->block(), successor}, blockOf_[successor->id()]);
}

void Selector::copyIntoPhis(ir::Block &from, ir::Block &to) {
  // The copies happen at once, so a phi that feeds another is first set aside.
  llvm::SmallVector<std::pair<ir::Instruction *, Virtual>, 8> copies;
  for (ir::Instruction &phi : to.phis()) {
    ir::Value *incoming = phi.incoming(&from);
    const ir::Instruction *source = ir::as(Opcode::Phi, strip(incoming));
    if (source == &phi)
      continue;
    const bool isOverwritten = source && source->block() == &to;
    copies.emplace_back(&phi, isOverwritten ? temporary(sizeOf(phi.type())) : 0);
    if (isOverwritten)
      assign(copies.back().second, incoming);
  }
  // Constants go last, when the most registers have been given up.
  std::ranges::stable_partition(copies,
                                [&](const auto &each) { return !isRematerialized(each.first->incoming(&from)); });
  for (const auto &[phi, aside] : copies)
    if (aside)
      copy(resultOf(*phi), aside);
    else
      assign(resultOf(*phi), phi->incoming(&from));
}

void Selector::selectSwitch(ir::Instruction &choice) {
  const BlockId here = blockOf_[choice.block()->id()], dispatch = checksRange(choice) ? here + 1 : here;
  std::vector<BlockId> table;
  constexpr BlockId gap = ~BlockId(0);
  for (unsigned index = 1; index < choice.operandCount(); ++index) {
    const uint64_t value = ir::cast<ir::Constant>(choice.operand(index))->unsignedValue();
    table.resize(std::max<size_t>(table.size(), value + 1), gap);
    table[value] = edgeTo(choice.blocks()[index]);
  }
  const BlockId otherwise = edgeTo(choice.blocks()[0]);
  std::ranges::replace(table, gap, otherwise);
  for (const BlockId target : table)
    link(dispatch, target);
  jumpThroughTable(choice.operand(0));
  flush(dispatch);

  if (checksRange(choice)) {
    // Two blocks must not share the edge's block, so the way round the table copies into the phis by itself.
    const BlockId around = here + 2;
    link(here, around);
    link(here, dispatch);
    copyIntoPhis(*choice.block(), *choice.blocks()[0]);
    flush(around);
    function_.blocks[around].exit = Exit::Jump;
    link(around, blockOf_[choice.blocks()[0]->id()]);
    ir::Value *last = context_.module.constant(choice.operand(0)->type(), int64_t(table.size() - 1));
    function_.blocks[here].exit = Exit::Branch;
    function_.blocks[here].condition = compare(ir::Predicate::Ugt, choice.operand(0), last);
  }
  function_.blocks[dispatch].exit = Exit::Table;
  function_.blocks[dispatch].table = std::move(table);
}

void Selector::selectTerminator(ir::Instruction &terminator) {
  ir::Block &block = *terminator.block();
  const BlockId here = blockOf_[block.id()];
  Exit &exit = function_.blocks[here].exit;
  if (terminator.is(Opcode::Return)) {
    exit = Exit::Return;
    selectReturn(terminator);
  } else if (terminator.is(Opcode::Switch)) {
    selectSwitch(terminator);
  } else if (!terminator.is(Opcode::Unreachable)) {
    for (ir::Block *successor : terminator.blocks())
      link(here, edgeTo(successor));
    exit = function_.blocks[here].successors.size() == 1 ? Exit::Jump : Exit::Branch;
  }
  if (terminator.is(Opcode::Jump))
    return copyIntoPhis(block, *terminator.blocks()[0]);

  if (terminator.is(Opcode::Branch) && exit == Exit::Branch) {
    ir::Value *condition = terminator.operand(0);
    const ir::Instruction *comparison = ir::as(Opcode::Compare, condition);
    function_.blocks[here].condition =
        comparison ? compare(comparison->attributes.predicate, comparison->operand(0), comparison->operand(1))
                   : compare(ir::Predicate::Ne, condition, context_.module.constant(condition->type(), 0));
  }
  flush(here);
  for (ir::Block *successor : terminator.blocks()) {
    const BlockId edge = edgeTo(successor), target = blockOf_[successor->id()];
    Block &between = function_.blocks[edge];
    if (edge == target || between.exit == Exit::Jump || between.predecessors.empty())
      continue;
    between.exit = Exit::Jump;
    link(edge, target);
    copyIntoPhis(block, *successor);
    flush(edge);
  }
}

} // namespace segue::codegen
