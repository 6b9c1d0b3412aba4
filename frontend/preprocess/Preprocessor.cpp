#include "frontend/preprocess/Preprocessor.h"

#include "frontend/preprocess/Reader.h"

namespace segue::frontend {

struct Preprocessor::Parts {
  Parts(std::unique_ptr<llvm::MemoryBuffer> source, const PreprocessorOptions &options, const LanguageOptions &language,
        const ir::Platform &platform, Diagnostics &diags)
      : context(options, language, platform, diags),
        expander(context, reader),
        reader(context, expander, std::move(source)) {}

  /// `_Pragma("text")` (C23 6.10.11). It acts only here, once expansion is over, and not within a macro's arguments.
  void obeyPragmaOperator(const Token &name) {
    const Token text = expander.next().is(TokenKind::LeftParen) ? expander.next() : Token{};
    if (text.is(TokenKind::String) && expander.next().is(TokenKind::RightParen))
      expander.insert(reader.obeyPragma(name, context.tokenize(unquote(text.text()), name)));
    else
      context.stop(name.location, "'_Pragma' needs one string in parentheses");
    expander.passSpacing(name);
  }

  Context context;
  Expander expander;
  Reader reader;
};

Preprocessor::Preprocessor(std::unique_ptr<llvm::MemoryBuffer> source, const PreprocessorOptions &options,
                           const LanguageOptions &language, const ir::Platform &platform, Diagnostics &diags)
    : parts_(std::make_unique<Parts>(std::move(source), options, language, platform, diags)) {}

Preprocessor::~Preprocessor() = default;

Token Preprocessor::next() {
  while (true) {
    const Token token = parts_->expander.next();
    const Macro *macro = token.is(TokenKind::Identifier) ? token.identifier->macro : nullptr;
    if (!macro || macro->kind != Macro::Kind::Pragma || token.neverExpands)
      return token;
    parts_->obeyPragmaOperator(token);
  }
}

bool Preprocessor::stopped() const { return parts_->context.stopped; }
IdentifierTable &Preprocessor::identifiers() { return parts_->context.identifiers; }
Warnings &Preprocessor::warnings() { return parts_->context.warnings; }
const LanguageOptions &Preprocessor::language() const { return parts_->context.language; }
const ir::Platform &Preprocessor::platform() const { return parts_->context.platform; }
Diagnostics &Preprocessor::diags() const { return parts_->context.diags; }
const std::string &Preprocessor::mainFile() const { return parts_->context.mainFile; }
bool Preprocessor::inSystemHeader(SourceLocation where) const { return parts_->context.warnings.inSystemFile(where); }
void Preprocessor::setFeatureTest(FeatureTest test) { parts_->context.featureTest = std::move(test); }
std::span<const Dependency> Preprocessor::dependencies() const { return parts_->reader.files().dependencies(); }

} // namespace segue::frontend
