// The types of IR values. Aggregates have none: they live in memory and are reached through pointers.
#pragma once

#include <cstdint>

namespace segue::ir {

/// What a pointer's bits mean. A target without segments has only Near.
enum class AddressSpace : uint8_t {
  Near,     ///< An offset in the default data segment.
  Stack,    ///< An offset in the stack segment, which need not be the default one.
  Far,      ///< Offset (low half) and segment. Arithmetic and ordering see only the offset; equality sees both.
  Huge,     ///< The bits of Far. Arithmetic carries into the segment, and all comparisons see the linear address.
  NearCode, ///< An offset in the current code segment.
  FarCode,  ///< Offset and segment of code.
};

class Type {
public:
  enum class Kind : uint8_t { Void, Integer, Float, Pointer };

  constexpr Type() = default;
  static constexpr Type none() { return {}; }
  static constexpr Type boolean() { return integer(1); }
  static constexpr Type integer(unsigned bits) { return {Kind::Integer, bits}; }
  static constexpr Type floating(unsigned bits) { return {Kind::Float, bits}; }
  /// DataLayout::pointer knows the width.
  static constexpr Type pointer(AddressSpace space, unsigned bits) { return {Kind::Pointer, bits, space}; }

  constexpr Kind kind() const { return kind_; }
  constexpr bool isVoid() const { return kind_ == Kind::Void; }
  constexpr bool isInteger() const { return kind_ == Kind::Integer; }
  constexpr bool isBoolean() const { return *this == boolean(); }
  constexpr bool isFloat() const { return kind_ == Kind::Float; }
  constexpr bool isPointer() const { return kind_ == Kind::Pointer; }
  constexpr unsigned bits() const { return bits_; }
  constexpr unsigned bytes() const { return (bits_ + 7U) / 8; }
  constexpr AddressSpace space() const { return space_; }
  /// Whether this is a pointer that carries its own segment.
  constexpr bool hasSegment() const {
    return space_ == AddressSpace::Far || space_ == AddressSpace::Huge || space_ == AddressSpace::FarCode;
  }
  /// A number that differs from every other type's, for hashing.
  constexpr uint32_t key() const { return uint32_t(kind_) << 24 | uint32_t(space_) << 16 | bits_; }

  constexpr bool operator==(const Type &) const = default;

private:
  constexpr Type(Kind kind, unsigned bits, AddressSpace space = AddressSpace::Near)
      : kind_(kind), space_(space), bits_(bits) {}

  Kind kind_ = Kind::Void;
  AddressSpace space_ = AddressSpace::Near;
  uint16_t bits_ = 0;
};

} // namespace segue::ir
