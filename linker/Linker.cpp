// Runs the phases of a link, and sees that a failure leaves no file behind.
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MathExtras.h>
#include <llvm/Support/Path.h>

#include "ir/Output.h"
#include "linker/Files.h"
#include "linker/Program.h"
#include "linker/formats/Binary.h"

namespace segue::linker {
namespace {

namespace fs = llvm::sys::fs;

void readScript(Program &program) {
  const Job &job = program.job;
  program.scriptIsBuiltIn = job.script.empty();
  auto text = program.scriptIsBuiltIn ? asBytes(program.target.script) : readFile(job.script, program.diags);
  if (!text)
    return;
  if (auto script =
          parseScript(program.scriptIsBuiltIn ? "<built-in script>" : job.script, asText(*text), program.diags))
    program.script = std::move(*script);
}

/// On a segmented target, a flat file may be loaded in any segment unless the script gives addresses.
Format binaryFormat(const Program &program) {
  const Script &script = program.script;
  bool placed = script.origin || llvm::any_of(script.rules, [](const Rule &rule) { return rule.address.has_value(); });
  return {"binary", program.target.segmented && !placed ? Format::Loading::AnySegment : Format::Loading::InPlace,
          [](const Image &image) -> std::expected<Bytes, std::string> { return image.bytes; }, 0,
          "give the script the 'origin' at which the file is loaded, or use near references"};
}

void chooseFormat(Program &program) {
  Word name = program.script.format;
  for (auto [extension, format] : program.target.extensions)
    if (program.scriptIsBuiltIn && llvm::sys::path::extension(program.job.output).equals_insensitive(extension))
      name.text = format;
  std::vector<Format> formats(std::from_range, program.target.formats);
  formats.push_back(binaryFormat(program));
  if (auto found = std::ranges::find(formats, name.text, &Format::name); found != formats.end()) {
    program.format = *found;
    if (found->origin && found->origin != program.script.origin)
      program.diags.error("cannot make '{}': {}", program.job.output, found->originCure);
  } else {
    std::vector<std::string> names(
        std::from_range, llvm::map_range(formats, [](const Format &known) { return std::string(known.name); }));
    program.diags.error(name.where, "this target has no format '{}'", name.text)
        .note("its formats are {}", llvm::join(names, ", "));
  }
}

void setStackSize(Program &program) {
  std::optional<uint32_t> size = program.job.stackSize;
  Rule *stack = program.script.stackRule();
  if (size && !stack) {
    program.diags.error("-mstack-size has nothing to set, because the script names no 'stack'");
  } else if (size && (*size == 0 || (program.target.segmented && *size > frameSize))) {
    program.diags.error("a stack cannot have {} bytes", *size)
        .note("give -mstack-size a size that fits in one segment");
  } else if (size) {
    stack->size = llvm::alignTo(*size, 2);
    stack->shrinkTo = stack->growTo = std::nullopt;
  }
}

/// The compiler reports a file's largest stack frame, if it is large, as the size of a common that nothing refers to.
void fitLargestFrame(Program &program) {
  constexpr std::string_view marker = "__largest_frame";
  constexpr uint32_t roomForCalls = 2048;
  uint32_t frame = 0;
  std::string file;
  for (Unit &unit : program.units)
    for (const Symbol &symbol : unit.object.symbols)
      if (symbol.name == marker && symbol.kind == Symbol::Kind::Defined)
        if (uint32_t size = std::exchange(unit.object.pieces[symbol.piece].size, 0); unit.needed && size > frame) {
          frame = size;
          file = unit.object.name;
        }
  Rule *stack = program.script.stackRule();
  if (!stack || !frame)
    return;
  uint32_t least = llvm::alignTo(frame, 2) + roomForCalls;
  if (program.target.segmented)
    least = std::min(least, frameSize - paragraphSize);
  if (!program.job.stackSize) {
    stack->size = std::max(stack->size, least);
    stack->shrinkTo = std::max(stack->shrinkTo.value_or(stack->size), least);
  } else if (stack->size <= frame) {
    program.diags.error("a function in '{}' needs {} bytes of stack, but the stack has {}", file, frame, stack->size)
        .note("use -mstack-size={} or more, or make its largest variables 'static'", least);
  }
}

void writeOutputs(Program &program) {
  Image image = buildImage(program);
  if (program.diags.failed())
    return;
  const Job &job = program.job;
  auto file = program.format.write(image);
  if (!file)
    program.diags.error("cannot make '{}': {}", job.output, file.error());
  else if (job.map.empty() || writeOutput(job.map, writeMap(program), program.diags))
    writeOutput(job.output, asText(*file), program.diags);
}

bool checkOutputs(const Program &program) {
  const Job &job = program.job;
  std::vector<std::string> inputs = inputPaths(program);
  if (overwritesInput(job.output, inputs, program.diags) || overwritesInput(job.map, inputs, program.diags))
    return false;
  auto absolute = [](const std::string &path) {
    llvm::SmallString<128> result(path);
    std::ignore = fs::make_absolute(result);
    llvm::sys::path::remove_dots(result, true);
    return result;
  };
  if (job.map.empty() || (absolute(job.map) != absolute(job.output) && !fs::equivalent(job.map, job.output)))
    return true;
  program.diags.error("the map and the program would both be '{}'", job.output).note("give one another name");
  return false;
}

} // namespace

bool link(Job job, const Target &target, Diagnostics &diags) {
  Program program{.target = target, .job = std::move(job), .diags = diags, .abi = target.abi};
  if (!checkOutputs(program))
    return false;
  for (auto phase : {readScript, chooseFormat, setStackSize, defineScriptSymbols, loadInputs, markLivePieces,
                     fitLargestFrame, formSegments, layOut, checkLimits, writeOutputs})
    if (!diags.failed())
      phase(program);
  if (!diags.failed())
    return true;
  removeOutput(program.job.output);
  removeOutput(program.job.map);
  return false;
}

} // namespace segue::linker
