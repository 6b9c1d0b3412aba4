// An assembly file in memory, for any CPU. Code generators and parsers make one; printers and layout read it.
//
// It holds no addresses and no encodings: branches get their lengths, and instructions their shortest forms, when it is
// assembled.
#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include <llvm/ADT/StringMap.h>

#include "ir/Diagnostics.h"

namespace segue::assembler {

enum class SymbolId : uint32_t { None };

struct Symbol {
  enum class Kind : uint8_t {
    Label,   ///< Defined by a Label item, or else by another file.
    Common,  ///< A tentative variable: zeros, unless some file defines it.
    Number,  ///< A constant, `size`, for other files to use.
    Segment, ///< Stands for the start of the segment with this name.
    Group,   ///< Likewise for a group.
  };

  std::string name; ///< Empty for a local label.
  Kind kind = Kind::Label;
  bool isPublic = false;
  /// A definition that yields to any other, or a reference that may stay zero.
  bool isWeak = false;
  /// Needed from another file even if nothing here refers to it.
  bool isRequired = false;
  // Of a common variable.
  bool isFar = false;
  uint32_t size = 0;
  uint32_t alignment = 1;
};

/// A number that may be known only after layout or linking: `symbol - base + addend`.
struct Value {
  enum class Part : uint8_t {
    Offset,  ///< From the start of the symbol's group, or else its segment. Without segments, simply its address.
    Segment, ///< That group or segment.
    Far,     ///< Both, the offset first.
  };

  SymbolId symbol = SymbolId::None;
  /// A label in the same piece as `symbol`, to subtract.
  SymbolId base = SymbolId::None;
  /// A segment or group to count from in place of the symbol's own.
  SymbolId frame = SymbolId::None;
  Part part = Part::Offset;
  int64_t addend = 0;

  static constexpr Value number(int64_t value) { return {.addend = value}; }
  static constexpr Value address(SymbolId symbol, int64_t addend = 0) { return {.symbol = symbol, .addend = addend}; }
  static constexpr Value segmentOf(SymbolId symbol) { return {.symbol = symbol, .part = Part::Segment}; }
  static constexpr Value difference(SymbolId to, SymbolId from) { return {.symbol = to, .base = from}; }

  constexpr bool isNumber() const { return symbol == SymbolId::None; }
  constexpr bool operator==(const Value &) const = default;
};

/// The target numbers its registers from 1, and has helpers that make operands.
struct Operand {
  enum class Kind : uint8_t { None, Register, Immediate, Memory };

  Kind kind = Kind::None;
  uint8_t reg = 0; ///< The register, or an address's base.
  uint8_t index = 0;
  uint8_t segment = 0; ///< An override.
  uint8_t mode = 0;    ///< For the target to define.
  Value value;         ///< An immediate, a displacement or a branch's destination.

  constexpr bool isRegister() const { return kind == Kind::Register; }
  constexpr bool isImmediate() const { return kind == Kind::Immediate; }
  constexpr bool isMemory() const { return kind == Kind::Memory; }
  constexpr bool operator==(const Operand &) const = default;
};

struct Instruction {
  uint16_t mnemonic = 0;          ///< The target's number.
  uint8_t size = 0;               ///< Of its operands, in bytes. The target says when it may be left out.
  std::array<Operand, 3> slots{}; ///< In the order of the target's syntax.

  constexpr std::span<const Operand> operands() const {
    size_t count = 0;
    while (count < slots.size() && slots[count].kind != Operand::Kind::None)
      ++count;
    return {slots.data(), count};
  }
  constexpr bool operator==(const Instruction &) const = default;
};

struct Label {
  SymbolId symbol;
};
struct Bytes {
  std::vector<uint8_t> bytes;
};
struct Zeros {
  uint32_t count;
};
/// A number or address of `size` bytes, in the target's byte order.
struct Word {
  Value value;
  uint8_t size;
};
/// Pads to a multiple of this many bytes, with instructions that do nothing in code.
struct Align {
  uint32_t boundary;
};
/// Skips forward to this offset in the piece.
struct Origin {
  uint32_t offset;
};

struct Item {
  std::variant<Label, Instruction, Bytes, Zeros, Word, Align, Origin> content;
  SourceLocation location; ///< In the C or assembly source.
};

/// A run of a segment (or section) that the linker places whole. Only within one are distances known here.
struct Piece {
  enum class Contents : uint8_t { Code, Data, Constants, Zeros };
  /// How it joins other pieces of the same name.
  enum class Combine : uint8_t { Public, Private, Stack, Common };

  std::string segment;
  std::string className; ///< Empty on a target without segments, as is `group`.
  std::string group;
  Contents contents = Contents::Code;
  Combine combine = Combine::Public;
  uint32_t alignment = 1;
  /// Nothing runs or indexes into it from a neighbour, so it can go if nothing refers to it.
  bool droppable = false;
  /// The address of memory that it describes but does not occupy.
  std::optional<uint32_t> fixedAddress;
  std::vector<Item> items;

  template <class Content> void add(Content content, SourceLocation location = {}) {
    items.push_back({std::move(content), location});
  }
};

class Unit {
public:
  /// The symbol with this name, made on first use. If no piece defines it, it is external.
  SymbolId symbol(llvm::StringRef name, Symbol::Kind kind = Symbol::Kind::Label);
  SymbolId segment(llvm::StringRef name) { return symbol(name, Symbol::Kind::Segment); }
  SymbolId group(llvm::StringRef name) { return symbol(name, Symbol::Kind::Group); }
  /// A label with no name, which costs next to nothing. Any piece may refer to it.
  SymbolId localLabel();

  /// References to symbols last only until the next one is made.
  Symbol &operator[](SymbolId id) { return symbols_[std::to_underlying(id)]; }
  const Symbol &operator[](SymbolId id) const { return symbols_[std::to_underlying(id)]; }
  /// Every id is below this.
  uint32_t symbolLimit() const { return symbols_.size(); }

  std::string sourceName;
  /// The option that every object of the program must share, such as "-mcmodel=large". Empty suits any.
  std::string model;
  /// The target's number for the latest CPU that the source has asked for.
  uint8_t cpu = 0;
  Value entry; ///< Where the program starts, if this file says.
  std::deque<Piece> pieces;

private:
  std::vector<Symbol> symbols_{1};
  llvm::StringMap<SymbolId> labels_, frames_; ///< A variable may share its name with a segment or group.
};

} // namespace segue::assembler
