// One megabyte of segmented memory. Offsets wrap at 64 KB and addresses at 1 MB, as on the 8086.
#pragma once

#include <string_view>
#include <vector>

#include "utils/simulator/Basics.h"

namespace segue::simulator::i8086 {

class Memory {
public:
  u8 byte(u16 segment, u16 offset) const { return bytes_[address(segment, offset)]; }
  u16 word(u16 segment, u16 offset) const { return u16(byte(segment, offset) | byte(segment, offset + 1) << 8); }

  void setByte(u16 segment, u16 offset, u8 value) { bytes_[address(segment, offset)] = value; }
  void setWord(u16 segment, u16 offset, u16 value) {
    setByte(segment, offset, u8(value));
    setByte(segment, offset + 1, u8(value >> 8));
  }

  std::string text(u16 segment, u16 offset, char terminator = '\0') const {
    std::string result;
    while (byte(segment, offset) != terminator && result.size() < 0x10000)
      result += char(byte(segment, offset++));
    return result;
  }
  void setText(u16 segment, u16 offset, std::string_view text) {
    for (char c : text)
      setByte(segment, offset++, u8(c));
  }

private:
  static constexpr u32 size = 1 << 20;
  static u32 address(u16 segment, u16 offset) { return (segment * 16u + offset) % size; }

  std::vector<u8> bytes_ = std::vector<u8>(size);
};

} // namespace segue::simulator::i8086
