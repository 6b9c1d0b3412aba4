// Translation phases 1 to 4 (C23 5.1.1.2): from a source file to the tokens that the parser reads.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "frontend/lex/LanguageOptions.h"
#include "frontend/lex/Token.h"
#include "ir/Platform.h"

namespace segue::frontend {

struct PreprocessorOptions {
  /// `-D name=value`, or `-U name`.
  struct MacroEdit {
    std::string text;
    bool defines = true;
  };

  std::vector<MacroEdit> macros;
  std::vector<std::string> quoteFolders;  ///< `-iquote`
  std::vector<std::string> folders;       ///< `-I`
  std::vector<std::string> systemFolders; ///< `-isystem`, the target's own, and `-idirafter`.
  std::vector<std::string> forcedIncludes;
  bool preprocessed = false; ///< A `.i` file, whose macros have been expanded already.
};

struct Dependency {
  std::string path;
  bool isSystem = false;
};

class Preprocessor {
public:
  /// Answers `__has_attribute`, `__has_c_attribute` or `__has_builtin`, named by `query`, about `name`.
  using FeatureTest = std::function<long(std::string_view query, std::string_view name)>;

  /// Keeps references to all its arguments but `source`, which it hands to `diags` to keep.
  Preprocessor(std::unique_ptr<llvm::MemoryBuffer> source, const PreprocessorOptions &options,
               const LanguageOptions &language, const ir::Platform &platform, Diagnostics &diags);
  ~Preprocessor();

  /// The next token, with directives obeyed and macros expanded. After a fault that leaves the rest of the text
  /// without meaning, such as a missing header, there is only End and `stopped` is true.
  Token next();
  bool stopped() const;

  IdentifierTable &identifiers();
  Warnings &warnings();
  const LanguageOptions &language() const;
  const ir::Platform &platform() const;
  Diagnostics &diags() const;
  const std::string &mainFile() const;
  bool inSystemHeader(SourceLocation where) const;
  void setFeatureTest(FeatureTest test);

  /// The files read so far, the main one first.
  std::span<const Dependency> dependencies() const;
  /// Writes all that is left as text, for `-E`.
  void print(llvm::raw_ostream &out, bool lineMarkers);
  /// Reads all that is left and writes the macros then defined, for `-dM`.
  void printMacros(llvm::raw_ostream &out);

private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

} // namespace segue::frontend
