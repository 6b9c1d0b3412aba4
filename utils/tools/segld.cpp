#include "ir/Output.h"
#include "linker/Linker.h"
#include "utils/driver/Tool.h"

namespace {

using namespace segue;

int runLinker(driver::Tool &tool) {
  bool printScript = false;
  const driver::Option options[]{
      {"--print-script", "Show the target's built-in script", [&](llvm::StringRef) { printScript = true; }}};
  std::vector<std::string> arguments;
  linker::Job job{.resourceFolder = tool.resourceFolder()};
  tool.takeTargetOptions();
  std::string usage =
      "[OPTION...] OBJECT|LIBRARY...\n\nLinking:\n" + llvm::StringRef(linker::argumentHelp()).rtrim().str();
  if (!tool.parse(usage, options, [&](llvm::StringRef word) { arguments.emplace_back(word); }) ||
      !linker::parseArguments(arguments, job, tool.diags()))
    return 1;

  // Unless an option chooses a variant of the target, the objects do.
  targets::TargetOptions &targetOptions = tool.targetOptions();
  if (std::string abi = linker::abiOfInputs(job); !abi.empty() && targetOptions.machine.empty())
    targetOptions.machine.push_back(abi);
  std::unique_ptr<targets::Target> target = tool.loadTarget();
  if (!target)
    return 1;
  if (printScript) {
    llvm::outs() << target->linkTarget().script;
    return 0;
  }
  if (job.inputs.empty()) {
    tool.diags().error("no input files; 'segld --help' lists the options");
    return 1;
  }
  if (job.output.empty())
    job.output = target->fileNames().program;
  if (overwritesInput(job.output, tool.responseFiles(), tool.diags()) ||
      overwritesInput(job.map, tool.responseFiles(), tool.diags()))
    return 1;
  if (targetOptions.stackSize)
    job.stackSize = targetOptions.stackSize;
  return linker::link(std::move(job), target->linkTarget(), tool.diags()) ? 0 : 1;
}

} // namespace

int main(int argc, char **argv) { driver::Tool::run("segld", argc, argv, runLinker); }
