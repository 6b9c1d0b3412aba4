#include "ir/analysis/Order.h"

#include <algorithm>

namespace segue::ir {

std::vector<Block *> reversePostOrder(Function &function) {
  struct Visit {
    Block *block;
    llvm::ArrayRef<Block *> remaining;
  };
  std::vector<Block *> order;
  std::vector<bool> seen(function.blockLimit());
  llvm::SmallVector<Visit, 32> path{{function.entry(), function.entry()->successors()}};
  while (!path.empty()) {
    Visit &visit = path.back();
    if (visit.remaining.empty()) {
      order.push_back(path.pop_back_val().block);
      continue;
    }
    Block *next = visit.remaining.consume_back();
    if (!seen[next->id()]) {
      seen[next->id()] = true;
      path.push_back({next, next->successors()});
    }
  }
  std::ranges::reverse(order);
  return order;
}

} // namespace segue::ir
