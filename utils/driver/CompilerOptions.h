// What segcc's command line asks for. The options are gcc's: see docs/options.md.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "frontend/preprocess/Preprocessor.h"
#include "ir/passes/Pipeline.h"
#include "utils/driver/DependencyFile.h"
#include "utils/driver/Tool.h"

namespace segue::driver {

/// Where to stop, in order.
enum class Stage : uint8_t { Preprocess, CheckSyntax, EmitIr, EmitAssembly, EmitObject, Link };

struct Input {
  enum class Kind : uint8_t { C, PreprocessedC, Ir, Assembly, LinkerFile, LinkerOption };

  Kind kind;
  std::string text; ///< A path, or one argument for the linker.

  bool isSource() const { return kind < Kind::LinkerFile; }
};

struct CompilerOptions {
  Stage stage = Stage::Link;
  std::vector<Input> inputs;
  std::string output;
  ir::Level level = ir::Level::O0;
  bool debugInfo = false;
  bool verbose = false;
#ifdef NDEBUG
  bool checking = false; ///< Whether the compiler checks its own work.
#else
  bool checking = true;
#endif

  frontend::LanguageOptions language;
  frontend::PreprocessorOptions preprocessor;
  std::vector<std::string> lastFolders; ///< `-idirafter`
  bool standardHeaders = true;
  bool lineMarkers = true;
  bool printsMacros = false;
  DependencyOptions dependencies;

  // Changes to the target's platform.
  std::optional<bool> charIsSigned;
  std::optional<bool> hosted;
  std::optional<unsigned> packing;
};

/// Reports mistakes to the tool, and returns whatever was understood.
CompilerOptions parseCompilerOptions(Tool &tool);

} // namespace segue::driver
