// Calling conventions are data. A Convention gives the rules; an Interface is their outcome for one signature.
#pragma once

#include <vector>

#include <llvm/ADT/SmallVector.h>

#include "ir/DataLayout.h"
#include "ir/Signature.h"
#include "targets/codegen/Tables.h"

namespace segue::codegen {

struct Convention {
  /// Filled in order, with a wide value's words as they lie in memory. An argument that does not fit whole goes on the
  /// stack, as do all after it.
  std::span<const Place> arguments;
  /// If not empty, pointers take these instead.
  std::span<const Place> pointerArguments;
  std::span<const Place> results;
  /// What a callee may destroy.
  Places clobbers = 0;
  bool calleePops = false;
  bool firstArgumentHighest = false;
};

/// Where one word of an argument travels.
struct Passage {
  /// One register, memory, or (while a private function is being compiled) the registers that it may choose from.
  Places places = memoryOnly;
  uint32_t offset = 0; ///< From the lowest argument on the stack.
  uint32_t bytes = 0;

  bool onStack() const { return places == memoryOnly; }
};

struct Interface {
  /// For each parameter, its words, the least significant first. A copied struct is one passage.
  std::vector<llvm::SmallVector<Passage, 2>> parameters;
  llvm::SmallVector<Place, 4> results; ///< The least significant first.
  uint32_t stackBytes = 0;
  Places clobbers = 0;
  bool calleePops = false;
  /// No call has been compiled yet, so the function chooses its registers and reports its exact clobbers.
  bool isOpen = false;
};

unsigned wordCount(ir::Type type, const ir::DataLayout &layout);
Interface resolve(const Convention &convention, const ir::Signature &signature, const ir::DataLayout &layout);

} // namespace segue::codegen
