#include "ir/passes/loops/Linear.h"

namespace segue::ir {

namespace {

int64_t sum(int64_t a, int64_t b, unsigned bits) { return llvm::SignExtend64(uint64_t(a) + uint64_t(b), bits); }
int64_t product(int64_t a, int64_t b, unsigned bits) { return llvm::SignExtend64(uint64_t(a) * uint64_t(b), bits); }
bool vanishes(const Linear::Term &term) { return term.factor == 0; }

} // namespace

Linear Linear::of(Value *value, unsigned bits) {
  if (value->type().isPointer())
    return {.bits = bits, .base = value};
  if (const auto *known = dyn_cast<Constant>(value))
    return number(bits, known->signedValue());
  return {.bits = bits, .terms = {{value, 1}}};
}

std::optional<int64_t> Linear::ratioTo(const Linear &unit) const {
  if (bits != unit.bits || terms.size() != unit.terms.size() || unit.isZero())
    return std::nullopt;
  const int64_t own = terms.empty() ? constant : terms.front().factor;
  const int64_t other = terms.empty() ? unit.constant : unit.terms.front().factor;
  const int64_t ratio = other == -1 ? product(own, -1, bits) : own / other;
  return unit * ratio == *this ? std::optional(ratio) : std::nullopt;
}

Linear Linear::operator+(const Linear &other) const {
  assert(bits == other.bits && !(base && other.base));
  Linear result{bits, sum(constant, other.constant, bits), base ? base : other.base, terms};
  for (const Term &term : other.terms) {
    auto *same = llvm::find_if(result.terms, [&](const Term &each) { return each.value == term.value; });
    if (same == result.terms.end())
      result.terms.push_back(term);
    else
      same->factor = sum(same->factor, term.factor, bits);
  }
  llvm::erase_if(result.terms, vanishes);
  return result;
}

Linear Linear::operator*(int64_t factor) const {
  assert(!base);
  Linear result{bits, product(constant, factor, bits), nullptr, terms};
  for (Term &term : result.terms)
    term.factor = product(term.factor, factor, bits);
  llvm::erase_if(result.terms, vanishes);
  return result;
}

Linear Linear::operator-(const Linear &other) const {
  assert(!other.base || other.base == base);
  return (other.base ? withoutBase() : *this) + (other.withoutBase() * -1);
}

} // namespace segue::ir
