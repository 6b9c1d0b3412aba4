// The table of keywords.
#include "frontend/parse/Keywords.h"

namespace segue::frontend {
namespace {

using enum Keyword;

enum Availability : uint8_t { Always, SinceC99, SinceC23, Gnu, GnuOrC99, GnuOrC23, Distances, Conventions };

struct Row {
  std::string_view spelling;
  Keyword keyword;
  Availability availability = Always;
};

// A distance or convention is also spelled with one underscore before it, and always with two.
// clang-format off
constexpr auto rows = std::to_array<Row>({
    {"void", Void}, {"_Bool", Bool}, {"bool", Bool, SinceC23}, {"char", Char}, {"short", Short}, {"int", Int},
    {"long", Long}, {"float", Float}, {"double", Double}, {"signed", Signed}, {"__signed", Signed},
    {"__signed__", Signed}, {"unsigned", Unsigned}, {"_Complex", Complex}, {"__complex", Complex},
    {"__complex__", Complex}, {"_BitInt", BitInt}, {"struct", Struct}, {"union", Union}, {"enum", Enum},
    {"typeof", Typeof, GnuOrC23}, {"__typeof", Typeof}, {"__typeof__", Typeof},
    {"typeof_unqual", TypeofUnqual, SinceC23}, {"__typeof_unqual", TypeofUnqual}, {"__typeof_unqual__", TypeofUnqual},
    {"__builtin_va_list", VaList}, {"__auto_type", AutoType},

    {"_Atomic", Unsupported}, {"_Thread_local", Unsupported}, {"thread_local", Unsupported, SinceC23},
    {"__thread", Unsupported}, {"_Imaginary", Unsupported}, {"__int128", Unsupported}, {"_Decimal32", Unsupported},
    {"_Decimal64", Unsupported}, {"_Decimal128", Unsupported},

    {"const", Const}, {"__const", Const}, {"__const__", Const}, {"volatile", Volatile}, {"__volatile", Volatile},
    {"__volatile__", Volatile}, {"restrict", Restrict, SinceC99}, {"__restrict", Restrict}, {"__restrict__", Restrict},
    {"near", Near, Distances}, {"far", Far, Distances}, {"huge", Huge, Distances}, {"cdecl", Cdecl, Conventions},
    {"pascal", Pascal, Conventions}, {"interrupt", Interrupt, Conventions}, {"__attribute", Attribute},
    {"__attribute__", Attribute}, {"_Alignas", Alignas}, {"alignas", Alignas, SinceC23},

    {"typedef", Typedef}, {"extern", Extern}, {"static", Static}, {"auto", Auto}, {"register", Register},
    {"constexpr", Constexpr, SinceC23}, {"inline", Inline, GnuOrC99}, {"__inline", Inline}, {"__inline__", Inline},
    {"_Noreturn", Noreturn}, {"_Static_assert", StaticAssert}, {"static_assert", StaticAssert, SinceC23},
    {"__extension__", Extension}, {"asm", Asm, Gnu}, {"__asm", Asm}, {"__asm__", Asm}, {"__label__", Label},

    {"if", If}, {"else", Else}, {"while", While}, {"do", Do}, {"for", For}, {"switch", Switch}, {"case", Case},
    {"default", Default}, {"break", Break}, {"continue", Continue}, {"goto", Goto}, {"return", Return},

    {"sizeof", Sizeof}, {"_Alignof", Alignof}, {"alignof", Alignof, SinceC23}, {"__alignof", Alignof},
    {"__alignof__", Alignof}, {"_Generic", Generic}, {"true", True, SinceC23}, {"false", False, SinceC23},
    {"nullptr", Nullptr, SinceC23}, {"__real", Real}, {"__real__", Real}, {"__imag", Imag}, {"__imag__", Imag},
    {"__builtin_va_arg", VaArg}, {"__builtin_offsetof", Offsetof}, {"__builtin_types_compatible_p", TypesCompatible},
    {"__builtin_choose_expr", ChooseExpr},
});
// clang-format on

bool isReserved(Availability availability, const LanguageOptions &language, const ir::Platform &platform) {
  switch (availability) {
  case SinceC99: return language.atLeast(Standard::C99);
  case SinceC23: return language.atLeast(Standard::C23);
  case Gnu: return language.gnu;
  case GnuOrC99: return language.gnu || language.atLeast(Standard::C99);
  case GnuOrC23: return language.gnu || language.atLeast(Standard::C23);
  case Distances: return language.gnu && platform.layout.isSegmented();
  case Conventions: return language.gnu && platform.hasConventionKeywords;
  default: return true;
  }
}

} // namespace

void reserveKeywords(IdentifierTable &names, const LanguageOptions &language, const ir::Platform &platform) {
  for (const Row &row : rows) {
    const bool isPlainlyReserved = isReserved(row.availability, language, platform);
    if (isPlainlyReserved)
      names.get(row.spelling).keyword = row.keyword;
    if (row.availability < Distances)
      continue;
    const std::string prefixed = "__" + std::string(row.spelling);
    names.get(prefixed).keyword = row.keyword;
    if (isPlainlyReserved)
      names.get(std::string_view(prefixed).substr(1)).keyword = row.keyword;
  }
}

bool isBuiltinKeyword(std::string_view name) {
  return name.starts_with("__builtin_") && std::ranges::contains(rows, name, &Row::spelling);
}

} // namespace segue::frontend
