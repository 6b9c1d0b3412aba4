#include "utils/driver/CompilerOptions.h"

#include <algorithm>
#include <bit>

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>
#include <llvm/Support/Path.h>

namespace segue::driver {
namespace {

using llvm::StringRef;
using Action = std::function<void(StringRef)>;

/// gcc's `-f` options that ask for what Segue does anyway, or tune what it decides for itself. Each has a `no-` form.
constexpr std::string_view harmlessFeatures[]{"asynchronous-unwind-tables",
                                              "data-sections",
                                              "delete-null-pointer-checks",
                                              "diagnostics-color",
                                              "exceptions",
                                              "function-sections",
                                              "ident",
                                              "inline",
                                              "inline-functions",
                                              "lto",
                                              "math-errno",
                                              "max-errors",
                                              "message-length",
                                              "omit-frame-pointer",
                                              "optimize-sibling-calls",
                                              "permissive",
                                              "pic",
                                              "PIC",
                                              "pie",
                                              "PIE",
                                              "unroll-loops",
                                              "unwind-tables",
                                              "visibility",
                                              "whole-program"};

template <class Field, class Value> Action set(Field &field, Value value) {
  return [&field, value](StringRef) { field = value; };
}
Action store(std::string &field) {
  return [&field](StringRef value) { field = value; };
}
Action append(std::vector<std::string> &list) {
  return [&list](StringRef value) { list.push_back(value.str()); };
}
void ignore(StringRef) {}

Input::Kind kindByExtension(StringRef path) {
  const std::string extension = llvm::sys::path::extension(path).lower();
  if (extension == ".c" || extension == ".h" || path == "-")
    return Input::Kind::C;
  if (extension == ".asm" || extension == ".s")
    return Input::Kind::Assembly;
  if (extension == ".ir")
    return Input::Kind::Ir;
  return extension == ".i" ? Input::Kind::PreprocessedC : Input::Kind::LinkerFile;
}

class Parser {
public:
  explicit Parser(Tool &tool) : tool_(tool), diags_(tool.diags()) {}

  CompilerOptions run() {
    std::vector<Option> table;
    for (auto rows : {&Parser::generalRows, &Parser::preprocessorRows, &Parser::languageRows, &Parser::linkerRows})
      table.append_range((this->*rows)());
    tool_.takeTargetOptions();
    tool_.parse("[option | file.c | file.asm | object | library]...", table,
                [this](StringRef path) { addInput(path); });
    return std::move(options_);
  }

private:
  std::vector<Option> generalRows() {
    return {
        {"-o FILE", "Write the result to FILE, whose extension picks the format of a program", store(options_.output)},
        {"-E", "Only preprocess", stopAt(Stage::Preprocess)},
        {"-fsyntax-only", "Only check the sources", stopAt(Stage::CheckSyntax)},
        {"-emit-ir", "Write the optimized IR", stopAt(Stage::EmitIr)},
        {"-S", "Write assembly", stopAt(Stage::EmitAssembly)},
        {"-c", "Write objects, and do not link", stopAt(Stage::EmitObject)},
        {"-x LANGUAGE", "Read the next files as c, cpp-output, ir or assembler, or (none) by extension",
         call(&Parser::setLanguage)},
        {"-O<level>", "0 (the default) compiles fastest, 1 quickly; 2 gives the fastest code, s the smallest",
         call(&Parser::setLevel)},
        {"-g<level>", "Name the source lines in assembly",
         [this](StringRef level) { options_.debugInfo = level != "0"; }},
        {"-v", "Show the version, the folders searched and each step", set(options_.verbose, true)},
        {"-dumpmachine", "", [this](StringRef) { llvm::outs() << tool_.targetOptions().name << '\n', tool_.exit(); }},
        {"-pipe", "", ignore},
    };
  }

