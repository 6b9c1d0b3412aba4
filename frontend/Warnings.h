// Which warnings are given, and which of them are errors.
#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "ir/Diagnostics.h"

namespace segue::frontend {

enum class Warning : uint8_t {
#define WARNING(name, option, group) name,
#include "frontend/Warnings.def"
  Count,
};

class Warnings {
public:
  /// Obeys what follows `-W` in an option: `all`, `extra`, `pedantic`, `unused`, `error`, `error=NAME`, `NAME`, or one
  /// of those after `no-`. False if it names no warning.
  bool apply(std::string_view option);
  /// Nothing if the warning is off.
  std::optional<Severity> severity(Warning warning) const;
  static std::string_view name(Warning warning);

  bool silenced = false; ///< `-w`

private:
  /// What was said of one warning by name, which outranks what was said of its group.
  struct Choice {
    std::optional<bool> enabled, isError;
  };

  std::array<Choice, size_t(Warning::Count)> choices_;
  std::array<bool, 4> groups_{true};
  bool allAreErrors_ = false;
};

} // namespace segue::frontend
