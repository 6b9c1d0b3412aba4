// A target as the tools see it: one CPU and system with its options chosen, which hands out a facet for each stage.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "ir/Platform.h"

namespace segue::assembler {
class Assembler;
} // namespace segue::assembler

namespace segue::ir {
class MachineModel;
} // namespace segue::ir

namespace segue::codegen {
class Backend;
} // namespace segue::codegen

namespace segue::linker {
struct Target;
} // namespace segue::linker

namespace segue::targets {

struct TargetOptions {
  std::string name;                 ///< `--target=`
  std::vector<std::string> machine; ///< The `-m` options, in order. Only the plugin knows what they mean.
  std::optional<uint32_t> stackSize;
  bool stackCheck = false;
};

/// What files are called when no option names them.
struct FileNames {
  std::string_view assemblyExtension;
  std::string_view objectExtension;
  std::string_view program;
};

class Target {
public:
  Target() = default;
  Target(const Target &) = delete;
  Target &operator=(const Target &) = delete;
  virtual ~Target() = default;

  virtual FileNames fileNames() const = 0;
  virtual ir::Platform platform() const = 0;
  virtual std::unique_ptr<ir::MachineModel> makeMachineModel() const = 0;
  virtual std::unique_ptr<codegen::Backend> makeBackend() const = 0;
  virtual linker::Target linkTarget() const = 0;
  virtual std::unique_ptr<assembler::Assembler> makeAssembler() const = 0;
};

} // namespace segue::targets
