#include "utils/driver/Optimizer.h"

#include <llvm/ADT/StringExtras.h>

#include "ir/MachineModel.h"
#include "ir/Output.h"
#include "ir/interpreter/Interpreter.h"
#include "ir/passes/Pass.h"
#include "ir/text/Parser.h"
#include "ir/text/Printer.h"

namespace segue::driver {
namespace {

using llvm::StringRef;

constexpr std::string_view usage = "usage: segopt [options] [FILE]\n"
                                   "Reads IR from FILE or standard input, runs passes on it, and prints or runs it.";

struct Request {
  std::vector<std::string> inputs, passes;
  std::string output = "-";
  std::optional<ir::Level> level;
  bool legalize = false, isLegal = false, run = false;
  ir::InterpreterOptions interpreter;
};

const ir::Pass *findPass(StringRef name) {
  const auto found =
      llvm::find_if(ir::namedPasses(), [&](const ir::Pass &pass) { return StringRef(pass.name()) == name; });
  return found == ir::namedPasses().end() ? nullptr : &*found;
}

void addPasses(Tool &tool, StringRef list, Request &request) {
  for (const StringRef name : llvm::split(list, ',')) {
    if (!findPass(name) && name != "optimize" && name != "legalize")
      tool.diags().error("there is no pass '{}'", name).note("'--print-passes' lists them");
    request.passes.emplace_back(name);
  }
}

void printPasses(Tool &tool) {
  for (const ir::Pass &pass : ir::namedPasses())
    llvm::outs() << pass.name() << '\n';
  llvm::outs() << "optimize\nlegalize\n";
  tool.exit();
}

bool parseRequest(Tool &tool, Request &request) {
  const auto level = [&](ir::Level chosen) { return [&request, chosen](StringRef) { request.level = chosen; }; };
  const auto set = [](bool &flag) { return [&flag](StringRef) { flag = true; }; };
  const auto setLimit = [&](StringRef count) {
    if (count.getAsInteger(10, request.interpreter.instructionLimit))
      tool.diags().error("'--limit=' needs a number, not '{}'", count);
  };
  const auto options = std::to_array<Option>({
      {"--passes=LIST", "Run these passes, in order", [&](StringRef list) { addPasses(tool, list, request); }},
      {"--print-passes", "List the passes", [&](StringRef) { printPasses(tool); }},
      {"-O0", "The level for passes; with none named, run its pipeline. Also -O1, -O2, -Os", level(ir::Level::O0)},
      {"-O1", "", level(ir::Level::O1)},
      {"-O2", "", level(ir::Level::O2)},
      {"-Os", "", level(ir::Level::Os)},
      {"--legalize", "Then leave only what the back end selects", set(request.legalize)},
      {"--legal", "The input is legal already, and passes must keep it so", set(request.isLegal)},
      {"--run", "Interpret the result, and exit with its status", set(request.run)},
      {"--limit=N", "Stop the interpreter after N instructions", setLimit},
      {"-o FILE", "Write the result to FILE", [&](StringRef path) { request.output = path; }},
  });
  tool.takeTargetOptions();
  tool.parse(usage, options, [&](StringRef argument) {
    if (!tool.rejectsOption(argument))
      request.inputs.emplace_back(argument);
  });
  if (request.inputs.size() > 1)
    tool.diags().error("there are {} input files, but only one can be read", request.inputs.size());
  if (request.inputs.empty())
    request.inputs.emplace_back("-");
  if (request.level && request.passes.empty())
    request.passes.emplace_back("optimize");
  if (request.legalize)
    request.passes.emplace_back("legalize");
  return !tool.diags().failed() && !overwritesInput(request.output, request.inputs, tool.diags());
}

std::unique_ptr<ir::Module> readModule(const std::string &path, const ir::DataLayout &layout, Diagnostics &diags) {
  auto buffer = llvm::MemoryBuffer::getFileOrSTDIN(path);
  if (!buffer) {
    diags.error("cannot read '{}': {}", path, buffer.getError().message());
    return nullptr;
  }
  std::unique_ptr<ir::Module> module = ir::parse(path, diags.keep(std::move(*buffer)), layout, diags);
  if (module && module->layout() != layout) {
    diags.error("'{}' has the layout of another target", path).note("name its own with '--target='");
    return nullptr;
  }
  return module;
}

void runPasses(ir::Module &module, const ir::MachineModel &model, const Request &request) {
  ir::PassContext context{model, request.level.value_or(ir::Level::O2), request.isLegal};
  for (const std::string &name : request.passes) {
    if (const ir::Pass *pass = findPass(name)) {
      pass->run(module, context);
    } else {
      context.isLegal = name == "legalize";
      (context.isLegal ? ir::legalize : ir::optimize)(module, model, context.level);
    }
  }
}

int interpret(ir::Module &module, const ir::Platform &platform, ir::InterpreterOptions options, Diagnostics &diags) {
  options.symbolPrefix = platform.symbolPrefix;
  options.separateStack = platform.dataPointers != ir::AddressSpace::Near;
  const std::expected<int, std::string> status = ir::interpret(module, llvm::outs(), options);
  llvm::outs().flush();
  if (!status)
    diags.error("{}", status.error());
  return status.value_or(1);
}

} // namespace

int runOptimizer(Tool &tool) {
  Request request;
  if (!parseRequest(tool, request))
    return 1;
  removeOutput(request.output);
  const std::unique_ptr<targets::Target> target = tool.loadTarget();
  if (!target)
    return 1;
  const ir::Platform platform = target->platform();
  const std::unique_ptr<ir::Module> module = readModule(request.inputs.front(), platform.layout, tool.diags());
  if (!module)
    return 1;
  runPasses(*module, *target->makeMachineModel(), request);
  if (request.run)
    return interpret(*module, platform, request.interpreter, tool.diags());
  std::string text;
  llvm::raw_string_ostream out(text);
  ir::print(*module, out);
  return writeOutput(request.output, text, tool.diags()) ? 0 : 1;
}

} // namespace segue::driver
