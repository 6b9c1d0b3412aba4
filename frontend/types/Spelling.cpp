// Types as users write them.
#include "frontend/types/Type.h"

namespace segue::frontend {
namespace {

constexpr std::array<std::string_view, size_t(TypeKind::Union) + 1> kindNames{
    "<invalid>",     "void",         "_Bool",
    "_BitInt",       "char",         "signed char",
    "unsigned char", "short",        "unsigned short",
    "int",           "unsigned int", "long",
    "unsigned long", "long long",    "unsigned long long",
    "enum",          "float",        "double",
    "long double",   "nullptr_t",    "",
    "_Complex",      "struct",       "union"};
constexpr std::array<std::string_view, 4> distanceWords{"", "near ", "far ", "huge "};
constexpr std::array<std::string_view, 5> conventionWords{"", "pascal ", "regparmcall ", "", "interrupt "};

std::string accessWords(QualType type) {
  return std::string(type.isConst() ? "const " : "") + (type.isVolatile() ? "volatile " : "") +
         (type.access() & Qualifiers::Restrict ? "restrict " : "");
}

std::string baseName(const Type &type) {
  const std::string_view kind = kindNames[size_t(type.kind)];
  if (type.is(TypeKind::BitInt))
    return format("{}{}({})", type.isSigned ? "" : "unsigned ", kind, unsigned(type.bits));
  if (type.isComplex())
    return format("{} {}", kind, type.base);
  if (type.tag)
    return format("{} {}", kind, type.tag->name ? type.tag->name->name : "<unnamed>");
  return std::string(kind);
}

std::string parameterList(const Type &function) {
  llvm::SmallVector<std::string> items;
  for (const QualType parameter : function.parameters)
    items.push_back(spell(parameter));
  if (function.isVariadic)
    items.emplace_back("...");
  return items.empty() && function.hasPrototype ? "void" : llvm::join(items, ", ");
}

std::string arrayBound(const Type &array) {
  if (array.variableSize)
    return "*";
  return array.isComplete ? std::to_string(array.count) : "";
}

} // namespace

std::string spell(QualType type) {
  std::string declarator;
  for (;; type = type->isArray() ? elementOf(type) : type->base) {
    const std::string_view distance = distanceWords[size_t(type.distance())];
    if (type->isPointer()) {
      declarator = format("*{}{}{}", accessWords(type), distance, declarator);
      continue;
    }
    if (!type->isArray() && !type->isFunction())
      return llvm::StringRef(format("{}{} {}{}", accessWords(type), baseName(*type), distance, declarator))
          .rtrim()
          .str();
    const bool nested = declarator.starts_with('*');
    if (type->isFunction())
      declarator = format("{}{}{}", conventionWords[size_t(type->convention)], distance, declarator);
    if (nested)
      declarator = format("({})", llvm::StringRef(declarator).rtrim());
    declarator += type->isArray() ? format("[{}]", arrayBound(*type)) : format("({})", parameterList(*type));
  }
}

} // namespace segue::frontend

std::format_context::iterator std::formatter<segue::frontend::QualType>::format(segue::frontend::QualType type,
                                                                                std::format_context &context) const {
  return std::formatter<std::string_view>::format(spell(type), context);
}
