// Layout: turns each piece's items into bytes, with every branch in the shortest form that reaches.
#pragma once

#include <llvm/ADT/SmallVector.h>

#include "targets/assembler/Mistake.h"
#include "targets/assembler/Unit.h"

namespace segue::assembler {

/// A field of code or data that holds a Value.
struct Field {
  Value value;
  uint32_t position = 0;
  uint8_t size = 0;
  /// It holds the signed distance to `value` from `origin` bytes after its own position.
  bool isRelative = false;
  int8_t origin = 0;
  bool mustNotBeZero = false;
  /// If it cannot hold its value, or that is in another piece, the instruction's next form is tried.
  bool hasLongerForm = false;
  SourceLocation location;
};

struct Encoding {
  llvm::SmallVector<char, 16> bytes;
  llvm::SmallVector<Field, 2> fields; ///< Their bytes are overwritten later.
};

struct Layout;

/// All that layout needs to know of a CPU.
class Encoder {
public:
  struct Traits {
    bool bigEndian;
    /// Distances wrap around at this many bytes, so that a field of this size reaches everywhere.
    unsigned addressBytes;
    unsigned instructionAlignment;
    std::string_view padding; ///< An instruction that does nothing.
  };
  struct Context {
    const Layout &layout; ///< Knows each label's piece, but not yet its offset.
    const Unit &unit;
    const Piece &piece;

    bool isInSameSegment(SymbolId label) const;
  };

  explicit Encoder(Traits traits) : traits(traits) {}
  Encoder(const Encoder &) = delete;
  Encoder &operator=(const Encoder &) = delete;
  virtual ~Encoder() = default;

  /// Forms count from 0, the shortest. Throws a Mistake if the CPU has no such instruction.
  virtual Encoding encode(const Instruction &instruction, unsigned form, const Context &context) = 0;

  const Traits traits;
};

struct Layout {
  static constexpr uint32_t nowhere = ~0U;
  /// No piece may be larger.
  static constexpr uint32_t sizeLimit = 1 << 30;

  struct Place {
    uint32_t piece = nowhere, offset = 0;
    bool operator==(const Place &) const = default;
  };
  struct Image {
    uint32_t size = 0;
    uint32_t alignment = 1;
    std::vector<uint8_t> bytes; ///< Zeros at the end may be left out.
    std::vector<Field> fields;  ///< Those that only the linker can fill. Their bytes are zero.
  };

  Place operator[](SymbolId symbol) const { return places[std::to_underlying(symbol)]; }
  /// Runs `action`, and keeps any Mistake that it throws.
  void attempt(SourceLocation where, auto action) {
    try {
      action();
    } catch (Mistake &mistake) {
      mistake.where = where;
      mistakes.push_back(std::move(mistake));
    }
  }

  std::vector<Place> places; ///< By symbol.
  std::vector<Image> images; ///< By piece.
  std::vector<Mistake> mistakes;
};

Layout layOut(const Unit &unit, Encoder &encoder);

} // namespace segue::assembler
