#include "frontend/lex/SourceText.h"

#include <algorithm>

#include <llvm/Support/ConvertUTF.h>

namespace segue::frontend {
namespace {

/// Undoes the ways of saving a file that would hide its lines: UTF-16, and CR alone between them.
std::string_view decode(std::unique_ptr<llvm::MemoryBuffer> buffer, Diagnostics &diags) {
  const llvm::ArrayRef bytes(buffer->getBufferStart(), buffer->getBufferSize());
  if (std::string utf8;
      llvm::hasUTF16ByteOrderMark(bytes) && bytes.size() % 2 == 0 && llvm::convertUTF16ToUTF8String(bytes, utf8))
    buffer = llvm::MemoryBuffer::getMemBufferCopy(utf8);
  if (const llvm::StringRef text = buffer->getBuffer(); !text.contains('\n') && text.contains('\r')) {
    std::string lines = text.str();
    std::ranges::replace(lines, '\r', '\n');
    buffer = llvm::MemoryBuffer::getMemBufferCopy(lines);
  }
  constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";
  const std::string_view text = diags.keep(std::move(buffer));
  return text.substr(text.starts_with(byteOrderMark) ? byteOrderMark.size() : 0);
}

std::string replaceTrigraphs(std::string_view text) {
  constexpr std::string_view thirds = "=(/)'<!>-";
  constexpr std::string_view meanings = "#[\\]^{|}~";
  std::string result;
  for (size_t i = 0; i < text.size(); ++i) {
    const bool mayBeOne = i + 2 < text.size() && text[i] == '?' && text[i + 1] == '?';
    const size_t which = mayBeOne ? thirds.find(text[i + 2]) : std::string_view::npos;
    if (which == std::string_view::npos) {
      result += text[i];
    } else {
      result += meanings[which];
      i += 2;
    }
  }
  return result;
}

} // namespace

SourceText::SourceText(std::unique_ptr<llvm::MemoryBuffer> buffer, const LanguageOptions &language, Diagnostics &diags)
    : written_(decode(std::move(buffer), diags)) {
  if (!language.gnu && !language.atLeast(Standard::C23) && written_.contains("??"))
    joined_ = replaceTrigraphs(written_);
  joinLines(joined());
}

// As in gcc, blanks may lie between the backslash and the end of its line, where nobody can see them.
void SourceText::joinLines(std::string_view text) {
  std::string result;
  size_t copied = 0;
  for (size_t slash = text.find('\\'); slash != std::string_view::npos; slash = text.find('\\', slash + 1)) {
    const size_t end = text.find_first_not_of(" \t\r", slash + 1);
    if (end == std::string_view::npos || text[end] != '\n')
      continue;
    result += text.substr(copied, slash - copied);
    splices_.push_back(result.size());
    copied = end + 1;
  }
  if (copied)
    joined_ = std::move(result += text.substr(copied));
}

} // namespace segue::frontend
