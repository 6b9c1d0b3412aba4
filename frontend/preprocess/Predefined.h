// The macros that exist before the first line of a program, as the text of their directives.
#pragma once

#include <string>

#include "frontend/preprocess/Preprocessor.h"

namespace segue::frontend {

/// The standard's macros, gcc's for the sizes of types, and the platform's own.
std::string predefinitions(const LanguageOptions &language, const ir::Platform &platform);
std::string directiveFor(const PreprocessorOptions::MacroEdit &edit);

} // namespace segue::frontend
