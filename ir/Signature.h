// What a function takes and gives, or what a call passes and expects. Old C lets the two differ.
#pragma once

#include <vector>

#include "ir/Type.h"

namespace segue::ir {

enum class Convention : uint8_t {
  Standard,  ///< The platform's C convention.
  Pascal,    ///< Arguments are pushed from left to right, and the callee removes them.
  Register,  ///< The target's documented register convention, which arithmetic helpers use.
  Private,   ///< Every caller is in this module and calls directly, so the back end may choose.
  Interrupt, ///< Entered by the CPU. Its parameters are the saved registers.
};

struct Parameter {
  Type type;
  /// If not zero, a struct passed by value: the caller gives the address of this many bytes, in any address space,
  /// and the callee gets the stack address of its own copy.
  uint32_t copiedBytes = 0;

  bool operator==(const Parameter &) const = default;
};

struct Signature {
  Type result;
  std::vector<Parameter> parameters;
  Convention convention = Convention::Standard;
  bool variadic = false;

  bool operator==(const Signature &) const = default;
};

} // namespace segue::ir