  std::vector<Option> preprocessorRows() {
    frontend::PreprocessorOptions &preprocessor = options_.preprocessor;
    DependencyOptions &dependencies = options_.dependencies;
    const auto listDependencies = [&](bool system, bool instead) -> Action {
      return [this, &dependencies, system, instead](StringRef) {
        dependencies.wanted = true;
        dependencies.includesSystem = system;
        dependencies.replacesOutput |= instead;
        options_.stage = instead ? Stage::Preprocess : options_.stage;
      };
    };
    return {
        {"-D NAME[=VALUE]", "Define a macro",
         [&](StringRef text) { preprocessor.macros.push_back({text.str(), true}); }},
        {"-U NAME", "Undefine a macro", [&](StringRef text) { preprocessor.macros.push_back({text.str(), false}); }},
        {"-I FOLDER", "Look for headers in FOLDER", append(preprocessor.folders)},
        {"-iquote FOLDER", "The same, only for \"name\"", append(preprocessor.quoteFolders)},
        {"-isystem FOLDER", "The same, for system headers, in which there are no warnings",
         append(preprocessor.systemFolders)},
        {"-idirafter FOLDER", "The same, after the target's own", append(options_.lastFolders)},
        {"-nostdinc", "Leave out the target's own headers", set(options_.standardHeaders, false)},
        {"-include FILE", "Include FILE before each source", append(preprocessor.forcedIncludes)},
        {"-P", "With -E, leave out line markers", set(options_.lineMarkers, false)},
        {"-dM", "With -E, write the macros instead of the text", set(options_.printsMacros, true)},
        {"-M", "Only write a rule for make", listDependencies(true, true)},
        {"-MM", "The same, without system headers", listDependencies(false, true)},
        {"-MD", "Write a rule for make as well, to a .d file", listDependencies(true, false)},
        {"-MMD", "The same, without system headers", listDependencies(false, false)},
        {"-MF FILE", "Write the rule to FILE", store(dependencies.file)},
        {"-MT TARGET", "Name the rule's target", append(dependencies.targets)},
        {"-MQ TARGET", "The same, quoted for make",
         [&](StringRef name) { dependencies.targets.push_back(quoteForMake(name)); }},
        {"-MP", "Add an empty rule for each header", set(dependencies.phonyHeaders, true)},
    };
  }

  std::vector<Option> languageRows() {
    frontend::WarningOptions &warnings = options_.language.warnings;
    return {
        {"-std=STANDARD", "c89, c99, c11, c17, c23 or a gnu form; the default is gnu17", call(&Parser::setStandard)},
        {"-ansi", "", [this](StringRef) { setStandard("c89"); }},
        {"-W<warning>", "all, extra, error, error=NAME, NAME or no-NAME", call(&Parser::setWarning)},
        {"-w", "Give no warnings", [&](StringRef) { warnings.silenceAll(); }},
        {"-pedantic", "Warn of extensions", [&](StringRef) { warnings.apply("pedantic"); }},
        {"-pedantic-errors", "", [&](StringRef) { warnings.apply("error=pedantic"); }},
        {"-f<feature>", "unsigned-char, short-enums, pack-struct[=N], wrapv, no-strict-aliasing, freestanding...",
         call(&Parser::setFeature)},
        {"-fstack-check", "Stop with a message when the stack overflows", set(tool_.targetOptions().stackCheck, true)},
        {"-fdialect=NAME", "",
         [this](StringRef) {
           diags_.error("'-fdialect=' is not supported yet; the default dialect has near, far, huge, interrupt, cdecl "
                        "and pascal");
         }},
    };
  }

  std::vector<Option> linkerRows() {
    const auto pass = [this](StringRef option) -> Action {
      return [this, option](StringRef value) {
        addLinkerOption(option);
        if (option.size() == 2)
          addLinkerOption(value);
      };
    };
    return {
        {"-l NAME", "Link the library NAME", pass("-l")},
        {"-L FOLDER", "Look for libraries in FOLDER", pass("-L")},
        {"-T FILE", "Lay the program out by the script in FILE", pass("-T")},
        {"-u SYMBOL", "Link SYMBOL even if nothing uses it", pass("-u")},
        {"-nostartfiles", "Leave out the start-up code", pass("-nostartfiles")},
        {"-nodefaultlibs", "Leave out the C library", pass("-nodefaultlibs")},
        {"-nostdlib", "Leave out both", pass("-nostdlib")},
        {"-Wl,<options>", "Pass options to the linker, as in -Wl,-Map=FILE",
         [this](StringRef list) {
           for (const StringRef option : llvm::split(list, ','))
             addLinkerOption(option);
         }},
        {"-Xlinker OPTION", "", call(&Parser::addLinkerOption)},
        {"-undef", "", [this](StringRef) { tool_.rejectsOption("-undef"); }},
        {"-static", "", ignore},
        {"-s", "", ignore},
    };
  }

  Action call(void (Parser::*handler)(StringRef)) { return std::bind_front(handler, this); }
  Action stopAt(Stage stage) {
    return [this, stage](StringRef) { options_.stage = std::min(options_.stage, stage); };
  }

  void addLinkerOption(StringRef option) { options_.inputs.push_back({Input::Kind::LinkerOption, option.str()}); }

  void addInput(StringRef path) {
    if (tool_.rejectsOption(path))
      return;
    const std::string extension = llvm::sys::path::extension(path).lower();
    if (!language_ && (extension == ".cpp" || extension == ".cc" || extension == ".cxx"))
      diags_.error("'{}' is named as C++, which Segue does not compile; if it is C, put '-x c' before it", path);
    options_.inputs.push_back({language_.value_or(kindByExtension(path)), path.str()});
  }

