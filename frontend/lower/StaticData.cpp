// The bytes and addresses that a static object starts with.
#include "frontend/ast/StaticAddress.h"
#include "frontend/lower/Globals.h"

namespace segue::frontend {
namespace {

class Image {
public:
  Image(std::vector<uint8_t> &bytes, bool bigEndian) : bytes_(bytes), bigEndian_(bigEndian) {}

  /// Sets the bits that `mask` picks, in the integer of `size` bytes at `offset`.
  void put(uint64_t offset, unsigned size, uint64_t value, uint64_t mask = UINT64_MAX) {
    for (unsigned i = 0; i < size; ++i, value >>= 8, mask >>= 8) {
      uint8_t &byte = bytes_[offset + (bigEndian_ ? size - 1 - i : i)];
      byte = (byte & ~mask) | (value & mask);
    }
  }

  void put(const Initializer::Item &item) {
    const Expr *value = item.value;
    if (item.bitField) {
      for (const BitRun &run : runsOf(*item.bitField, bigEndian_))
        put(item.offset + run.byteOffset, run.bytes,
            (value->isConstant() ? value->integer : 0) >> run.place << run.lowBit,
            llvm::maxUIntN(run.width) << run.lowBit);
    } else if (value && value->is(ExprKind::Integer)) {
      put(item.offset, item.size, value->integer);
    } else if (value && value->is(ExprKind::Float)) {
      for (unsigned low = 0; low < item.size; low += 8) {
        const unsigned size = std::min<uint64_t>(item.size - low, 8);
        put(item.offset + (bigEndian_ ? item.size - low - size : low), size, value->floatWords[low / 8]);
      }
    } else if (value && value->is(ExprKind::String)) {
      std::copy_n(value->bytes, item.size, &bytes_[item.offset]);
    } else {
      std::fill_n(&bytes_[item.offset], item.size, 0);
    }
  }

private:
  std::vector<uint8_t> &bytes_;
  bool bigEndian_;
};

} // namespace

void Globals::fill(ir::Variable &variable, const Initializer &initializer) {
  uint64_t end = 0;
  for (const Initializer::Item &item : initializer.items)
    end = std::max(end, item.offset + item.size);
  variable.bytes.resize(end);
  const bool bigEndian = types.layout().bigEndian;
  const unsigned wordBytes = types.layout().word().bytes();
  Image image(variable.bytes, bigEndian);
  std::map<uint64_t, ir::Reference> references;
  for (const Initializer::Item &item : initializer.items) {
    if (!item.size)
      continue;
    image.put(item);
    if (initializer.overwrites)
      references.erase(references.lower_bound(item.offset), references.lower_bound(item.offset + item.size));
    if (item.value && item.value->is(ExprKind::Integer) && item.value->type->isPointer() && item.value->integer)
      variable.integerAddresses.push_back(item.offset);
    if (!item.value || item.value->isConstant() || item.value->is(ExprKind::String))
      continue;
    const StaticAddress address = *staticAddress(*item.value, types);
    const Expr &object = *address.object;
    ir::Global *target = object.is(ExprKind::String) ? addressOfString(object) : addressOf(*object.symbol);
    auto position = uint32_t(item.offset + (bigEndian ? item.size - wordBytes : 0));
    if (address.hasOffset) {
      references[position] = {position, target, address.offset, ir::Reference::Part::Offset};
      position += wordBytes;
    }
    // Only within a huge object does the segment depend on the offset.
    const bool isHuge = target->type().space() == ir::AddressSpace::Huge;
    if (address.hasSegment)
      references[position] = {position, target, isHuge ? address.offset : 0, ir::Reference::Part::Segment};
  }
  llvm::append_range(variable.references, llvm::make_second_range(references));
  const uint64_t kept = references.empty() ? 0 : references.rbegin()->first + wordBytes;
  while (variable.bytes.size() > kept && !variable.bytes.back())
    variable.bytes.pop_back();
}

} // namespace segue::frontend
