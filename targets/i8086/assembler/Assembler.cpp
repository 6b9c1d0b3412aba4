// Joins the 8086's parser, printer and encoder to the shared layout and the OMF writer.
#include "targets/i8086/assembler/Assembler.h"

#include "linker/formats/Omf.h"
#include "targets/assembler/MakeObject.h"
#include "targets/i8086/assembler/Encoder.h"
#include "targets/i8086/assembler/masm/Masm.h"

namespace segue::i8086 {
namespace {

using assembler::Unit;

class Assembler final : public assembler::Assembler {
public:
  explicit Assembler(const Options &options) : options_(options) {}

  std::optional<Unit> parse(const std::string &path, const assembler::ParseOptions &options,
                            Diagnostics &diagnostics) const override {
    return masm::parse(path, options_, options, diagnostics);
  }
  void print(const Unit &unit, llvm::raw_ostream &out, const Diagnostics *lines) const override {
    masm::print(unit, cpuFor(unit), out, lines);
  }
  std::optional<linker::Object> assemble(const Unit &unit, Diagnostics &diagnostics) const override {
    return makeObject(unit, *makeEncoder(cpuFor(unit)), diagnostics);
  }
  std::expected<std::vector<uint8_t>, std::string> write(const linker::Object &object) const override {
    return linker::writeOmf(object);
  }

private:
  Cpu cpuFor(const Unit &unit) const { return std::max(options_.cpu, Cpu(unit.cpu)); }

  Options options_;
};

} // namespace

std::unique_ptr<assembler::Assembler> makeAssembler(const Options &options) {
  return std::make_unique<Assembler>(options);
}

} // namespace segue::i8086
