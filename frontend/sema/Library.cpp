// The table of library functions.
#include "frontend/sema/Library.h"

namespace segue::frontend {
namespace {

enum Trait : uint8_t { Plain, NeverReturns, ReturnsTwice, Prints, Scans, Mathematical };

struct Row {
  std::string_view name;
  /// The result, then the parameters, and `.` for more.
  std::string_view signature;
  Trait trait = Plain;
};

// A mathematical function also comes with `f` and `l` after its name.
// clang-format off
constexpr auto rows = std::to_array<Row>({
    {"_Exit", "vi", NeverReturns}, {"_setjmp", "ip", ReturnsTwice}, {"abort", "v", NeverReturns}, {"abs", "ii"},
    {"acos", "dd", Mathematical}, {"asin", "dd", Mathematical}, {"atan", "dd", Mathematical},
    {"atan2", "ddd", Mathematical}, {"atof", "dS"}, {"atoi", "iS"}, {"atol", "lS"}, {"calloc", "pzz"},
    {"ceil", "dd", Mathematical}, {"copysign", "ddd", Mathematical}, {"cos", "dd", Mathematical},
    {"exit", "vi", NeverReturns}, {"exp", "dd", Mathematical}, {"fabs", "dd", Mathematical},
    {"floor", "dd", Mathematical}, {"fma", "dddd", Mathematical}, {"fmax", "ddd", Mathematical},
    {"fmin", "ddd", Mathematical}, {"fmod", "ddd", Mathematical}, {"fprintf", "ipS.", Prints}, {"fputc", "iip"},
    {"fputs", "iSp"}, {"free", "vp"}, {"fscanf", "ipS.", Scans}, {"fwrite", "zPzzp"}, {"getenv", "sS"}, {"labs", "ll"},
    {"ldexp", "ddi", Mathematical}, {"llabs", "qq"}, {"log", "dd", Mathematical}, {"log10", "dd", Mathematical},
    {"longjmp", "vpi", NeverReturns}, {"malloc", "pz"}, {"memchr", "pPiz"}, {"memcmp", "iPPz"}, {"memcpy", "ppPz"},
    {"memmove", "ppPz"}, {"mempcpy", "ppPz"}, {"memset", "ppiz"}, {"pow", "ddd", Mathematical},
    {"printf", "iS.", Prints}, {"putchar", "ii"}, {"puts", "iS"}, {"realloc", "ppz"}, {"rint", "dd", Mathematical},
    {"round", "dd", Mathematical}, {"scanf", "iS.", Scans}, {"setjmp", "ip", ReturnsTwice},
    {"sigsetjmp", "ipi", ReturnsTwice}, {"sin", "dd", Mathematical}, {"snprintf", "iszS.", Prints},
    {"sprintf", "isS.", Prints}, {"sqrt", "dd", Mathematical}, {"sscanf", "iSS.", Scans}, {"stpcpy", "ssS"},
    {"strcat", "ssS"}, {"strchr", "sSi"}, {"strcmp", "iSS"}, {"strcpy", "ssS"}, {"strcspn", "zSS"}, {"strdup", "sS"},
    {"strlen", "zS"}, {"strncat", "ssSz"}, {"strncmp", "iSSz"}, {"strncpy", "ssSz"}, {"strnlen", "zSz"},
    {"strpbrk", "sSS"}, {"strrchr", "sSi"}, {"strspn", "zSS"}, {"strstr", "sSS"}, {"tan", "dd", Mathematical},
    {"trunc", "dd", Mathematical}, {"vprintf", "iSs"}, {"vsnprintf", "iszSs"}, {"vsprintf", "isSs"},
});
// clang-format on
static_assert(std::ranges::is_sorted(rows, {}, &Row::name));

const Row *findExactly(std::string_view name) {
  const auto *row = std::ranges::lower_bound(rows, name, {}, &Row::name);
  return row != rows.end() && row->name == name ? row : nullptr;
}

const Row *find(std::string_view name) {
  if (const Row *row = findExactly(name); row || !(name.ends_with('f') || name.ends_with('l')))
    return row;
  const Row *row = findExactly(name.substr(0, name.size() - 1));
  return row && row->trait == Mathematical ? row : nullptr;
}

} // namespace

QualType typeOfLetter(char letter, Types &types) {
  using enum TypeKind;
  constexpr std::string_view basicLetters = "vbiIlLqQfde";
  constexpr std::array basicKinds{Void,  Bool,   Int,       UnsignedInt, Long, UnsignedLong, LongLong, UnsignedLongLong,
                                  Float, Double, LongDouble};
  if (const size_t index = basicLetters.find(letter); index != std::string_view::npos)
    return types[basicKinds[index]];
  if (letter == 'z')
    return types.sizeType();
  if (llvm::isDigit(letter))
    return types.integer(8 * (letter - '0'), false);
  const QualType target = types[llvm::toLower(letter) == 's' ? Char : Void];
  return types.pointerTo(target.with(llvm::isUpper(letter) ? Qualifiers::Const : 0));
}

bool isLibraryFunction(std::string_view name) { return find(name); }

Properties libraryProperties(std::string_view name) {
  const Row *row = findExactly(name);
  if (!row)
    return {};
  Properties properties{.neverReturns = row->trait == NeverReturns,
                        .returnsTwice = row->trait == ReturnsTwice,
                        .formatScans = row->trait == Scans};
  if (row->trait == Prints || row->trait == Scans) {
    properties.firstFormatted = row->signature.size() - 1;
    properties.formatIndex = properties.firstFormatted - 1;
  }
  return properties;
}

std::optional<LibraryFunction> findLibraryFunction(std::string_view name, Types &types) {
  const Row *row = find(name);
  if (!row)
    return std::nullopt;
  llvm::StringRef signature = row->signature;
  const bool isVariadic = signature.consume_back(".");
  const char precision = name.back() == 'f' ? 'f' : 'e';
  llvm::SmallVector<QualType> parts;
  for (const char letter : signature)
    parts.push_back(typeOfLetter(letter == 'd' && name != row->name ? precision : letter, types));
  const Type shape{.hasPrototype = true, .isVariadic = isVariadic};
  return LibraryFunction{types.function(parts.front(), shape, llvm::ArrayRef(parts).drop_front()),
                         libraryProperties(name)};
}

} // namespace segue::frontend
