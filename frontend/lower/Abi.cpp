// IR types and signatures.
#include "frontend/lower/Abi.h"

namespace segue::frontend {

ir::Type Abi::typeOf(QualType scalar) const {
  if (scalar->isPointerLike())
    return scalar->isPointer() ? pointer(types_.spaceOf(scalar->base)) : dataPointer();
  if (scalar->isFloating())
    return ir::Type::floating(scalar->bits);
  return scalar->isInteger() ? ir::Type::integer(8 * scalar->size) : ir::Type::none();
}

ir::Type Abi::widened(ir::Type type) const {
  return type.isInteger() ? ir::Type::integer(std::max(type.bits(), types_.platform().intBits)) : type;
}

bool Abi::returnsInMemory(QualType result) const {
  return result->livesInMemory() &&
         (!std::has_single_bit(result->size) || result->size > types_.platform().largestAggregateInRegisters);
}

ir::Signature Abi::signature(const Type &function, llvm::ArrayRef<QualType> arguments) const {
  ir::Signature made{.convention = function.convention, .variadic = function.isVariadic};
  made.parameters.reserve(arguments.size() + 1);
  if (returnsInMemory(function.base))
    made.parameters.push_back({dataPointer()});
  else
    made.result = widened(function.base->livesInMemory() ? containerOf(function.base) : typeOf(function.base));
  for (const QualType type : arguments)
    if (isPassed(type))
      made.parameters.push_back(type->livesInMemory()
                                    ? ir::Parameter{pointer(ir::AddressSpace::Stack), uint32_t(type->size)}
                                    : ir::Parameter{widened(typeOf(type))});
  return made;
}

llvm::SmallVector<BitRun, 2> runsOf(const Member &field, bool bigEndian) {
  llvm::SmallVector<BitRun, 2> runs;
  // Bits are counted in the order in which they are allocated.
  const unsigned start = field.bitOffset, end = start + field.bitWidth;
  for (unsigned byte = 0, total = (end + 7) / 8; byte < total; byte += runs.back().bytes) {
    const unsigned bytes = std::bit_floor(std::min(total - byte, 8U));
    const unsigned first = std::max(start, 8 * byte), last = std::min(end, 8 * (byte + bytes));
    runs.push_back({byte, bytes, bigEndian ? (8 * (byte + bytes)) - last : first - (8 * byte), last - first,
                    bigEndian ? end - last : first - start});
  }
  return runs;
}

} // namespace segue::frontend
