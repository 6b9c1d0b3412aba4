// The object model: what an assembler produces and the linker consumes, whether it is stored as OMF or as ELF.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace segue::linker {

using Bytes = std::vector<uint8_t>;

/// The version of what Segue adds to the standard formats. An object with another version is refused.
inline constexpr unsigned objectVersion = 1;

/// How many bytes an offset from one frame can reach on a segmented target.
inline constexpr uint32_t frameSize = 0x10000;
inline constexpr uint32_t paragraphSize = 16;

/// Names a symbol, piece or group by its index in the same object.
struct Reference {
  enum class Kind : uint8_t { None, Symbol, Piece, Group };

  Kind kind = Kind::None;
  uint32_t index = 0;

  static Reference symbol(uint32_t index) { return {Kind::Symbol, index}; }
  static Reference piece(uint32_t index) { return {Kind::Piece, index}; }
  static Reference group(uint32_t index) { return {Kind::Group, index}; }

  explicit operator bool() const { return kind != Kind::None; }
  bool operator==(const Reference &) const = default;
};

/// What a fix-up stores. On a flat target an offset is the whole address.
enum class Field : uint8_t {
  Offset8,
  Offset16,
  Offset32,
  HighByte,  ///< Bits 8 to 15 of the offset.
  Segment,   ///< The frame's paragraph number, in 16 bits.
  FarPointer ///< An Offset16 and then a Segment.
};

constexpr unsigned sizeOf(Field field) {
  switch (field) {
  case Field::Offset8:
  case Field::HighByte: return 1;
  case Field::Offset16:
  case Field::Segment: return 2;
  default: return 4;
  }
}

/// Adds the address `target + addend` to the bytes at `offset`, which are therefore usually zero.
struct Fixup {
  uint32_t offset = 0;
  Field field = Field::Offset16;
  /// Subtracts the address of the field's first byte, as in ELF: an 8086 near call has an addend of -2.
  bool relative = false;
  Reference target;
  /// What the offset counts from. None means the target's group, or its segment if it is in no group.
  Reference frame;
  /// In a piece past 64 KB this also moves the frame, by whole 64 KB steps, so give it to Segment fields too.
  int32_t addend = 0;
};

/// How a piece joins others that have the same segment name and class.
enum class Combine : uint8_t {
  Public,  ///< One after another.
  Private, ///< Not at all: it is a segment, and a frame, by itself.
  Stack,   ///< As Public.
  Overlay  ///< All at one address, as MASM's COMMON.
};

/// The unit that the linker places or drops: an OMF SEGDEF or an ELF section. On a segmented target, a piece of more
/// than 64 KB is a huge object, and gets paragraph-aligned segments of its own.
struct Piece {
  std::string segment;
  /// CODE, DATA, BSS and so on. An ELF section's flags make it CODE, CONST, DATA or BSS.
  std::string className;
  std::optional<uint32_t> group; ///< An index into Object::groups.
  Combine combine = Combine::Public;
  uint32_t alignment = 1;
  uint32_t size = 0;
  /// The first bytes, which include every fix-up's field. The rest, up to `size`, are zero.
  Bytes bytes;
  std::vector<Fixup> fixups;
  /// Nothing falls or indexes into this piece from a neighbour, so it can go if no fix-up refers to it.
  bool droppable = false;
  /// For MASM's SEGMENT AT: the linear address of memory that the piece describes but does not occupy.
  std::optional<uint32_t> fixedAddress;
};

struct Symbol {
  enum class Kind : uint8_t {
    Undefined,
    Defined,  ///< `value` is an offset in `piece`.
    Absolute, ///< `value` is a number.
    Common,   ///< `value` zero bytes in class BSS, unless an object defines the name. The largest size wins.
    FarCommon ///< The same, as a segment of its own in class FAR_BSS.
  };
  enum class Binding : uint8_t {
    Local, ///< Seen only by this object's fix-ups, and in maps.
    Global,
    Weak ///< A definition that yields to any other, or a reference that loads no library member and may stay zero.
  };

  std::string name;
  Kind kind = Kind::Undefined;
  Binding binding = Binding::Global;
  uint32_t piece = 0;
  uint32_t value = 0;
  uint32_t alignment = 2; ///< Of a common.

  bool isCommon() const { return kind == Kind::Common || kind == Kind::FarCommon; }
  /// Whether other objects can get the name from this one.
  bool isExported() const { return kind != Kind::Undefined && binding != Binding::Local; }
};

struct Object {
  /// Where a program starts, as in MASM's `END label`.
  struct Entry {
    Reference target;
    int32_t addend = 0;
  };

  /// For messages and maps: the file that this came from.
  std::string name;
  /// The option that all objects of a program must share, such as "-mcmodel=large" or "-mshort". Empty suits any.
  std::string abi;
  std::vector<Piece> pieces;
  /// An undefined symbol loads the library member that defines it even if no fix-up uses it. It is an error only if a
  /// piece that is kept does.
  std::vector<Symbol> symbols;
  std::vector<std::string> groups;
  std::optional<Entry> entry;
};

} // namespace segue::linker
