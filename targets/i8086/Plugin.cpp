// The 8086 plugin's entry point, and the target that ties its parts together.
#include "targets/api/Plugin.h"

#include "targets/i8086/Model.h"
#include "targets/i8086/Options.h"
#include "targets/i8086/assembler/Assembler.h"
#include "targets/i8086/codegen/Backend.h"
#include "targets/i8086/linker/LinkTarget.h"

namespace segue::i8086 {
namespace {

class Target final : public targets::Target {
public:
  explicit Target(const Options &options) : options_(options) {}

  targets::FileNames fileNames() const override {
    return {".asm", ".obj", !options_.dos ? "a.bin" : options_.model == MemoryModel::Tiny ? "a.com" : "a.exe"};
  }
  ir::Platform platform() const override { return options_.platform(); }
  std::unique_ptr<ir::MachineModel> makeMachineModel() const override {
    return std::make_unique<Model>(platform(), options_.has186());
  }
  std::unique_ptr<codegen::Backend> makeBackend() const override { return i8086::makeBackend(options_); }
  linker::Target linkTarget() const override {
    linker::Target target = i8086::linkTarget(options_.modelName(), options_.dos);
    if (options_.fpu != Fpu::Soft) // Its helpers come first, and so take the place of the library's.
      target.defaultLibraries.insert(target.defaultLibraries.begin(), "8087.obj");
    return target;
  }
  std::unique_ptr<assembler::Assembler> makeAssembler() const override { return i8086::makeAssembler(options_); }

private:
  Options options_;
};

std::unique_ptr<targets::Target> makeTarget(const targets::TargetOptions &given, Diagnostics &diags) {
  const std::optional<Options> options = parseOptions(given, diags);
  return options ? std::make_unique<Target>(*options) : nullptr;
}

constexpr std::string_view names[]{"i8086-dos", "i8086-none"};

constexpr std::string_view help =
    R"(  -mcmodel=MODEL          tiny, small (the default), medium, compact, large or huge; also -mt, -ms...
  -march=CPU              8086 (the default), 80186 or 80286
  -mfpu=UNIT              soft (the default), or 8087 or auto to use an 8087 if there is one
  -mfar-data=N            In compact and large, put objects of N bytes or more outside DGROUP
)";

} // namespace
} // namespace segue::i8086

const segue::targets::Plugin seguePlugin{SEGUE_BUILD_ID, segue::i8086::names, segue::i8086::help,
                                         segue::i8086::makeTarget};
