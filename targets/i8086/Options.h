// The choices that shape 8086 code: the memory model and the processor.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>

#include "ir/Diagnostics.h"
#include "targets/api/Target.h"

namespace segue::i8086 {

enum class MemoryModel : uint8_t { Tiny, Small, Medium, Compact, Large, Huge };
enum class Cpu : uint8_t { I8086, I80186, I80286 };
enum class Fpu : uint8_t { Soft, I8087, Auto };

// As options spell them, in the order of the enumerators.
inline constexpr std::array<std::string_view, 6> modelNames{"tiny", "small", "medium", "compact", "large", "huge"};
inline constexpr std::array<std::string_view, 3> cpuNames{"8086", "80186", "80286"};
inline constexpr std::array<std::string_view, 3> fpuNames{"soft", "8087", "auto"};

struct Options {
  MemoryModel model = MemoryModel::Small;
  Cpu cpu = Cpu::I8086;
  Fpu fpu = Fpu::Soft;
  bool dos = true;               ///< False for `i8086-none`.
  bool stackCheck = false;       ///< `-fstack-check`
  unsigned stackSize = 0;        ///< `-mstack-size`; zero leaves it to the script.
  unsigned farDataThreshold = 0; ///< `-mfar-data`; zero for none.

  std::string_view modelName() const { return modelNames[std::to_underlying(model)]; }
  bool has186() const { return cpu >= Cpu::I80186; }
  /// Whether an unqualified function is far.
  bool farCode() const { return model == MemoryModel::Medium || model >= MemoryModel::Large; }
  /// Whether an unqualified data pointer is far.
  bool farData() const { return model >= MemoryModel::Compact; }
  /// Whether unqualified static data lies outside DGROUP.
  bool farStatics() const { return model == MemoryModel::Huge; }
  /// Whether SS is DS, except under a handler.
  bool stackInDataSegment() const { return !farData(); }

  ir::Platform platform() const;
};

/// Nothing if it has reported a mistake.
std::optional<Options> parseOptions(const targets::TargetOptions &given, Diagnostics &diags);

} // namespace segue::i8086
