// Scopes (C23 6.2.1). Each identifier points straight at its innermost declaration, so a look-up is one load.
#pragma once

#include <vector>

#include "frontend/ast/Symbol.h"
#include "frontend/types/Arena.h"

namespace segue::frontend {

/// A declaration of `name`: either as a symbol or as a tag.
struct Binding {
  Identifier *name = nullptr;
  Symbol *symbol = nullptr;
  Type *tagged = nullptr;
  Binding *shadowed = nullptr;
  unsigned depth = 0;
};

class Scopes {
public:
  enum class Kind : uint8_t { File, Block, Prototype };

  explicit Scopes(Arena &arena) : arena_(arena) {}

  void open(Kind kind) { scopes_.push_back({kind, bindings_.size()}); }
  void close();
  Kind kind() const { return scopes_.back().kind; }
  bool atFileScope() const { return scopes_.size() == 1; }
  /// What the innermost scope declares, in order.
  llvm::ArrayRef<Binding *> innermost() const { return llvm::ArrayRef(bindings_).drop_front(scopes_.back().first); }

  void bind(Binding binding);
  /// Binds in the scope around the prototypes that are open.
  void bindOutsidePrototypes(Binding binding);
  static Symbol *find(const Identifier *name) { return name->binding ? name->binding->symbol : nullptr; }
  bool isInnermost(const Binding *binding) const { return binding && binding->depth == scopes_.size(); }

private:
  struct Scope {
    Kind kind;
    size_t first;
  };

  Binding *link(Binding binding, size_t depth);

  Arena &arena_;
  std::vector<Scope> scopes_{{Kind::File, 0}};
  std::vector<Binding *> bindings_;
};

} // namespace segue::frontend
