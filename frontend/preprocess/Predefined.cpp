#include "frontend/preprocess/Predefined.h"

#include <array>

#include <llvm/Support/MathExtras.h>

namespace segue::frontend {
namespace {

constexpr std::string_view everywhere = R"(#define __SEGUE__ 1
#define __STDC__ 1
#define __STDC_UTF_16__ 1
#define __STDC_UTF_32__ 1
#define __STDC_NO_ATOMICS__ 1
#define __STDC_NO_THREADS__ 1
#define __STDC_EMBED_NOT_FOUND__ 0
#define __STDC_EMBED_FOUND__ 1
#define __STDC_EMBED_EMPTY__ 2
#define __ORDER_LITTLE_ENDIAN__ 1234
#define __ORDER_BIG_ENDIAN__ 4321
#define __CHAR_BIT__ 8
#define __BITINT_MAXWIDTH__ 64
#define __FLT_RADIX__ 2
#define __SIZEOF_FLOAT__ 4
#define __SIZEOF_DOUBLE__ 8
)";

struct IntegerType {
  std::string_view name;
  unsigned bits;
  std::string_view suffix;
};

class Definitions {
public:
  void define(const llvm::Twine &name, const llvm::Twine &value = "1") {
    out_ << "#define " << name << ' ' << value << '\n';
  }
  void defineSize(llvm::StringRef name, unsigned bits) { define("__SIZEOF_" + name + "__", llvm::Twine(bits / 8)); }

  /// `__NAME_TYPE__`, `__NAME_MAX__` and `__NAME_WIDTH__`.
  void defineType(llvm::StringRef name, const IntegerType &type, bool isUnsigned, unsigned intBits) {
    define("__" + name + "_TYPE__", (isUnsigned ? "unsigned " : "") + llvm::Twine(type.name));
    define("__" + name + "_WIDTH__", llvm::Twine(type.bits));
    const uint64_t max = llvm::maxUIntN(type.bits - !isUnsigned);
    define("__" + name + "_MAX__", llvm::Twine(max) + (isUnsigned && type.bits >= intBits ? "U" : "") + type.suffix);
  }

