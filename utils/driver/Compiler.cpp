#include "utils/driver/Compiler.h"

#include <llvm/ADT/StringSet.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

#include "frontend/Frontend.h"
#include "ir/MachineModel.h"
#include "ir/Output.h"
#include "ir/Paths.h"
#include "ir/text/Parser.h"
#include "ir/text/Printer.h"
#include "linker/Linker.h"
#include "targets/assembler/Assembler.h"
#include "targets/codegen/Backend.h"
#include "utils/driver/CompilerOptions.h"

namespace segue::driver {
namespace {

std::string withExtension(llvm::StringRef path, llvm::StringRef extension) {
  llvm::SmallString<128> result(path);
  llvm::sys::path::replace_extension(result, extension);
  return std::string(result);
}

/// Keeps outputs from destroying what the user gave us, and stale ones from outliving a failure.
class OutputGuard {
public:
  OutputGuard(const CompilerOptions &options, Tool &tool)
      : mayWriteC_(options.stage == Stage::Preprocess), inputs_(tool.responseFiles()) {
    inputs_.append_range(options.preprocessor.forcedIncludes);
    for (const Input &input : options.inputs)
      inputs_.push_back(input.text);
  }

  void addInput(std::string path) { inputs_.push_back(std::move(path)); }

  /// Whether `path` may be written. If not, says why.
  bool allows(const std::string &path, Diagnostics &diags) {
    if (overwritesInput(path, inputs_, diags))
      return false;
    const std::string extension = llvm::sys::path::extension(path).lower();
    if (mayWriteC_ || (extension != ".c" && extension != ".h"))
      return true;
    diags.error("the output '{}' has the name of a C source; put the output's own name after '-o'", path);
    return false;
  }

  /// The same, and removes what an earlier run left there.
  bool clear(const std::string &path, Diagnostics &diags) {
    if (!allows(path, diags))
      return false;
    removeOutput(path);
    return true;
  }

private:
  const bool mayWriteC_;
  std::vector<std::string> inputs_;
};

/// What comes of one source file.
struct Product {
  Diagnostics diags{"segcc"};                ///< Its own, so that a mistake in one source does not stop the next.
  std::string text;                          ///< The contents of its output file.
  std::unique_ptr<ir::Module> module;        ///< Of a C file, on its way.
  std::optional<assembler::Unit> unit;       ///< On its way.
  std::optional<linker::Object> object;      ///< For the linker.
  std::vector<frontend::Dependency> sources; ///< The file and those that it includes.
};

class Compiler {
public:
  Compiler(Tool &tool, CompilerOptions options, const targets::Target &target, OutputGuard &guard)
      : tool_(tool),
        diags_(tool.diags()),
        options_(std::move(options)),
        target_(target),
        guard_(guard),
        platform_(target.platform()) {
    adjustPlatform();
    addHeaderFolders();
  }

  bool failed() const { return failed_; }

  void run() {
    if (options_.stage == Stage::Link)
      return buildProgram();
    // Makefiles pass objects along with -c, so that is a mistake only if there is nothing else.
    const bool hasWork = llvm::any_of(options_.inputs, [&](const Input &input) { return passesThrough(input); });
    for (const Input &input : options_.inputs) {
      if (passesThrough(input))
        translate(input, outputFor(input));
      else if (input.kind != Input::Kind::LinkerOption)
        diags_.report(
            hasWork ? Severity::Warning : Severity::Error, {},
            segue::format("'{}' is not a source for this step; if it is C, put '-x c' before it", input.text));
    }
  }

private:
  void adjustPlatform() {
    platform_.charIsSigned = options_.charIsSigned.value_or(platform_.charIsSigned);
    platform_.hosted = options_.hosted.value_or(platform_.hosted);
    platform_.defaultPacking = options_.packing.value_or(platform_.defaultPacking);
    if (options_.level != ir::Level::O0)
      platform_.macros.emplace_back("__OPTIMIZE__", "1");
    if (options_.level == ir::Level::Os)
      platform_.macros.emplace_back("__OPTIMIZE_SIZE__", "1");
  }

  void addHeaderFolders() {
    frontend::PreprocessorOptions &preprocessor = options_.preprocessor;
    if (options_.standardHeaders)
      for (const std::string &folder : {tool_.targetOptions().name + "/include", std::string("include")})
        preprocessor.systemFolders.push_back(joinPath(tool_.resourceFolder(), folder));
    preprocessor.systemFolders.append_range(options_.lastFolders);
    for (const std::string &folder :
         llvm::concat<std::string>(preprocessor.quoteFolders, preprocessor.folders, preprocessor.systemFolders))
      tell("headers in", folder);
  }

