// Translation phases 1 and 2 (C23 5.1.1.2), done once per file so that the lexer need not think of them.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "frontend/lex/LanguageOptions.h"

namespace segue::frontend {

class SourceText {
public:
  /// `buffer` ends with a zero byte, and goes to `diags` to keep.
  SourceText(std::unique_ptr<llvm::MemoryBuffer> buffer, const LanguageOptions &language, Diagnostics &diags);

  /// The text as an editor shows it.
  std::string_view written() const { return written_; }
  /// The text with trigraphs replaced and continued lines joined. A zero byte follows it.
  std::string_view joined() const { return joined_ ? *joined_ : written_; }
  /// The offsets in the joined text at which a continued line starts.
  const std::vector<size_t> &splices() const { return splices_; }

private:
  void joinLines(std::string_view text);

  std::string_view written_;
  std::optional<std::string> joined_;
  std::vector<size_t> splices_;
};

} // namespace segue::frontend
