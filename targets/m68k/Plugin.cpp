// The 68000 plugin's entry point, and the target that ties its parts together.
#include "targets/api/Plugin.h"

#include "targets/m68k/Model.h"
#include "targets/m68k/Options.h"
#include "targets/m68k/assembler/Assembler.h"
#include "targets/m68k/codegen/Backend.h"
#include "targets/m68k/linker/LinkTarget.h"

namespace segue::m68k {
namespace {

class Target final : public targets::Target {
public:
  explicit Target(const Options &options) : options_(options) {}

  targets::FileNames fileNames() const override { return {".s", ".o", options_.tos ? "a.tos" : "a.bin"}; }
  ir::Platform platform() const override { return options_.platform(); }
  std::unique_ptr<ir::MachineModel> makeMachineModel() const override { return std::make_unique<Model>(platform()); }
  linker::Target linkTarget() const override { return m68k::linkTarget(options_.shortInt, options_.tos); }
  std::unique_ptr<assembler::Assembler> makeAssembler() const override { return m68k::makeAssembler(options_); }
  std::unique_ptr<codegen::Backend> makeBackend() const override { return m68k::makeBackend(options_); }

private:
  Options options_;
};

std::unique_ptr<targets::Target> makeTarget(const targets::TargetOptions &given, Diagnostics &diags) {
  const std::optional<Options> options = parseOptions(given, diags);
  return options ? std::make_unique<Target>(*options) : nullptr;
}

constexpr std::string_view names[]{"m68k-tos", "m68k-none"};

constexpr std::string_view help = R"(  -mshort                 Give int 16 bits rather than 32
)";

} // namespace
} // namespace segue::m68k

const segue::targets::Plugin seguePlugin{SEGUE_BUILD_ID, segue::m68k::names, segue::m68k::help,
                                         segue::m68k::makeTarget};
