// The stream of lines that a parser sees: files, the files that they include, and expansions of macros and repeats,
// with the state of conditional assembly. It knows no syntax.
#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/Support/Allocator.h>

#include "targets/assembler/Assembler.h"
#include "targets/assembler/Mistake.h"

namespace segue::assembler {

struct Line {
  llvm::StringRef text;
  SourceLocation where;
};
using Lines = std::vector<Line>;

/// Input that is too much to go on with, such as endless recursion.
struct Overload : Mistake {
  using Mistake::Mistake;
};

class Source {
public:
  Source(const ParseOptions &options, Diagnostics &diagnostics) : options_(options), diagnostics_(diagnostics) {}

  /// Starts a pass. Files are read only once.
  void restart(const std::string &path);
  std::optional<Line> next();
  /// Ignores all further lines.
  void stop() { frames_.clear(); }
  /// Where the outermost macro that is being expanded was used, if one is.
  SourceLocation expandedAt() const;

  void include(llvm::StringRef name, SourceLocation from);
  /// The bytes of a file that is found as an included one is.
  llvm::StringRef readBinary(llvm::StringRef name, SourceLocation from);

  /// The lines up to the one that closes a block. `nesting` gives 1 for a line that opens a block, -1 for one that
  /// closes it, and 0 for others.
  Lines readBlock(llvm::StringRef closer, llvm::function_ref<int(llvm::StringRef)> nesting);
  /// Makes `count` copies of `body` the next lines, with each line rewritten for its copy.
  void expand(const Lines &body, int64_t count, SourceLocation where,
              llvm::function_ref<std::string(llvm::StringRef line, int64_t copy)> rewrite);
  /// Leaves the innermost expansion.
  void exitExpansion();

  // `condition` is evaluated only if it matters.
  void beginIf(SourceLocation where, llvm::function_ref<bool()> condition);
  void elseIf(llvm::function_ref<bool()> condition);
  void otherwise();
  void endIf();
  bool isSkipping() const { return !conditions_.empty() && !conditions_.back().isActive; }
  /// Throws if a conditional is still open.
  void finish() const;

private:
  struct File {
    llvm::StringRef bytes;
    Lines lines; ///< Found when it is first included.
  };
  struct Frame {
    const Lines *file = nullptr;
    Lines expansion;
    size_t next = 0;
    size_t conditions = 0; ///< How many were open at its start.
    SourceLocation usedAt;

    const Lines &lines() const { return file ? *file : expansion; }
  };
  struct Condition {
    SourceLocation where;
    bool isActive = false, isSettled = false, sawElse = false;
  };

  File &read(const std::string &path);
  const std::string &find(llvm::StringRef name, SourceLocation from);
  void enter(const std::string &path);
  void push(Frame frame);
  void charge(uint64_t lines);
  Condition &innermost();

  const ParseOptions &options_;
  Diagnostics &diagnostics_;
  llvm::StringMap<File> files_;
  llvm::StringMap<std::string> paths_; ///< By the including file's number and the name.
  llvm::BumpPtrAllocator text_;
  std::vector<Frame> frames_;
  std::vector<Condition> conditions_;
  uint64_t lineCount_ = 0;
};

} // namespace segue::assembler