  void tell(std::string_view step, std::string_view path) const {
    if (options_.verbose)
      llvm::errs() << step << ' ' << path << '\n';
  }

  bool passesThrough(const Input &input) const {
    const bool onlyReads = options_.stage == Stage::CheckSyntax || options_.dependencies.replacesOutput;
    switch (input.kind) {
    case Input::Kind::Ir: return onlyReads || options_.stage >= Stage::EmitIr;
    case Input::Kind::Assembly: return onlyReads || options_.stage >= Stage::EmitObject;
    default: return input.isSource();
    }
  }

  std::string namedAfter(const Input &input, std::string_view extension) const {
    return withExtension(llvm::sys::path::filename(input.text), extension);
  }

  /// Empty if there is to be none.
  std::string outputFor(const Input &input) const {
    if (options_.stage == Stage::CheckSyntax || options_.dependencies.replacesOutput)
      return {};
    if (!options_.output.empty())
      return options_.output;
    switch (options_.stage) {
    case Stage::Preprocess: return "-";
    case Stage::EmitIr: return namedAfter(input, ".ir");
    case Stage::EmitAssembly: return namedAfter(input, target_.fileNames().assemblyExtension);
    default: return namedAfter(input, target_.fileNames().objectExtension);
    }
  }

  std::string ruleFileFor(const Input &input) const {
    const DependencyOptions &rules = options_.dependencies;
    if (!rules.wanted || !rules.file.empty())
      return rules.wanted ? rules.file : "";
    if (rules.replacesOutput)
      return options_.output.empty() ? "-" : options_.output;
    return options_.output.empty() || options_.output == "-" ? namedAfter(input, ".d")
                                                             : withExtension(options_.output, ".d");
  }

  /// Takes a source as far as the options ask, and writes the result to `output` unless that is empty.
  std::optional<linker::Object> translate(const Input &input, const std::string &output) {
    tell("reading", input.text);
    Product product;
    if (input.kind == Input::Kind::Assembly)
      readAssembly(input, product);
    else
      readText(input, product);

    // Only now are all the inputs known.
    for (const frontend::Dependency &source : product.sources)
      guard_.addInput(source.path);
    const std::string ruleFile = ruleFileFor(input);
    if (output != "-" && !output.empty() && !outputs_.insert(output).second)
      product.diags.error("two sources would both be written to '{}'; compile them apart, with '-o'", output);
    for (const std::string &path : {output, ruleFile})
      guard_.clear(path, product.diags);

    if (!product.diags.failed())
      generate(product);
    if (!product.diags.failed() && !ruleFile.empty())
      writeRule(input, ruleFile, product);
    if (!product.diags.failed() && !output.empty())
      write(output, product.text, product.diags);
    failed_ |= product.diags.failed();
    return std::move(product.object);
  }

  void readText(const Input &input, Product &product) {
    auto source = llvm::MemoryBuffer::getFileOrSTDIN(input.text);
    if (!source) {
      product.diags.error("cannot read '{}': {}", input.text, source.getError().message());
    } else if (input.kind == Input::Kind::Ir) {
      product.module = ir::parse(input.text, product.diags.keep(std::move(*source)), platform_.layout, product.diags);
      product.sources.push_back({input.text});
    } else {
      readC(input, std::move(*source), product);
    }
  }

  void readC(const Input &input, std::unique_ptr<llvm::MemoryBuffer> source, Product &product) {
    options_.preprocessor.preprocessed = input.kind == Input::Kind::PreprocessedC;
    frontend::Preprocessor preprocessor(std::move(source), options_.preprocessor, options_.language, platform_,
                                        product.diags);
    preprocessor.setFeatureTest(frontend::testFeature);
    llvm::raw_string_ostream out(product.text);
    if (options_.stage != Stage::Preprocess)
      product.module = frontend::compile(preprocessor, options_.level != ir::Level::O0);
    else if (options_.printsMacros)
      preprocessor.printMacros(out);
    else
      preprocessor.print(out, options_.lineMarkers);
    product.sources.assign_range(preprocessor.dependencies());
  }

  void readAssembly(const Input &input, Product &product) {
    std::vector<std::string> files{input.text};
    assembler::ParseOptions options{options_.preprocessor.folders, platform_.macros, &files};
    for (const auto &[text, defines] : options_.preprocessor.macros) {
      const auto [name, value] = llvm::StringRef(text).split('=');
      std::erase_if(options.defines, [&](const auto &macro) { return macro.first == name; });
      if (defines)
        options.defines.emplace_back(name, text.contains('=') ? value : "1");
    }
    product.unit = assembler().parse(input.text, options, product.diags);
    for (std::string &path : files)
      product.sources.push_back({std::move(path)});
  }

