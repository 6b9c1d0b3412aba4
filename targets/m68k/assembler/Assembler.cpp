// Joins the 68000's parser, printer and encoder to the shared layout and the ELF writer.
#include "targets/m68k/assembler/Assembler.h"

#include "targets/assembler/ElfWriter.h"
#include "targets/assembler/MakeObject.h"
#include "targets/m68k/assembler/Coding.h"
#include "targets/m68k/assembler/motorola/Motorola.h"
#include "targets/m68k/linker/LinkTarget.h"

namespace segue::m68k {
namespace {

using assembler::Unit;

class Assembler final : public assembler::Assembler {
public:
  explicit Assembler(const Options &options) : options_(options) {}

  std::optional<Unit> parse(const std::string &path, const assembler::ParseOptions &given,
                            Diagnostics &diagnostics) const override {
    assembler::ParseOptions options = given;
    if (options_.shortInt)
      options.defines.emplace_back("__MSHORT__", "1");
    return motorola::parse(path, options, diagnostics);
  }
  void print(const Unit &unit, llvm::raw_ostream &out, const Diagnostics *lines) const override {
    motorola::print(unit, out, lines);
  }
  std::optional<linker::Object> assemble(const Unit &unit, Diagnostics &diagnostics) const override {
    return makeObject(unit, *makeEncoder(), diagnostics);
  }
  std::optional<Unit> disassemble(std::span<const uint8_t> code) const override { return m68k::disassemble(code); }
  std::expected<std::vector<uint8_t>, std::string> write(const linker::Object &object) const override {
    return assembler::writeElf(object, linkTarget(options_.shortInt, options_.tos));
  }

private:
  Options options_;
};

} // namespace

std::unique_ptr<assembler::Assembler> makeAssembler(const Options &options) {
  return std::make_unique<Assembler>(options);
}

} // namespace segue::m68k
