// What C looks like on a target. A plugin fills this in and the front end reads it.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "ir/DataLayout.h"

namespace segue::ir {

struct Platform {
  DataLayout layout;

  // `char` has 8 bits, `short` 16, `long long` 64; `float` and `double` are IEEE's 32 and 64.
  unsigned intBits = 32;
  unsigned longBits = 32;
  unsigned longDoubleBits = 64;
  unsigned wcharBits = 16;
  bool charIsSigned = true;
  /// A scalar is aligned to its size, but to no more than this.
  unsigned maxAlignment = 2;
  /// The same limit for members, until `#pragma pack` changes it.
  unsigned defaultPacking = 2;
  /// A struct or union whose size is a power of two up to this is returned as an integer; any other through a hidden
  /// first parameter.
  unsigned largestAggregateInRegisters = 0;

  // The memory model: where unqualified things are. A segmented layout also brings `near`, `far` and `huge`.
  AddressSpace dataPointers = AddressSpace::Near;
  AddressSpace staticData = AddressSpace::Near;
  AddressSpace functions = AddressSpace::Near;
  /// Static objects of at least this many bytes are far. Zero for none.
  unsigned farDataThreshold = 0;
  /// Whether `interrupt`, `cdecl` and `pascal` are keywords outside the strict standards.
  bool hasConventionKeywords = false;

  /// Goes before a C name in assembly and objects.
  std::string symbolPrefix;
  bool hosted = true;
  std::vector<std::pair<std::string, std::string>> macros;
};

} // namespace segue::ir
