// Messages about the user's input, shared by every stage: where, what, with which numbers, and what to do.
#pragma once

#include <cstdint>
#include <format>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/raw_ostream.h>

template <> struct std::formatter<llvm::StringRef> : std::formatter<std::string_view> {};

namespace segue {

/// std::format without its cost in build time: the formatting code is compiled once.
std::string formatText(std::string_view text, std::format_args arguments);
template <class... Args> std::string format(std::format_string<const Args &...> text, const Args &...arguments) {
  return formatText(text.get(), std::make_format_args(arguments...));
}

/// A place in a text file. Lines and columns count from 1; 0 means unknown.
struct SourceLocation {
  static constexpr unsigned maxColumn = (1 << 12) - 1;

  uint32_t file : 20 = 0; ///< From Diagnostics::addFile.
  uint32_t column : 12 = 0;
  uint32_t line = 0;

  explicit operator bool() const { return file != 0; }
  bool operator==(const SourceLocation &) const = default;
};

enum class Severity : uint8_t { Note, Warning, Error };

class Diagnostics {
public:
  /// A message that has been given, to which notes can be added. Notes on a silenced message are silent too.
  class Report {
  public:
    explicit Report(Diagnostics *shownBy) : shownBy_(shownBy) {}

    template <class... Args>
    Report note(SourceLocation where, std::format_string<const Args &...> text, const Args &...arguments) const {
      if (shownBy_)
        shownBy_->report(Severity::Note, where, segue::format(text, arguments...));
      return *this;
    }
    template <class... Args> Report note(std::format_string<const Args &...> text, const Args &...arguments) const {
      return note({}, text, arguments...);
    }

  private:
    Diagnostics *shownBy_;
  };

  explicit Diagnostics(std::string tool, llvm::raw_ostream &out = llvm::errs()) : tool_(std::move(tool)), out_(out) {}

  /// Registers text for locations to refer to. `text` must outlive this object, which `keep` arranges. A line is
  /// shown with `lineBias` added to its number, as `#line` asks.
  unsigned addFile(std::string name, std::string_view text, int lineBias = 0);
  std::string_view keep(std::unique_ptr<llvm::MemoryBuffer> buffer);
  const std::string &fileName(SourceLocation where) const { return files_[where.file].name; }
  unsigned shownLine(SourceLocation where) const { return where.line + files_[where.file].lineBias; }

  template <class... Args>
  Report error(SourceLocation where, std::format_string<const Args &...> text, const Args &...arguments) {
    return report(Severity::Error, where, segue::format(text, arguments...));
  }
  template <class... Args> Report error(std::format_string<const Args &...> text, const Args &...arguments) {
    return error({}, text, arguments...);
  }
  template <class... Args>
  Report warning(SourceLocation where, std::format_string<const Args &...> text, const Args &...arguments) {
    return report(Severity::Warning, where, segue::format(text, arguments...));
  }
  Report report(Severity severity, SourceLocation where, std::string_view message);

  unsigned errorCount() const { return errorCount_; }
  bool failed() const { return errorCount_ != 0; }

private:
  struct File {
    std::string name;
    std::string_view text;
    int lineBias = 0;
  };

  void showLine(SourceLocation where);

  std::string tool_;
  llvm::raw_ostream &out_;
  std::vector<File> files_{1};
  /// By text, which many files may share. Found when one of its lines is first shown.
  llvm::DenseMap<const char *, std::vector<uint32_t>> lineStarts_;
  std::vector<std::unique_ptr<llvm::MemoryBuffer>> buffers_;
  unsigned errorCount_ = 0;
};

} // namespace segue
