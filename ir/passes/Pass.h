// What a pass is. Each is a plain function that returns whether it changed anything.
#pragma once

#include <span>
#include <string_view>

#include "ir/Module.h"
#include "ir/passes/Pipeline.h"

namespace segue::ir {

struct PassContext {
  const MachineModel &model;
  Level level = Level::O2;
  /// The IR has been legalized, and must stay legal.
  bool isLegal = false;

  bool forSize() const { return level == Level::Os; }
};

/// A row in a table of passes.
class Pass {
public:
  using OnFunction = bool(Function &, const PassContext &);
  using OnModule = bool(Module &, const PassContext &);

  constexpr Pass(std::string_view name, OnFunction *run) : name_(name), onFunction_(run) {}
  constexpr Pass(std::string_view name, OnModule *run) : name_(name), onModule_(run) {}

  std::string_view name() const { return name_; }
  /// A function pass runs on each function that has a body. With assertions on, the result is verified.
  bool run(Module &module, const PassContext &context) const;

private:
  std::string_view name_;
  OnFunction *onFunction_ = nullptr;
  OnModule *onModule_ = nullptr;
};

std::span<const Pass> namedPasses();

} // namespace segue::ir
