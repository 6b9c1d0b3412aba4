// The front end's entry: preprocessed C in, IR out.
#pragma once

#include <memory>
#include <string_view>

#include "frontend/lex/LanguageOptions.h"
#include "ir/Module.h"

namespace segue::frontend {

class Preprocessor;

/// Compiles all the tokens that `preprocessor` gives, for its language and platform. Null if there was an error.
/// If `optimizing`, the module also has the `inline` bodies of functions that are defined elsewhere.
std::unique_ptr<ir::Module> compile(Preprocessor &preprocessor, bool optimizing);

/// For Preprocessor::setFeatureTest.
long testFeature(std::string_view query, std::string_view name);

} // namespace segue::frontend
