#include "ir/Diagnostics.h"

#include <array>
#include <utility>

namespace segue {

std::string formatText(std::string_view text, std::format_args arguments) { return std::vformat(text, arguments); }

unsigned Diagnostics::addFile(std::string name, std::string_view text, int lineBias) {
  files_.push_back({std::move(name), text, lineBias});
  return files_.size() - 1;
}

std::string_view Diagnostics::keep(std::unique_ptr<llvm::MemoryBuffer> buffer) {
  return buffers_.emplace_back(std::move(buffer))->getBuffer();
}

Diagnostics::Report Diagnostics::report(Severity severity, SourceLocation where, std::string_view message) {
  static constexpr std::array labels{"note", "warning", "error"};
  errorCount_ += severity == Severity::Error;
  out_ << (where ? fileName(where) : tool_);
  if (where.line)
    out_ << ':' << shownLine(where);
  if (where.column)
    out_ << ':' << where.column;
  out_ << ": " << labels[std::to_underlying(severity)] << ": " << message << '\n';
  if (where.line)
    showLine(where);
  return Report(this);
}

void Diagnostics::showLine(SourceLocation where) {
  const File &file = files_[where.file];
  std::vector<uint32_t> &lineStarts = lineStarts_[file.text.data()];
  if (lineStarts.empty())
    for (size_t start = 0; start < file.text.size();
         start = std::min(file.text.find('\n', start), file.text.size()) + 1)
      lineStarts.push_back(start);
  if (where.line > lineStarts.size())
    return;
  std::string_view line = file.text.substr(lineStarts[where.line - 1]);
  line = line.substr(0, line.find_first_of("\r\n"));
  if (line.size() >= SourceLocation::maxColumn)
    return;
  out_ << line << '\n';
  if (!where.column)
    return;
  std::string margin;
  for (char c : line.substr(0, where.column - 1))
    margin += c == '\t' ? '\t' : ' ';
  out_ << margin << "^\n";
}

} // namespace segue
