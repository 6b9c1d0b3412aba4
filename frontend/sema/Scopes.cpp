// Binding and unbinding names.
#include "frontend/sema/Scopes.h"

namespace segue::frontend {
namespace {

Binding *&slotOf(const Binding &binding) { return binding.symbol ? binding.name->binding : binding.name->tag; }

} // namespace

Binding *Scopes::link(Binding binding, size_t depth) {
  binding.shadowed = slotOf(binding);
  binding.depth = depth;
  return slotOf(binding) = arena_.make(binding);
}

void Scopes::bind(Binding binding) { bindings_.push_back(link(binding, scopes_.size())); }

void Scopes::bindOutsidePrototypes(Binding binding) {
  size_t depth = scopes_.size(), position = bindings_.size();
  for (; scopes_[depth - 1].kind == Kind::Prototype; --depth)
    position = scopes_[depth - 1].first++;
  bindings_.insert(bindings_.begin() + ptrdiff_t(position), link(binding, depth));
}

void Scopes::close() {
  for (const Binding *binding : llvm::reverse(innermost()))
    slotOf(*binding) = binding->shadowed;
  bindings_.resize(scopes_.back().first);
  scopes_.pop_back();
}

} // namespace segue::frontend
