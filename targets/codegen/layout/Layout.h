// The order of blocks and the jumps between them, once registers have been allocated.
#pragma once

#include "targets/codegen/Context.h"

namespace segue::codegen {

void layOut(Function &function, const Context &context);

// Its steps.
/// Where several blocks end alike and go to one place, all but one jump into the end of that one.
void shareTails(std::vector<Block> &blocks);
/// A hot jump to a short block that itself does not fall through gives way to a copy of that block.
void copyTails(std::vector<Block> &blocks);
void addSteppingStones(std::vector<Block> &blocks, unsigned branchReach);

/// Where `id` leads, past any blocks that only jump.
BlockId destination(const std::vector<Block> &blocks, BlockId id);
/// Keeps the blocks of `order`, and renumbers them.
void reorder(std::vector<Block> &blocks, const std::vector<BlockId> &order);

} // namespace segue::codegen
