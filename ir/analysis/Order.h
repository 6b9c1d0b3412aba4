// The order in which forward analyses visit blocks.
#pragma once

#include <vector>

#include "ir/Module.h"

namespace segue::ir {

/// The reachable blocks, each before its successors except along back edges. A first successor tends to come first.
std::vector<Block *> reversePostOrder(Function &function);

} // namespace segue::ir
