// Integer types and the error that ends a simulation.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

#include <llvm/ADT/StringExtras.h>

namespace segue::simulator {

using u8 = std::uint8_t;
using u16 = std::uint16_t;
using u32 = std::uint32_t;
using u64 = std::uint64_t;
using i8 = std::int8_t;
using i16 = std::int16_t;
using i32 = std::int32_t;
using i64 = std::int64_t;

/// The simulator cannot or will not go on. Reported with exit status 125.
struct Stop : std::runtime_error {
  using std::runtime_error::runtime_error;
};

inline std::string hex(u32 value, unsigned digits) { return llvm::utohexstr(value, /*LowerCase=*/false, digits); }

} // namespace segue::simulator