  std::string take() { return std::move(text_); }

private:
  std::string text_{everywhere};
  llvm::raw_string_ostream out_{text_};
};

void defineTypes(Definitions &out, const ir::Platform &platform) {
  const IntegerType charType{"signed char", 8};
  const IntegerType shortType{"short", 16};
  const IntegerType intType{"int", platform.intBits};
  const IntegerType longType{"long", platform.longBits, "L"};
  const IntegerType longLongType{"long long", 64, "LL"};
  const auto withBits = [&](unsigned bits) {
    return bits == intType.bits ? intType : bits == longType.bits ? longType : bits == 16 ? shortType : longLongType;
  };
  const unsigned wordBits = platform.layout.wordBits;
  const unsigned pointerBits = platform.layout.pointer(platform.dataPointers).bits();
  const std::tuple<llvm::StringRef, IntegerType, bool> types[]{
      {"SCHAR", charType, false},
      {"SHRT", shortType, false},
      {"INT", intType, false},
      {"LONG", longType, false},
      {"LONG_LONG", longLongType, false},
      {"SIZE", withBits(wordBits), true},
      {"PTRDIFF", withBits(wordBits), false},
      {"WCHAR", platform.wcharBits == 16 ? shortType : withBits(32), platform.wcharBits == 16},
      {"INTPTR", withBits(pointerBits), false},
      {"UINTPTR", withBits(pointerBits), true},
      {"CHAR16", shortType, true},
      {"CHAR32", withBits(32), true},
      {"INTMAX", withBits(64), false},
      {"UINTMAX", withBits(64), true},
  };
  for (const auto &[name, type, isUnsigned] : types)
    out.defineType(name, type, isUnsigned, platform.intBits);
  for (const unsigned bits : {8, 16, 32, 64}) {
    for (const char *family : {"INT", "INT_LEAST"}) {
      const std::string name = family + std::to_string(bits);
      out.defineType(name, bits == 8 ? charType : withBits(bits), false, platform.intBits);
      out.defineType('U' + name, bits == 8 ? IntegerType{"char", 8} : withBits(bits), true, platform.intBits);
    }
  }
  if (platform.intBits == 32 && platform.longBits == pointerBits)
    out.define(pointerBits == 32 ? "__ILP32__" : "__LP64__");
  out.define("__BIGGEST_ALIGNMENT__", llvm::Twine(platform.maxAlignment));
  const std::pair<llvm::StringRef, unsigned> sizes[]{
      {"SHORT", 16},           {"INT", platform.intBits},       {"LONG", platform.longBits},
      {"LONG_LONG", 64},       {"POINTER", pointerBits},        {"SIZE_T", wordBits},
      {"PTRDIFF_T", wordBits}, {"WCHAR_T", platform.wcharBits}, {"LONG_DOUBLE", platform.longDoubleBits}};
  for (const auto &[name, bits] : sizes)
    out.defineSize(name, bits);
}

/// The limits of one of IEEE's binary formats, or of the 8087's.
void defineFloating(Definitions &out, llvm::StringRef name, unsigned bits, llvm::StringRef suffix) {
  const int digits = bits == 32 ? 24 : bits == 64 ? 53 : 64;
  const int maxExponent = bits == 32 ? 128 : bits == 64 ? 1024 : 16384;
  const int minExponent = 3 - maxExponent;
  const auto define = [&](const char *limit, const llvm::Twine &value) {
    out.define("__" + name + "_" + limit + "__", value);
  };
  define("MANT_DIG", llvm::Twine(digits));
  define("DIG", llvm::Twine((digits - 1) * 30103 / 100000));
  define("MAX_EXP", llvm::Twine(maxExponent));
  define("MIN_EXP", "(" + llvm::Twine(minExponent) + ")");
  define("MAX",
         "0x" + llvm::Twine::utohexstr(llvm::maxUIntN(digits)) + "p" + llvm::Twine(maxExponent - digits) + suffix);
  define("MIN", "0x1p" + llvm::Twine(minExponent - 1) + suffix);
  define("DENORM_MIN", "0x1p" + llvm::Twine(minExponent - digits) + suffix);
  define("EPSILON", "0x1p" + llvm::Twine(1 - digits) + suffix);
}

} // namespace

std::string predefinitions(const LanguageOptions &language, const ir::Platform &platform) {
  static constexpr std::array versions{"", "199901L", "201112L", "201710L", "202311L"};
  Definitions out;
  if (language.atLeast(Standard::C99))
    out.define("__STDC_VERSION__", versions[std::to_underlying(language.standard)]);
  out.define("__STDC_HOSTED__", platform.hosted ? "1" : "0");
  if (!language.gnu)
    out.define("__STRICT_ANSI__");
  if (!platform.charIsSigned)
    out.define("__CHAR_UNSIGNED__");
  out.define("__BYTE_ORDER__", platform.layout.bigEndian ? "__ORDER_BIG_ENDIAN__" : "__ORDER_LITTLE_ENDIAN__");
  out.define("__USER_LABEL_PREFIX__", platform.symbolPrefix);
  defineTypes(out, platform);
  defineFloating(out, "FLT", 32, "F");
  defineFloating(out, "DBL", 64, "");
  defineFloating(out, "LDBL", platform.longDoubleBits, "L");
  for (const auto &[name, value] : platform.macros)
    out.define(name, value);
  return out.take();
}

std::string directiveFor(const PreprocessorOptions::MacroEdit &edit) {
  const llvm::StringRef line = llvm::StringRef(edit.text).split('\n').first;
  const auto [name, value] = line.split('=');
  return edit.defines ? ("#define " + name + " " + (line.contains('=') ? value : "1")).str() : ("#undef " + line).str();
}

} // namespace segue::frontend
