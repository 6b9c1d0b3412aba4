// Macro definitions (C23 6.10.5), parsed so that expansion need not look for operators or parameters again.
#pragma once

#include <span>
#include <string>

#include "frontend/preprocess/Context.h"

namespace segue::frontend {

/// Lives in the context's arena, so it outlasts `#undef`.
struct Macro {
  enum class Kind : uint8_t {
    Object,
    Function,
    // Built in, and expanded.
    File,
    FileName,
    BaseFile,
    Line,
    Counter,
    IncludeLevel,
    Date,
    Time,
    HasFeature,
    // Built in, and operators of their own.
    HasInclude,
    HasIncludeNext,
    HasEmbed,
    Pragma,
  };

  struct Element {
    enum class Kind : uint8_t { Token, Parameter, Optional };

    Token token;
    Kind kind = Kind::Token;
    bool isQuoted = false;  ///< After `#`.
    bool isPasted = false;  ///< After `##`.
    unsigned parameter = 0; ///< Its index.
    unsigned contents = 0;  ///< How many of the next elements lie within this `__VA_OPT__`.
  };

  bool isBuiltIn() const { return kind > Kind::Function; }
  bool isOperator() const { return kind >= Kind::HasInclude; }

  Kind kind = Kind::Object;
  bool isVariadic = false; ///< The last parameter takes all the arguments that are left.
  bool isExpanding = false;
  SourceLocation location;
  std::span<Identifier *const> parameters;
  std::span<const Token> written;
  std::span<const Element> body;
};

/// Obeys `#define name`, given the rest of its line.
void defineMacro(Context &context, const Token &name, std::span<const Token> rest);
void defineBuiltInMacros(Context &context);
/// What would follow the name in a `#define` of this macro.
std::string describe(const Macro &macro);

} // namespace segue::frontend
