#include "ir/Paths.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

namespace segue {
namespace {

/// Of several that differ only in case, the exact one or else the first in sorted order.
std::string findEntry(const std::string &folder, llvm::StringRef name) {
  if (std::string exact = joinPath(folder, name); llvm::sys::fs::exists(exact))
    return exact;
  std::string best;
  std::error_code error;
  for (llvm::sys::fs::directory_iterator entry(folder.empty() ? "." : folder, error), end; !error && entry != end;
       entry.increment(error)) {
    const llvm::StringRef candidate = llvm::sys::path::filename(entry->path());
    if (candidate.equals_insensitive(name) && (best.empty() || candidate < best))
      best = candidate;
  }
  return best.empty() ? best : joinPath(folder, best);
}

} // namespace

std::string joinPath(std::string_view folder, std::string_view name) {
  llvm::SmallString<128> path(llvm::sys::path::is_absolute(name) ? "" : folder);
  llvm::sys::path::append(path, name);
  return std::string(path);
}

std::string findDosPath(std::string_view folder, std::string_view name) {
  llvm::SmallVector<llvm::StringRef> steps;
  llvm::SplitString(name, steps, "/\\");
  std::string path(name.starts_with('/') ? "/" : folder);
  for (const llvm::StringRef step : steps)
    if (path = findEntry(path, step); path.empty())
      break;
  return path;
}

} // namespace segue
