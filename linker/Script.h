// A linker script: which pieces make up which segments, in what order. docs/linker-scripts.md describes the YAML.
#pragma once

#include <optional>

#include <llvm/Support/GlobPattern.h>

#include "ir/Diagnostics.h"

namespace segue::linker {

/// Text from the script, and where it stands.
struct Word {
  std::string text;
  SourceLocation where;
};

/// Matches segment, class and group names, with `*`, `?` and `[]`. Letter case does not matter, as in DOS linkers.
class Pattern {
public:
  static std::optional<Pattern> parse(Word word);

  bool matches(llvm::StringRef name) const { return glob_.match(name.upper()); }
  bool matchesAll() const { return glob_.isTrivialMatchAll(); }
  bool isLiteral() const { return word_.text.find_first_of("*?[") == std::string::npos; }
  const Word &word() const { return word_; }

private:
  Word word_;
  std::shared_ptr<const std::string> upperCase_; ///< The glob points into this.
  llvm::GlobPattern glob_;
};

/// One entry of `segments`.
struct Rule {
  /// What a symbol tells about the rule's segments.
  enum class Fact : uint8_t { Start, End, Size, Paragraphs, Footprint, Stored };

  SourceLocation where;
  std::string name; ///< Empty if each input segment stays one of its own.

  std::vector<Pattern> inputs;
  std::optional<Pattern> className, group;
  bool takesEntry = false;

  std::optional<uint32_t> address, limit, shrinkTo, growTo;
  uint32_t alignment = 1;
  uint32_t size = 0;
  bool load = true;
  bool copy = false;
  bool keep = false;
  bool guard = false;
  bool optional = false;
  bool listsRelocations = false;
  std::vector<std::pair<Fact, Word>> symbols;
};

struct Script {
  struct Group {
    std::string name;
    std::vector<Pattern> members;
  };

  Word format, entry, relocator, stack;
  std::optional<uint32_t> origin;
  std::vector<Rule> rules;
  std::vector<Group> groups;
  std::vector<std::pair<Word, uint32_t>> constants;

  /// The rule that `stack` names, if any.
  Rule *stackRule();
};

/// `text` must live as long as `diags`.
std::optional<Script> parseScript(std::string name, std::string_view text, Diagnostics &diags);

} // namespace segue::linker
