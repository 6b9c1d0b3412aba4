// The front end's stages, in order: parse and check the whole unit, then lower what it needs.
#include "frontend/Frontend.h"

#include "frontend/lower/Globals.h"
#include "frontend/parse/Parser.h"
#include "frontend/preprocess/Preprocessor.h"
#include "frontend/sema/Attributes.h"
#include "frontend/sema/Builtins.h"

namespace segue::frontend {

std::unique_ptr<ir::Module> compile(Preprocessor &preprocessor, bool optimizing) {
  SemaContext context(preprocessor.language(), preprocessor.platform(), preprocessor.warnings(),
                      preprocessor.identifiers());
  Parser(preprocessor, context).translationUnit();
  if (preprocessor.diags().failed())
    return nullptr;
  auto module = std::make_unique<ir::Module>(context.types.layout(), preprocessor.mainFile());
  Globals(*module, context.types, context.language, context.warnings, optimizing).lower(context.unit);
  return preprocessor.diags().failed() ? nullptr : std::move(module);
}

long testFeature(std::string_view query, std::string_view name) {
  llvm::StringRef bare = name;
  if (query == "__has_builtin")
    return isBuiltinKeyword(name) || (bare.consume_front("__builtin_") && isBuiltinFunction(bare));
  const bool isGnu = bare.consume_front("gnu::") || bare.consume_front("__gnu__::");
  return query == "__has_c_attribute" && !isGnu ? standardAttributeDate(bare) : isSupportedAttribute(bare);
}

} // namespace segue::frontend