  void setLanguage(StringRef name) {
    language_ = llvm::StringSwitch<std::optional<Input::Kind>>(name)
                    .Cases({"c", "c-header"}, Input::Kind::C)
                    .Case("cpp-output", Input::Kind::PreprocessedC)
                    .Case("ir", Input::Kind::Ir)
                    .Case("assembler", Input::Kind::Assembly)
                    .Default(std::nullopt);
    if (!language_ && name != "none")
      diags_.error("'-x {}' is not known; the choices are c, cpp-output, ir, assembler and none", name);
  }

  void setLevel(StringRef name) {
    const auto level = llvm::StringSwitch<std::optional<ir::Level>>(name)
                           .Case("0", ir::Level::O0)
                           .Cases({"", "1", "g"}, ir::Level::O1)
                           .Cases({"2", "3", "fast"}, ir::Level::O2)
                           .Cases({"s", "z"}, ir::Level::Os)
                           .Default(std::nullopt);
    if (!level)
      diags_.error("'-O{}' is not known; the choices are -O0, -O1, -O2 and -Os", name);
    options_.level = level.value_or(options_.level);
  }

  void setStandard(StringRef name) {
    using enum frontend::Standard;
    StringRef year = name;
    options_.language.gnu = year.consume_front("gnu");
    const bool hasPrefix = options_.language.gnu || year.consume_front("c") || year.consume_front("iso9899:");
    const auto standard = llvm::StringSwitch<std::optional<frontend::Standard>>(year)
                              .Cases({"89", "90", "1990"}, C89)
                              .Cases({"99", "9x", "1999"}, C99)
                              .Cases({"11", "1x", "2011"}, C11)
                              .Cases({"17", "18", "2017", "2018"}, C17)
                              .Cases({"23", "2x", "2024"}, C23)
                              .Default(std::nullopt);
    if (!hasPrefix || !standard)
      diags_.error("'-std={}' is not known; the choices are c89, c99, c11, c17, c23 and gnu89 to gnu23", name);
    options_.language.standard = standard.value_or(C17);
  }

  // Makefiles name warnings that only gcc has, and that is no reason to stop.
  void setWarning(StringRef name) {
    if (name.starts_with("p,") || name.starts_with("a,"))
      diags_.error("'-W{}' is not supported; give the options to segcc itself", name);
    else if (!options_.language.warnings.apply(name) && !name.starts_with("no-"))
      diags_.warning({}, "there is no warning '-W{}'", name);
  }

  void setFeature(StringRef option) {
    frontend::LanguageOptions &language = options_.language;
    auto [name, value] = option.split('=');
    const bool on = !name.consume_front("no-");
    const std::pair<StringRef, bool *> switches[]{
        {"builtin", &language.builtins},
        {"checking", &options_.checking},
        {"common", &language.commonVariables},
        {"gnu89-inline", &language.gnu89Inline},
        {"short-enums", &language.shortEnums},
        {"stack-check", &tool_.targetOptions().stackCheck},
        {"strict-aliasing", &language.strictAliasing},
        {"wrapv", &language.signedOverflowWraps},
    };
    for (const auto &[known, field] : switches)
      if (name == known)
        return void(*field = on);
    if (name == "signed-char" || name == "unsigned-char")
      options_.charIsSigned = on == (name == "signed-char");
    else if (name == "hosted" || name == "freestanding")
      options_.hosted = language.builtins = on == (name == "hosted");
    else if (name == "strict-overflow")
      language.signedOverflowWraps = !on;
    else if (name.starts_with("builtin-") && !on)
      language.builtins = false;
    else if (name == "pack-struct")
      setPacking(value.empty() ? "1" : value, on);
    else if (!std::ranges::contains(harmlessFeatures, std::string_view(name)) && option != "no-stack-protector")
      tool_.rejectsOption("-f" + option.str());
  }

  void setPacking(StringRef value, bool on) {
    unsigned bytes = 0;
    if (value.getAsInteger(10, bytes) || !std::has_single_bit(bytes) || bytes > 16)
      diags_.error("'-fpack-struct={}' needs 1, 2, 4, 8 or 16", value);
    options_.packing = on ? std::optional(bytes) : std::nullopt;
  }

  Tool &tool_;
  Diagnostics &diags_;
  CompilerOptions options_;
  std::optional<Input::Kind> language_;
};

} // namespace

CompilerOptions parseCompilerOptions(Tool &tool) { return Parser(tool).run(); }

} // namespace segue::driver
