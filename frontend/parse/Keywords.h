// The keywords. Which spellings are reserved depends on the standard and the platform.
#pragma once

#include "frontend/lex/LanguageOptions.h"
#include "frontend/lex/Token.h"
#include "ir/Platform.h"

namespace segue::frontend {

// clang-format off
enum class Keyword : uint8_t {
  None,
  // Type specifiers that combine with each other.
  Void, Bool, Char, Short, Int, Long, Float, Double, Signed, Unsigned, Complex, BitInt,
  // Type specifiers that stand alone.
  Struct, Union, Enum, Typeof, TypeofUnqual, VaList, AutoType, Unsupported,
  // Modifiers.
  Const, Volatile, Restrict, Near, Far, Huge, Cdecl, Pascal, Interrupt, Attribute,
  Alignas,
  // Specifiers that a type name cannot have.
  Typedef, Extern, Static, Auto, Register, Constexpr, Inline, Noreturn,
  StaticAssert, Extension, Asm, Label,
  If, Else, While, Do, For, Switch, Case, Default, Break, Continue, Goto, Return,
  Sizeof, Alignof, Generic, True, False, Nullptr, Real, Imag, VaArg, Offsetof, TypesCompatible, ChooseExpr,
};
// clang-format on

constexpr bool isBetween(Keyword keyword, Keyword first, Keyword last) { return keyword >= first && keyword <= last; }

void reserveKeywords(IdentifierTable &names, const LanguageOptions &language, const ir::Platform &platform);
/// Whether `name` is one of the builtins that have a syntax of their own.
bool isBuiltinKeyword(std::string_view name);

} // namespace segue::frontend
