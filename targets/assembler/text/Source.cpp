// Files, expansions and conditionals. Limits turn runaway macros into errors.
#include "targets/assembler/text/Source.h"

#include <llvm/Support/Path.h>

#include "ir/Paths.h"

namespace segue::assembler {
namespace {

constexpr size_t depthLimit = 200;
constexpr uint64_t lineLimit = 4'000'000;
constexpr size_t textLimit = 256 << 20;

} // namespace

void Source::restart(const std::string &path) {
  frames_.clear();
  conditions_.clear();
  text_.Reset();
  lineCount_ = 0;
  enter(path);
}

Source::File &Source::read(const std::string &path) {
  if (const auto known = files_.find(path); known != files_.end())
    return known->second;
  auto buffer = llvm::MemoryBuffer::getFileOrSTDIN(path);
  if (!buffer)
    throw Overload(segue::format("cannot read '{}': {}", path, buffer.getError().message()));
  if (options_.includedFiles && !files_.empty())
    options_.includedFiles->push_back(path);
  return files_[path] = {diagnostics_.keep(std::move(*buffer))};
}

const std::string &Source::find(llvm::StringRef name, SourceLocation from) {
  std::string &path = paths_[segue::format("{} {}", unsigned(from.file), name)];
  if (!path.empty())
    return path;
  std::vector<std::string> folders{llvm::sys::path::parent_path(diagnostics_.fileName(from)).str()};
  folders.append_range(options_.includePaths);
  folders.emplace_back();
  for (const std::string &folder : folders)
    if (path = findDosPath(folder, name); !path.empty())
      return path;
  throw Overload(segue::format("cannot find '{}'", name), "put it beside this file, or name its folder with -I");
}

void Source::enter(const std::string &path) {
  File &file = read(path);
  if (file.lines.empty()) {
    llvm::StringRef text = file.bytes.split('\x1A').first.rtrim('\0');
    text.consume_front("\xEF\xBB\xBF");
    const unsigned number = diagnostics_.addFile(path, text);
    const char lineEnd = text.contains('\n') ? '\n' : '\r';
    for (uint32_t count = 1; !text.empty(); ++count) {
      const auto [line, rest] = text.split(lineEnd);
      const auto column = uint32_t(std::min<size_t>(line.size() - line.ltrim().size() + 1, SourceLocation::maxColumn));
      file.lines.push_back({line.rtrim('\r'), {.file = number, .column = column, .line = count}});
      text = rest;
    }
  } else {
    charge(file.lines.size());
  }
  push({.file = &file.lines});
}

void Source::push(Frame frame) {
  if (frames_.size() == depthLimit)
    throw Overload(segue::format("macros and included files nest more than {} deep", depthLimit),
                   "look for one that uses itself");
  frame.conditions = conditions_.size();
  frames_.push_back(std::move(frame));
}

void Source::charge(uint64_t lines) {
  lineCount_ += lines;
  if (lineCount_ > lineLimit || text_.getBytesAllocated() > textLimit)
    throw Overload(segue::format("macros and repeats make more than {} lines or {} MB", lineLimit, textLimit >> 20),
                   "lower the counts, or split the file");
}

std::optional<Line> Source::next() {
  for (; !frames_.empty(); frames_.pop_back())
    if (Frame &frame = frames_.back(); frame.next < frame.lines().size())
      return frame.lines()[frame.next++];
  return std::nullopt;
}

SourceLocation Source::expandedAt() const {
  const auto outermost = std::ranges::find(frames_, nullptr, &Frame::file);
  return outermost == frames_.end() ? SourceLocation() : outermost->usedAt;
}

void Source::include(llvm::StringRef name, SourceLocation from) { enter(find(name, from)); }

llvm::StringRef Source::readBinary(llvm::StringRef name, SourceLocation from) { return read(find(name, from)).bytes; }

Lines Source::readBlock(llvm::StringRef closer, llvm::function_ref<int(llvm::StringRef)> nesting) {
  Frame &frame = frames_.back();
  Lines body;
  for (int depth = 1; frame.next < frame.lines().size();) {
    const Line &line = frame.lines()[frame.next++];
    depth += nesting(line.text);
    if (!depth)
      return body;
    body.push_back(line);
  }
  throw Mistake("this block does not end", segue::format("close it with {}", closer));
}

void Source::expand(const Lines &body, int64_t count, SourceLocation where,
                    llvm::function_ref<std::string(llvm::StringRef, int64_t)> rewrite) {
  if (count < 0)
    throw Mistake(segue::format("cannot repeat {} times", count));
  charge(std::min<uint64_t>(count, lineLimit) * (body.size() + 1));
  Frame frame{.usedAt = where};
  for (int64_t copy = 0; copy < count; ++copy)
    for (const Line &line : body) {
      frame.expansion.push_back({llvm::StringRef(rewrite(line.text, copy)).copy(text_), line.where});
      charge(0);
    }
  push(std::move(frame));
}

void Source::exitExpansion() {
  if (frames_.back().file)
    throw Mistake("there is no macro to leave");
  conditions_.resize(std::min(conditions_.size(), frames_.back().conditions));
  frames_.pop_back();
}

Source::Condition &Source::innermost() {
  if (conditions_.empty())
    throw Mistake("no conditional is open here", "remove this line, or put an 'if' before it");
  return conditions_.back();
}

void Source::beginIf(SourceLocation where, llvm::function_ref<bool()> condition) {
  conditions_.push_back({.where = where, .isSettled = isSkipping()});
  elseIf(condition);
}

void Source::elseIf(llvm::function_ref<bool()> condition) {
  Condition &open = innermost();
  if (open.sawElse)
    throw Mistake("this conditional has had its 'else'");
  open.isActive = false;
  // If the condition throws, every branch is skipped.
  if (!std::exchange(open.isSettled, true))
    open.isSettled = open.isActive = condition();
}

void Source::otherwise() {
  elseIf([] { return true; });
  innermost().sawElse = true;
}

void Source::endIf() {
  innermost();
  conditions_.pop_back();
}

void Source::finish() const {
  if (!conditions_.empty())
    throw Mistake("this conditional does not end", "close it with 'endif'", conditions_.back().where);
}

} // namespace segue::assembler
