#include "frontend/preprocess/Files.h"

#include <algorithm>

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

#include "ir/Paths.h"

namespace segue::frontend {

Files::Files(Context &context) : context_(context) {
  for (const std::string &path : llvm::concat<const std::string>(context.options.quoteFolders, context.options.folders))
    folders_.push_back({path});
  for (const std::string &path : context.options.systemFolders)
    folders_.push_back({path, true});
}

FoundFile Files::addMainFile(std::unique_ptr<llvm::MemoryBuffer> buffer) {
  SourceFile *file = fileAt(context_.mainFile);
  if (!file) // A pipe.
    file = &files_[{0, 0}];
  file->text.emplace(std::move(buffer), context_.language, context_.diags);
  file->isDependency = true;
  dependencies_.push_back({context_.mainFile});
  return {file, context_.mainFile};
}

SourceFile *Files::fileAt(const std::string &path) {
  auto [entry, isNew] = byPath_.try_emplace(path);
  if (llvm::sys::fs::file_status status; isNew && !llvm::sys::fs::status(path, status) && is_regular_file(status))
    entry->second = &files_[status.getUniqueID()];
  return entry->second;
}

std::optional<FoundFile> Files::findIn(const Folder &folder, std::string_view name, bool likeDos) {
  std::string path = likeDos ? findDosPath(folder.path, name) : joinPath(folder.path, name);
  SourceFile *file = fileAt(path);
  if (!file)
    return std::nullopt;
  return FoundFile{.file = file, .path = std::move(path), .isSystem = folder.isSystem};
}

std::optional<FoundFile> Files::find(const HeaderName &header, const FoundFile &includer, bool skipsSearched) {
  if (llvm::sys::path::is_absolute(header.name) || (header.isQuoted && !skipsSearched)) {
    // The program's own IO.H comes before the library's io.h, but a Time.h that asks for time.h does not mean itself.
    const Folder beside{llvm::sys::path::parent_path(includer.path).str(), includer.isSystem};
    for (const bool likeDos : {false, true})
      if (auto found = findIn(beside, header.name, likeDos); found && !(likeDos && found->file == includer.file))
        return found;
  }
  const size_t first =
      std::max(skipsSearched ? includer.nextFolder : 0, header.isQuoted ? 0 : context_.options.quoteFolders.size());
  for (const bool likeDos : {false, true}) {
    for (size_t i = first; i < folders_.size(); ++i) {
      if (auto found = findIn(folders_[i], header.name, likeDos)) {
        found->nextFolder = i + 1;
        return found;
      }
    }
  }
  return std::nullopt;
}

void Files::reportMissing(const HeaderName &header) {
  context_.stop(header.location, "cannot find '{}'; check its name, or give its folder with -I", header.name);
}

std::unique_ptr<llvm::MemoryBuffer> Files::read(const FoundFile &found, SourceLocation where) {
  auto buffer = llvm::MemoryBuffer::getFile(found.path);
  if (!buffer) {
    context_.stop(where, "cannot read '{}': {}", found.path, buffer.getError().message());
    return nullptr;
  }
  if (!std::exchange(found.file->isDependency, true))
    dependencies_.push_back({found.path, found.isSystem});
  return std::move(*buffer);
}

} // namespace segue::frontend
