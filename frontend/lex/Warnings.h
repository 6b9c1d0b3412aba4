// Which warnings are on and which are errors, as the -W options say.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>

#include <llvm/ADT/DenseSet.h>

#include "ir/Diagnostics.h"

namespace segue::frontend {

enum class Warning : uint8_t {
#define WARNING(name, option, group) name,
#include "frontend/lex/Warnings.def"
  Count,
};

/// What turns a warning on, short of its own name.
enum class WarningGroup : uint8_t { Default, All, Extra, Pedantic, Never };

class WarningOptions {
public:
  /// Takes what follows `-W`: `all`, `error`, `no-multichar`, `error=undef`... False if the name is unknown.
  bool apply(std::string_view option);
  void silenceAll() { silent_ = true; }
  /// Nothing if the warning is off.
  std::optional<Severity> severity(Warning warning) const;

private:
  struct Choice {
    std::optional<bool> enabled;
    std::optional<bool> isError;
  };

  std::array<Choice, std::to_underlying(Warning::Count)> choices_;
  std::array<bool, std::to_underlying(WarningGroup::Never) + 1> groups_{true};
  bool allAreErrors_ = false;
  bool silent_ = false;
};

class Warnings {
public:
  Warnings(const WarningOptions &options, Diagnostics &diags) : options_(options), diags_(diags) {}

  bool enabled(Warning warning) const { return options_.severity(warning).has_value(); }
  Diagnostics &diags() const { return diags_; }
  /// No warning but `#warning` is given in such a file.
  void addSystemFile(unsigned file) { systemFiles_.insert(file); }
  bool inSystemFile(SourceLocation where) const { return systemFiles_.contains(where.file); }

  template <class... Args>
  Diagnostics::Report warn(Warning warning, SourceLocation where, std::format_string<const Args &...> text,
                           const Args &...arguments) {
    return enabled(warning) ? report(warning, where, segue::format(text, arguments...)) : Diagnostics::Report(nullptr);
  }

private:
  Diagnostics::Report report(Warning warning, SourceLocation where, std::string_view message);

  WarningOptions options_;
  Diagnostics &diags_;
  llvm::DenseSet<unsigned> systemFiles_;
};

} // namespace segue::frontend
