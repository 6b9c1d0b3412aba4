// The assembler's command line.
#include "utils/driver/Assemble.h"

#include <llvm/Support/Path.h>

#include "ir/Output.h"
#include "linker/Object.h"
#include "targets/assembler/Assembler.h"

namespace segue::driver {
namespace {

struct Request {
  std::vector<std::string> inputs;
  std::string output;
  assembler::ParseOptions options;
  bool prints = false, disassembles = false;
};

bool parseArguments(Tool &tool, Request &request) {
  const std::array<Option, 6> table{{
      {"-o FILE", "Write the object to FILE", [&](llvm::StringRef path) { request.output = path; }},
      {"-D NAME[=VALUE]", "Define NAME as VALUE, or as 1",
       [&](llvm::StringRef text) {
         request.options.defines.emplace_back(text.split('=').first, text.contains('=') ? text.split('=').second : "1");
       }},
      {"-I FOLDER", "Look for included files in FOLDER, after the source's own",
       [&](llvm::StringRef folder) { request.options.includePaths.push_back(folder.str()); }},
      {"-S", "Write assembly again, with its macros expanded", [&](llvm::StringRef) { request.prints = true; }},
      {"--disassemble", "Read a file of bare machine code, and write assembly",
       [&](llvm::StringRef) { request.prints = request.disassembles = true; }},
      {"-c", "", [](llvm::StringRef) {}},
  }};
  tool.takeTargetOptions();
  const bool isValid = tool.parse("[option]... file", table, [&](llvm::StringRef argument) {
    if (!tool.rejectsOption(argument))
      request.inputs.push_back(argument.str());
  });
  if (isValid && request.inputs.size() != 1)
    tool.diags().error("{} source files were named", request.inputs.size()).note("name one; segcc takes several");
  return !tool.diags().failed();
}

std::optional<assembler::Unit> disassemble(const std::string &path, const assembler::Assembler &assembler,
                                           Diagnostics &diags) {
  const auto file = llvm::MemoryBuffer::getFileOrSTDIN(path);
  if (!file) {
    diags.error("cannot read '{}': {}", path, file.getError().message());
    return std::nullopt;
  }
  std::optional<assembler::Unit> unit = assembler.disassemble(llvm::arrayRefFromStringRef((*file)->getBuffer()));
  if (!unit)
    diags.error("this target has no disassembler");
  return unit;
}

void writeResult(const Request &request, const assembler::Assembler &assembler, const assembler::Unit &unit,
                 Diagnostics &diags) {
  const std::optional<linker::Object> object = assembler.assemble(unit, diags);
  if (!object)
    return;
  if (request.prints) {
    std::string text;
    llvm::raw_string_ostream out(text);
    assembler.print(unit, out);
    writeOutput(request.output, text, diags);
  } else if (const auto bytes = assembler.write(*object)) {
    writeOutput(request.output, llvm::toStringRef(*bytes), diags);
  } else {
    diags.error("cannot write '{}': {}", request.output, bytes.error());
  }
}

} // namespace

int runAssembler(Tool &tool) {
  Request request;
  const std::unique_ptr<targets::Target> target = parseArguments(tool, request) ? tool.loadTarget() : nullptr;
  if (!target)
    return 1;
  const std::string source = request.inputs.front();
  if (request.output.empty())
    request.output = request.prints
                         ? "-"
                         : segue::format("{}{}", llvm::sys::path::stem(source), target->fileNames().objectExtension);

  const std::unique_ptr<assembler::Assembler> assembler = target->makeAssembler();
  request.options.includedFiles = &request.inputs;
  const std::optional<assembler::Unit> unit = request.disassembles
                                                  ? disassemble(source, *assembler, tool.diags())
                                                  : assembler->parse(source, request.options, tool.diags());
  if (overwritesInput(request.output, request.inputs, tool.diags()))
    return 1;
  if (unit)
    writeResult(request, *assembler, *unit, tool.diags());
  if (tool.diags().failed())
    removeOutput(request.output);
  return 0;
}

} // namespace segue::driver
