// Reading and writing the numbers and names that binary files are made of.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "linker/Object.h"

namespace segue::linker {

/// Thrown where a file turns out to be unusable, and caught at the format's entry point.
struct FormatError {
  std::string reason;
};

inline uint32_t loadNumber(const uint8_t *at, unsigned size, bool bigEndian = false) {
  uint32_t value = 0;
  for (unsigned i = 0; i < size; ++i)
    value = value << 8 | at[bigEndian ? i : size - 1 - i];
  return value;
}

inline void storeNumber(uint8_t *at, uint32_t value, unsigned size, bool bigEndian = false) {
  for (unsigned i = 0; i < size; ++i, value >>= 8)
    at[bigEndian ? size - 1 - i : i] = value;
}

inline void appendNumber(Bytes &bytes, uint32_t value, unsigned size, bool bigEndian = false) {
  bytes.resize(bytes.size() + size);
  storeNumber(&bytes[bytes.size() - size], value, size, bigEndian);
}

inline std::string_view asText(std::span<const uint8_t> bytes) {
  return {reinterpret_cast<const char *>(bytes.data()), bytes.size()};
}

inline std::span<const uint8_t> asBytes(std::string_view text) {
  return {reinterpret_cast<const uint8_t *>(text.data()), text.size()};
}

/// Takes fields from the front of some bytes, and never reads past their end.
class Cursor {
public:
  explicit Cursor(std::span<const uint8_t> bytes, bool bigEndian = false) : rest_(bytes), bigEndian_(bigEndian) {}

  bool atEnd() const { return rest_.empty(); }
  std::span<const uint8_t> rest() const { return rest_; }

  std::span<const uint8_t> take(size_t count) {
    if (count > rest_.size())
      throw FormatError{"it is cut short"};
    auto taken = rest_.first(count);
    rest_ = rest_.subspan(count);
    return taken;
  }
  /// A cursor on `count` bytes that start `offset` bytes ahead.
  Cursor slice(size_t offset, size_t count) const {
    Cursor copy = *this;
    copy.take(offset);
    return Cursor(copy.take(count), bigEndian_);
  }

  uint32_t number(unsigned size) { return loadNumber(take(size).data(), size, bigEndian_); }
  uint8_t byte() { return number(1); }
  /// Text after a byte that gives its length.
  std::string_view countedText() { return asText(take(byte())); }
  /// Text before a zero byte.
  std::string_view terminatedText() {
    std::string_view text = asText(take(asText(rest_).find('\0')));
    take(1);
    return text;
  }

private:
  std::span<const uint8_t> rest_;
  bool bigEndian_;
};

} // namespace segue::linker
