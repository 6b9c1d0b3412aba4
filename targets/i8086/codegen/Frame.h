// What is decided about a function before its code is made.
#pragma once

#include "ir/Module.h"
#include "targets/i8086/Options.h"

namespace segue::i8086 {

struct Frame {
  Frame(ir::Function &function, const Options &options, bool optimizes);

  bool isHandler;
  /// A handler that needs SS to be DGROUP, and so moves to a stack there.
  bool switchesStack = false;
  /// Whether SS is DGROUP while the body runs.
  bool stackIsData;
  /// Whether DS may hold other segments between calls and near accesses.
  bool allocatesDs = false;
};

/// A far function whose callers are all in its own segment is called and returns as a near one.
bool isCalledFar(const ir::Function &function);

} // namespace segue::i8086
