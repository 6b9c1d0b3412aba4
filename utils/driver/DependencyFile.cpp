#include "utils/driver/DependencyFile.h"

#include <llvm/ADT/StringExtras.h>

namespace segue::driver {

std::string quoteForMake(std::string_view path) {
  std::string quoted;
  size_t backslashes = 0;
  for (const char c : path) {
    if (std::string_view(" \t#:").contains(c))
      quoted.append(backslashes + 1, '\\'); // Backslashes are special only before one of these.
    else if (c == '$')
      quoted += '$';
    backslashes = c == '\\' ? backslashes + 1 : 0;
    quoted += c == '\n' ? '?' : c; // make has no way to write a new line, but a wildcard matches one.
  }
  return quoted;
}

std::string makeRule(const DependencyOptions &options, std::string_view output,
                     std::span<const frontend::Dependency> files) {
  std::string rule = (options.targets.empty() ? quoteForMake(output) : llvm::join(options.targets, " ")) + ':';
  std::string phonyRules;
  for (const frontend::Dependency &file : files) {
    if ((file.isSystem && !options.includesSystem) || file.path == "<stdin>")
      continue;
    const bool isSource = &file == files.data();
    rule += (isSource ? " " : " \\\n ") + quoteForMake(file.path);
    if (options.phonyHeaders && !isSource)
      phonyRules += quoteForMake(file.path) + ":\n";
  }
  return rule + '\n' + phonyRules;
}

} // namespace segue::driver
