#include "targets/codegen/Convention.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/MathExtras.h>

namespace segue::codegen {

unsigned wordCount(ir::Type type, const ir::DataLayout &layout) {
  return llvm::divideCeil(type.bits(), layout.wordBits);
}

/// Gives `words` their offsets as an argument at `start`, and returns the bytes that it takes.
static uint32_t placeOnStack(std::span<Passage> words, uint32_t start, bool isStruct, const ir::DataLayout &layout) {
  const uint32_t each = llvm::alignTo(words.front().bytes, layout.stackSlotBytes);
  for (const auto [index, word] : llvm::enumerate(words)) {
    word.offset = start + (each * (layout.bigEndian ? words.size() - 1 - index : index));
    if (!isStruct)
      word.bytes = each;
  }
  return each * words.size();
}

Interface resolve(const Convention &convention, const ir::Signature &signature, const ir::DataLayout &layout) {
  Interface interface{.clobbers = convention.clobbers, .calleePops = convention.calleePops && !signature.variadic};
  const auto inMemoryOrder = [&](unsigned word, unsigned count) { return layout.bigEndian ? count - 1 - word : word; };
  for (unsigned word = 0, count = wordCount(signature.result, layout); word < count; ++word)
    interface.results.push_back(convention.results[inMemoryOrder(word, count)]);
  std::span<const Place> general = convention.arguments, pointers = convention.pointerArguments;
  llvm::SmallVector<unsigned, 8> stacked;
  for (const auto [index, parameter] : llvm::enumerate(signature.parameters)) {
    const unsigned count = parameter.copiedBytes ? 1 : wordCount(parameter.type, layout);
    const uint32_t bytes = parameter.copiedBytes ? parameter.copiedBytes : parameter.type.bytes() / count;
    auto &words = interface.parameters.emplace_back(count, Passage{.bytes = bytes});
    auto &free = parameter.type.isPointer() && !convention.pointerArguments.empty() ? pointers : general;
    if (!stacked.empty() || parameter.copiedBytes || signature.variadic || count > free.size()) {
      stacked.push_back(index);
      continue;
    }
    for (unsigned word = 0; word < count; ++word)
      words[word].places = setOf(free[inMemoryOrder(word, count)]);
    free = free.subspan(count);
  }
  if (convention.firstArgumentHighest)
    std::ranges::reverse(stacked);
  for (const unsigned index : stacked)
    interface.stackBytes += placeOnStack(interface.parameters[index], interface.stackBytes,
                                         signature.parameters[index].copiedBytes, layout);
  return interface;
}

} // namespace segue::codegen
