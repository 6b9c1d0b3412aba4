// Finds and reads the files that a program names, once each.
//
// Programs written on DOS or TOS name their files in any letter case and with backslashes, so a name that matches
// nothing exactly is tried that way too.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include <llvm/Support/FileSystem/UniqueID.h>

#include "frontend/lex/SourceText.h"
#include "frontend/preprocess/Context.h"

namespace segue::frontend {

struct HeaderName {
  std::string name;
  bool isQuoted = false;
  SourceLocation location;
};

/// What is known of a file, whatever path leads to it.
struct SourceFile {
  std::optional<SourceText> text;
  Identifier *guard = nullptr; ///< While this macro is defined, the file comes to nothing.
  bool includeOnce = false;
  bool isDependency = false;
};

struct FoundFile {
  SourceFile *file = nullptr;
  std::string path;
  size_t nextFolder = 0; ///< Where `#include_next` goes on looking.
  bool isSystem = false;
};

class Files {
public:
  explicit Files(Context &context);

  FoundFile addMainFile(std::unique_ptr<llvm::MemoryBuffer> buffer);
  std::optional<FoundFile> find(const HeaderName &header, const FoundFile &includer, bool skipsSearched = false);
  /// Reports that `find` failed.
  void reportMissing(const HeaderName &header);
  /// Reports a failure, and then returns null.
  std::unique_ptr<llvm::MemoryBuffer> read(const FoundFile &found, SourceLocation where);

  std::span<const Dependency> dependencies() const { return dependencies_; }

private:
  struct Folder {
    std::string path;
    bool isSystem = false;
  };

  std::optional<FoundFile> findIn(const Folder &folder, std::string_view name, bool likeDos);
  SourceFile *fileAt(const std::string &path);

  Context &context_;
  std::vector<Folder> folders_;
  llvm::StringMap<SourceFile *> byPath_;
  std::map<llvm::sys::fs::UniqueID, SourceFile> files_;
  std::vector<Dependency> dependencies_;
};

} // namespace segue::frontend
