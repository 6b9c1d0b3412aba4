// The -W options.
#include "frontend/Warnings.h"

namespace segue::frontend {
namespace {

enum Group : uint8_t { Default, All, Extra, Pedantic };

struct Row {
  std::string_view name;
  Group group;
};

constexpr std::array rows{
#define WARNING(name, option, group) Row{option, group},
#include "frontend/Warnings.def"
};

bool isNamedBy(const Row &row, llvm::StringRef option) {
  if (option == "unused")
    return row.group == All && row.name.starts_with("unused-");
  if (option == "implicit")
    return row.name.starts_with("implicit-");
  return option == llvm::StringRef(row.name);
}

} // namespace

bool Warnings::apply(std::string_view option) {
  llvm::StringRef name = option;
  const bool on = !name.consume_front("no-");
  if (name == "error") {
    allAreErrors_ = on;
    return true;
  }
  if (name == "all" || name == "extra" || name.empty()) {
    groups_[name == "all" ? All : Extra] = on;
    return true;
  }
  const bool aboutErrors = name.consume_front("error=");
  bool known = false;
  for (size_t i = 0; i < rows.size(); ++i) {
    if (!isNamedBy(rows[i], name))
      continue;
    known = true;
    if (aboutErrors)
      choices_[i].isError = on;
    if (on || !aboutErrors)
      choices_[i].enabled = on;
  }
  return known;
}

std::optional<Severity> Warnings::severity(Warning warning) const {
  const Choice &choice = choices_[size_t(warning)];
  if (silenced || !choice.enabled.value_or(groups_[rows[size_t(warning)].group]))
    return std::nullopt;
  return choice.isError.value_or(allAreErrors_) ? Severity::Error : Severity::Warning;
}

std::string_view Warnings::name(Warning warning) { return rows[size_t(warning)].name; }

} // namespace segue::frontend
