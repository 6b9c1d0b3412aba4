// The front end's entry: preprocessed C in, IR out.
#pragma once

#include <memory>
#include <string>

#include "frontend/Warnings.h"
#include "ir/Platform.h"

namespace segue::ir {
class Module;
} // namespace segue::ir

namespace segue::frontend {

class Preprocessor;

/// The options that matter after preprocessing. The standard in force is the preprocessor's.
struct CompileOptions {
  std::string sourceName;
  Warnings warnings;
  bool optimizing = false;    ///< Whether `inline` bodies that are defined elsewhere are worth keeping.
  bool strictAliasing = true; ///< `-fno-strict-aliasing` clears it.
  bool signedWraps = false;   ///< `-fwrapv`
  bool common = true;         ///< `-fno-common` clears it.
  bool gnu89Inline = false;   ///< `-fgnu89-inline`; C89 implies it.
  bool shortEnums = false;    ///< `-fshort-enums`
};

/// Compiles all the tokens that `preprocessor` gives. Null if there was an error.
std::unique_ptr<ir::Module> compile(Preprocessor &preprocessor, const ir::Platform &platform,
                                    const CompileOptions &options, Diagnostics &diagnostics);

} // namespace segue::frontend
