// What a plugin implements to read, print and encode its CPU's assembly language.
#pragma once

#include <expected>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "targets/assembler/Unit.h"

namespace segue::linker {
struct Object;
} // namespace segue::linker

namespace segue::assembler {

struct ParseOptions {
  std::vector<std::string> includePaths; ///< Searched after the folder of the including file.
  std::vector<std::pair<std::string, std::string>> defines;
  /// If not null, gets the name of every included file.
  std::vector<std::string> *includedFiles = nullptr;
};

/// Made for one choice of CPU and memory model. Whatever returns nothing has reported why.
class Assembler {
public:
  Assembler() = default;
  Assembler(const Assembler &) = delete;
  Assembler &operator=(const Assembler &) = delete;
  virtual ~Assembler() = default;

  /// Reads the file at `path`, or standard input for "-".
  virtual std::optional<Unit> parse(const std::string &path, const ParseOptions &options,
                                    Diagnostics &diagnostics) const = 0;
  /// Writes text that `parse` turns back into the same program. Given `lines`, comments name the source lines.
  virtual void print(const Unit &unit, llvm::raw_ostream &out, const Diagnostics *lines = nullptr) const = 0;
  virtual std::optional<linker::Object> assemble(const Unit &unit, Diagnostics &diagnostics) const = 0;
  /// Reads bare machine code back. Gives nothing, and reports nothing, if the target has no disassembler.
  virtual std::optional<Unit> disassemble(std::span<const uint8_t> /*code*/) const { return std::nullopt; }
  /// The bytes of the target's kind of object file, or why the format cannot hold `object`.
  virtual std::expected<std::vector<uint8_t>, std::string> write(const linker::Object &object) const = 0;
};

} // namespace segue::assembler
