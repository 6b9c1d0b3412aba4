#include "frontend/lex/Warnings.h"

namespace segue::frontend {
namespace {

struct Row {
  std::string_view name;
  WarningGroup group;
};

constexpr std::array rows{
#define WARNING(name, option, group) Row{option, WarningGroup::group},
#include "frontend/lex/Warnings.def"
};

/// A warning answers to its own name, and some to that of their family.
bool answersTo(const Row &row, std::string_view name) {
  if (name == "unused")
    return row.group == WarningGroup::All && row.name.starts_with("unused-");
  if (name == "implicit")
    return row.name.starts_with("implicit-");
  return name == row.name;
}

} // namespace

bool WarningOptions::apply(std::string_view option) {
  llvm::StringRef name = option;
  const bool on = !name.consume_front("no-");
  if (name == "error") {
    allAreErrors_ = on;
    return true;
  }
  if (name == "all" || name == "extra" || name == "pedantic" || name.empty()) {
    using enum WarningGroup;
    groups_[std::to_underlying(name == "all" ? All : name == "pedantic" ? Pedantic : Extra)] = on;
    return true;
  }
  const bool aboutErrors = name.consume_front("error=");
  name = name.split('=').first; // A level, as in -Wformat=2.
  bool known = false;
  for (size_t i = 0; i < rows.size(); ++i) {
    if (!answersTo(rows[i], name))
      continue;
    known = true;
    if (aboutErrors)
      choices_[i].isError = on;
    if (on || !aboutErrors)
      choices_[i].enabled = on;
  }
  return known;
}

std::optional<Severity> WarningOptions::severity(Warning warning) const {
  const Choice &choice = choices_[std::to_underlying(warning)];
  if (silent_ || !choice.enabled.value_or(groups_[std::to_underlying(rows[std::to_underlying(warning)].group)]))
    return std::nullopt;
  return choice.isError.value_or(allAreErrors_) ? Severity::Error : Severity::Warning;
}

Diagnostics::Report Warnings::report(Warning warning, SourceLocation where, std::string_view message) {
  if (inSystemFile(where) && warning != Warning::Cpp)
    return Diagnostics::Report(nullptr);
  const Severity severity = *options_.severity(warning);
  return diags_.report(severity, where,
                       segue::format("{} [-W{}{}]", message, severity == Severity::Error ? "error=" : "",
                                     rows[std::to_underlying(warning)].name));
}

} // namespace segue::frontend
