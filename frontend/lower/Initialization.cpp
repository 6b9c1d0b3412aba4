// Initializing automatic objects.
#include "frontend/lower/FunctionLowering.h"

namespace segue::frontend {
namespace {

/// From this many constants on, a copy of a static image is smaller and no slower than a store for each.
constexpr size_t fewestForImage = 8;

bool isZero(const Initializer::Item &item) {
  return !item.value || (item.value->is(ExprKind::Integer) && !item.value->integer);
}

bool suitsImage(const Initializer &initializer) {
  const auto isConstant = [](const Initializer::Item &item) {
    return !item.value || item.value->isConstant() || item.value->is(ExprKind::String);
  };
  const size_t stores = initializer.items.size() - llvm::count_if(initializer.items, isZero);
  constexpr size_t bytesPerStore = 8;
  return stores >= fewestForImage && initializer.size <= stores * bytesPerStore &&
         llvm::all_of(initializer.items, isConstant);
}

} // namespace

/// Zeroes whatever the items leave out. True if it was simplest to zero everything.
bool FunctionLowering::zeroGaps(const Place &object, const Initializer &initializer) {
  llvm::SmallVector<std::pair<uint64_t, uint64_t>, 4> gaps;
  uint64_t end = 0;
  for (const Initializer::Item &item : initializer.items) {
    if (item.bitField)
      continue;
    if (item.offset > end)
      gaps.emplace_back(end, item.offset - end);
    end = item.offset + item.size;
  }
  if (end < initializer.size)
    gaps.emplace_back(end, initializer.size - end);
  const bool isAllZero = object.type->livesInMemory() && llvm::all_of(initializer.items, isZero);
  const bool zeroesAll = initializer.overwrites || gaps.size() > 2 || isAllZero;
  if (zeroesAll)
    gaps.assign(1, {0, initializer.size});
  for (const auto &[offset, size] : gaps)
    fill(partOf(object, offset, globals_.types.charType()), emit_.constant(ir::Type::integer(8), 0), size);
  return zeroesAll;
}

void FunctionLowering::initialize(const Symbol &symbol) {
  const Initializer &initializer = *symbol.initializer;
  if (symbol.isConstexpr && !symbol.isAddressTaken && symbol.type->isReal())
    return;
  Place object = placeOf(symbol);
  if (suitsImage(initializer)) {
    copy(object,
         {.address = globals_.imageOf(symbol), .type = symbol.type.unqualified(), .alignment = symbol.type->alignment},
         initializer.size);
  } else if (!symbol.type->livesInMemory() && initializer.items.empty()) {
    store(object, emit_.constant(abi_.typeOf(symbol.type), 0));
  } else {
    const bool isZeroed = zeroGaps(object, initializer) && !initializer.overwrites;
    // The items do not say whether they lie in unions.
    object.isPunned = symbol.type->livesInMemory();
    // A range of designators repeats its value, but not its effects.
    llvm::SmallDenseMap<const Expr *, Place> evaluated;
    for (const Initializer::Item &item : initializer.items) {
      if (isZeroed && isZero(item))
        continue;
      const Place part = partOf(object, item.offset, item.value ? item.value->type : symbol.type, item.bitField);
      if (!item.value)
        fill(part, emit_.constant(ir::Type::integer(8), 0), item.size);
      else if (item.value->is(ExprKind::String))
        copy(part, place(*item.value), item.size);
      else if (!item.value->hasEffects || evaluated.try_emplace(item.value, part).second)
        evaluateInto(part, *item.value);
      else if (const Place &first = evaluated[item.value]; part.type->livesInMemory())
        copy(part, first, item.size);
      else
        store(part, load(first));
    }
  }
}

} // namespace segue::frontend
