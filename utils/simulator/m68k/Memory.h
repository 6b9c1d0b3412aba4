// Big-endian RAM on a 24-bit address bus.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "utils/simulator/Basics.h"

namespace segue::simulator::m68k {

/// A bus error or an address error.
struct AccessFault {
  const char *reason;
  u32 address;
};

class Memory {
public:
  static constexpr u32 addressMask = 0xFFFFFF;

  /// User mode may not touch the addresses below `userStart`.
  Memory(u32 size, u32 userStart) : bytes_(size), userStart_(userStart) {}

  u32 size() const { return u32(bytes_.size()); }
  void setSupervisor(bool supervisor) { lowest_ = supervisor ? 0 : userStart_; }

  u8 byte(u32 address) const { return bytes_[index(address)]; }
  u16 word(u32 address) const {
    const u8 *at = &bytes_[evenIndex(address)];
    return u16(at[0] << 8 | at[1]);
  }
  u32 longWord(u32 address) const {
    const u32 high = word(address);
    return high << 16 | word(address + 2);
  }

  void setByte(u32 address, u8 value) { bytes_[index(address)] = value; }
  void setWord(u32 address, u16 value) {
    u8 *at = &bytes_[evenIndex(address)];
    at[0] = u8(value >> 8);
    at[1] = u8(value);
  }
  void setLong(u32 address, u32 value) {
    setWord(address, u16(value >> 16));
    setWord(address + 2, u16(value));
  }

  /// Up to `length` bytes: fewer if RAM ends first.
  std::span<u8> upTo(u32 address, u32 length) {
    if (length == 0)
      return {};
    const std::span<u8> rest = std::span(bytes_).subspan(index(address));
    return length < rest.size() ? rest.first(length) : rest;
  }

  std::string text(u32 address) const {
    std::string result;
    while (byte(address) != 0)
      result += char(byte(address++));
    return result;
  }
  void setText(u32 address, std::string_view text) {
    for (char c : text)
      setByte(address++, u8(c));
  }

private:
  u32 index(u32 address) const {
    const u32 masked = address & addressMask;
    if (masked >= size())
      throw AccessFault{"bus error: no memory at address", address};
    if (masked < lowest_)
      throw AccessFault{"bus error: user-mode access to system address", address};
    return masked;
  }

  u32 evenIndex(u32 address) const {
    if (address & 1)
      throw AccessFault{"address error: word or long access to odd address", address};
    return index(address);
  }

  std::vector<u8> bytes_;
  u32 userStart_;
  u32 lowest_ = 0;
};

} // namespace segue::simulator::m68k