  /// The stages after the source has been read.
  void generate(Product &product) {
    if (options_.stage < Stage::EmitIr)
      return;
    llvm::raw_string_ostream out(product.text);
    if (product.module) {
      const std::unique_ptr<ir::MachineModel> model = target_.makeMachineModel();
      ir::optimize(*product.module, *model, options_.level);
      if (options_.stage == Stage::EmitIr)
        return ir::print(*product.module, out);
      ir::legalize(*product.module, *model, options_.level);
      product.unit =
          codegen::compile(*product.module, *target_.makeBackend(), {options_.level, options_.checking}, product.diags);
      if (product.diags.failed())
        return;
    }
    if (options_.stage == Stage::EmitAssembly)
      return assembler().print(*product.unit, out, options_.debugInfo ? &product.diags : nullptr);
    product.object = assembler().assemble(*product.unit, product.diags);
    if (!product.object || options_.stage != Stage::EmitObject)
      return;
    if (const auto bytes = assembler().write(*product.object))
      out << llvm::toStringRef(*bytes);
    else
      product.diags.error("cannot write the object of '{}': {}", product.object->name, bytes.error());
  }

  void writeRule(const Input &input, const std::string &path, Product &product) {
    const bool namesOutput = !options_.output.empty() && options_.stage != Stage::Preprocess;
    const std::string output = namesOutput ? options_.output : namedAfter(input, target_.fileNames().objectExtension);
    std::string &rules = rules_[path]; // Several sources can share a file.
    if (path == "-")
      rules.clear();
    rules += makeRule(options_.dependencies, output, product.sources);
    write(path, rules, product.diags);
  }

  void write(const std::string &path, llvm::StringRef contents, Diagnostics &diags) {
    tell("writing", path);
    writeOutput(path, contents, diags);
  }

  void buildProgram() {
    linker::Job job{.resourceFolder = tool_.resourceFolder(),
                    .output = options_.output.empty() ? std::string(target_.fileNames().program) : options_.output,
                    .stackSize = tool_.targetOptions().stackSize};
    std::vector<std::string> arguments; // Since the last input, so that the order stays the user's.
    const auto flushArguments = [&] { linker::parseArguments(std::exchange(arguments, {}), job, diags_); };
    for (const Input &input : options_.inputs) {
      if (input.kind == Input::Kind::LinkerOption) {
        arguments.push_back(input.text);
        continue;
      }
      flushArguments();
      if (input.kind == Input::Kind::LinkerFile) {
        job.inputs.emplace_back(linker::InputFile{input.text});
      } else if (std::optional<linker::Object> object = translate(input, {})) {
        object->name = input.text;
        job.inputs.emplace_back(std::move(*object));
      }
    }
    flushArguments();
    if (!guard_.allows(job.output, diags_) || !guard_.allows(job.map, diags_))
      return;
    if (failed_ || diags_.failed()) {
      removeOutput(job.map);
      return removeOutput(job.output);
    }
    tell("linking", job.output);
    linker::link(std::move(job), target_.linkTarget(), diags_);
  }

  const assembler::Assembler &assembler() {
    if (!assembler_)
      assembler_ = target_.makeAssembler();
    return *assembler_;
  }

  Tool &tool_;
  Diagnostics &diags_;
  CompilerOptions options_;
  const targets::Target &target_;
  OutputGuard &guard_;
  ir::Platform platform_;
  std::unique_ptr<assembler::Assembler> assembler_;
  llvm::StringSet<> outputs_;
  llvm::StringMap<std::string> rules_;
  bool failed_ = false;
};

} // namespace

int runCompiler(Tool &tool) {
  CompilerOptions options = parseCompilerOptions(tool);
  Diagnostics &diags = tool.diags();
  if (options.verbose) {
    tool.printVersion(llvm::errs());
    llvm::errs() << "target " << tool.targetOptions().name << '\n';
  }
  if (llvm::all_of(options.inputs, [](const Input &input) { return input.kind == Input::Kind::LinkerOption; })) {
    if (!options.verbose && !diags.failed())
      diags.error("no input files; name a C source, or try '--help'");
    return 0;
  }
  if (options.stage != Stage::Link && !options.output.empty() &&
      llvm::count_if(options.inputs, std::mem_fn(&Input::isSource)) > 1)
    diags.error("'-o' names one file, but each of the sources has its own output; leave it out, or compile them apart");

  OutputGuard guard(options, tool);
  if (const std::unique_ptr<targets::Target> target = diags.failed() ? nullptr : tool.loadTarget()) {
    Compiler compiler(tool, std::move(options), *target, guard);
    compiler.run();
    tool.exit(compiler.failed());
  }
  guard.clear(options.output, diags);
  return 1;
}

} // namespace segue::driver
