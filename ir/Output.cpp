#include "ir/Output.h"

#include <llvm/Support/FileSystem.h>

namespace segue {
namespace {

bool isFile(const std::string &path) { return path != "-" && llvm::sys::fs::is_regular_file(path); }

} // namespace

bool overwritesInput(const std::string &output, std::span<const std::string> inputs, Diagnostics &diags) {
  if (!isFile(output))
    return false;
  for (const std::string &input : inputs) {
    if (llvm::sys::fs::equivalent(output, input)) {
      diags.error("the output '{}' would overwrite the input '{}'; choose another name for it", output, input);
      return true;
    }
  }
  return false;
}

void removeOutput(const std::string &path) {
  if (isFile(path) && !llvm::sys::fs::is_symlink_file(path))
    std::ignore = llvm::sys::fs::remove(path);
}

bool writeOutput(const std::string &path, llvm::StringRef contents, Diagnostics &diags) {
  removeOutput(path); // A new file is quicker than one cut short, and leaves other links to the old one alone.
  std::error_code error;
  llvm::raw_fd_ostream out(path, error);
  if (!error) {
    out << contents;
    out.flush();
    error = out.error();
    out.clear_error();
  }
  if (error) {
    diags.error("cannot write '{}': {}", path, error.message());
    removeOutput(path);
  }
  return !error;
}

} // namespace segue
