// Whatever an ordinary identifier can name, and the nameless objects that behave alike.
#pragma once

#include "frontend/types/Type.h"

namespace segue::frontend {

struct Expr;
struct Stmt;

/// An initializer with its braces and designators resolved: stores to make in order, on an object of zeros.
struct Initializer {
  struct Item {
    uint64_t offset = 0;
    uint64_t size = 0;
    /// Of the part's type, or a String for an array. Null makes the part zero again.
    Expr *value = nullptr;
    const Member *bitField = nullptr;
  };

  llvm::ArrayRef<Item> items;
  /// The object's size, which the elements of a flexible array member add to.
  uint64_t size = 0;
  bool overwrites = false; ///< Whether items may overlap or be out of order.
};

/// A function's definition.
struct Body {
  llvm::ArrayRef<Symbol *> parameters;
  /// The types in which they arrive, which an old-style definition promotes.
  llvm::ArrayRef<QualType> passedTypes;
  Stmt *code = nullptr;
  SourceLocation end;
  /// The labels whose addresses are taken. Such an address is the label's place here, plus one.
  llvm::ArrayRef<struct Label *> addressedLabels;
  bool isResumable = false; ///< Whether it calls `setjmp`.
};

enum class SymbolKind : uint8_t { Automatic, Parameter, Static, Function, Typedef, Enumerator };
enum class SymbolLinkage : uint8_t { None, Internal, External };

/// What attributes and function specifiers say of a symbol.
struct Properties {
  bool alwaysInline : 1 = false;
  bool neverInline : 1 = false;
  bool gnuInline : 1 = false;
  bool neverReturns : 1 = false;
  bool returnsTwice : 1 = false;
  bool retained : 1 = false;
  bool isWeak : 1 = false;
  bool aliasesFreely : 1 = false;   ///< As under `-fno-strict-aliasing`.
  bool wrapsOnOverflow : 1 = false; ///< As under `-fwrapv`.
  bool maybeUnused : 1 = false;
  bool deprecated : 1 = false;
  bool mustUseResult : 1 = false;
  bool upperCaseName : 1 = false; ///< `pascal`
  bool formatScans : 1 = false;
  /// Which argument is a format, and the first that it describes, counting from 1. Zero for none.
  uint8_t formatIndex = 0, firstFormatted = 0;
  uint32_t alignment = 0;
  llvm::StringRef section, assemblyName;
  Identifier *aliasOf = nullptr;
  Symbol *cleanup = nullptr;

  void merge(const Properties &other);
};

struct Symbol {
  SymbolKind kind = SymbolKind::Automatic;
  SymbolLinkage linkage = SymbolLinkage::None;
  bool isDefined : 1 = false;  ///< Here, if only tentatively.
  bool isImplicit : 1 = false; ///< A function that is known only from calls.
  bool isCalledUndeclared : 1 = false;
  bool isRegister : 1 = false;
  bool isConstexpr : 1 = false;
  bool isInline : 1 = false;
  /// Whether some declaration makes the definition of an inline function the external one (C23 6.7.5).
  bool isExternalDefinition : 1 = false;
  bool isReferenced : 1 = false;
  bool isRead : 1 = false;
  bool isAssigned : 1 = false;
  bool isAddressTaken : 1 = false;
  Identifier *name = nullptr;
  QualType type;
  SourceLocation location;
  Properties properties;
  const Initializer *initializer = nullptr;
  Body *body = nullptr;
  /// The definition that this is another name for; or, for an automatic object, a dead one whose storage it takes.
  Symbol *aliased = nullptr;
  uint64_t value = 0; ///< Of an enumerator.

  bool isLocal() const { return kind == SymbolKind::Automatic || kind == SymbolKind::Parameter; }
  std::string_view spelling() const { return name ? name->name : "<unnamed>"; }
  uint32_t alignment() const { return std::max(type->alignment, properties.alignment); }
  uint64_t size() const { return initializer ? initializer->size : type->size; }
};

} // namespace segue::frontend
