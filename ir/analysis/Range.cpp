#include "ir/analysis/Range.h"

#include <algorithm>
#include <bit>

namespace segue::ir {
namespace {

using Wide = __int128;

/// Bounds on a mathematical integer.
struct Interval {
  Wide min, max;

  static Interval of(const Range &range, bool isSigned) {
    if (isSigned)
      return {range.signedMin(), range.signedMax()};
    return {range.unsignedMin(), range.unsignedMax()};
  }
  static Interval around(std::initializer_list<Wide> values) { return {std::min(values), std::max(values)}; }
  bool isWithin(const Interval &other) const { return min >= other.min && max <= other.max; }
};

/// The values that an interval's integers have once they are cut to `bits`.
Range wrapped(Interval interval, unsigned bits) {
  Range result(bits);
  if (interval.max - interval.min > result.mask())
    return result;
  const uint64_t low = interval.min & result.mask(), high = interval.max & result.mask();
  if (low <= high)
    return Range::ofUnsigned(bits, low, high);
  if (llvm::SignExtend64(low, bits) <= llvm::SignExtend64(high, bits))
    return Range::ofSigned(bits, llvm::SignExtend64(low, bits), llvm::SignExtend64(high, bits));
  return result;
}

/// The results of Add, Sub, Mul or Shl if there were bits enough.
std::optional<Interval> exactResult(Opcode opcode, const Range &left, const Range &right, bool isSigned) {
  const Interval a = Interval::of(left, isSigned);
  Interval b = Interval::of(right, isSigned);
  if (opcode == Opcode::Add)
    return Interval{a.min + b.min, a.max + b.max};
  if (opcode == Opcode::Sub)
    return Interval{a.min - b.max, a.max - b.min};
  if (opcode == Opcode::Shl) {
    if (right.unsignedMin() >= left.bits())
      return std::nullopt;
    b = {Wide(1) << right.unsignedMin(), Wide(1) << std::min<uint64_t>(right.unsignedMax(), left.bits() - 1)};
  }
  constexpr Interval multipliable{-(Wide(1) << 62), Wide(1) << 62};
  if (!a.isWithin(multipliable) || !b.isWithin(multipliable))
    return std::nullopt;
  return Interval::around({a.min * b.min, a.min * b.max, a.max * b.min, a.max * b.max});
}

Range lowBitsOfResult(Opcode opcode, const Range &a, const Range &b) {
  const auto knownLow = [](const Range &range) { return unsigned(std::countr_one(range.zeros() | range.ones())); };
  const auto lowZeros = [](const Range &range) { return unsigned(std::countr_one(range.zeros())); };
  const unsigned bits = a.bits();
  llvm::KnownBits known(bits);
  if (opcode == Opcode::Shl && b.unsignedMin() < bits) {
    if (b.single()) {
      known = a.knownBits();
      known <<= b.unsignedMin();
    }
    known.Zero.setLowBits(std::min<uint64_t>(bits, lowZeros(a) + b.unsignedMin()));
  } else if (opcode == Opcode::Mul) {
    known.Zero.setLowBits(std::min(bits, lowZeros(a) + lowZeros(b)));
  } else if (opcode != Opcode::Shl) {
    const uint64_t mask = llvm::maskTrailingOnes<uint64_t>(std::min(knownLow(a), knownLow(b)));
    const uint64_t value = opcode == Opcode::Add ? a.ones() + b.ones() : a.ones() - b.ones();
    known.One = value & mask;
    known.Zero = ~value & mask;
  }
  return Range::ofBits(known);
}

Range arithmetic(Opcode opcode, const Range &a, const Range &b, const Attributes &attributes) {
  const Range any(a.bits());
  if ((opcode == Opcode::Add || opcode == Opcode::Sub) && a == any &&
      (b == any || (!attributes.noSignedWrap && !attributes.noUnsignedWrap)))
    return any; // The commonest case.
  Range result = lowBitsOfResult(opcode, a, b);
  for (const bool isSigned : {false, true}) {
    std::optional<Interval> exact = exactResult(opcode, a, b, isSigned);
    if (!exact)
      continue;
    const Interval limits = Interval::of(Range(a.bits()), isSigned);
    const Interval clamped{std::max(exact->min, limits.min), std::min(exact->max, limits.max)};
    if ((isSigned ? attributes.noSignedWrap : attributes.noUnsignedWrap) && clamped.min <= clamped.max)
      exact = clamped;
    const Range narrower = result.intersect(wrapped(*exact, a.bits()));
    // Only an overflow that was ruled out leaves nothing. The program may rely on it all the same.
    if (narrower.isEmpty())
      return Range(a.bits());
    result = narrower;
  }
  return result;
}

Range quotient(const Range &dividend, const Range &divisor, bool isSigned, unsigned bits) {
  const Interval a = Interval::of(dividend, isSigned);
  Interval b = Interval::of(divisor, isSigned);
  if (b.min < 0) {
    const Wide magnitude = std::max(-a.min, a.max);
    return wrapped({-magnitude, magnitude}, bits);
  }
  b = {std::max<Wide>(b.min, 1), std::max<Wide>(b.max, 1)};
  return wrapped(Interval::around({a.min / b.min, a.min / b.max, a.max / b.min, a.max / b.max}), bits);
}

Range remainder(const Range &dividend, const Range &divisor, bool isSigned, unsigned bits) {
  const Interval a = Interval::of(dividend, isSigned), b = Interval::of(divisor, isSigned);
  const Wide largest = std::max<Wide>({-b.min, b.max, 1}) - 1;
  return wrapped({std::clamp<Wide>(a.min, -largest, 0), std::clamp<Wide>(a.max, 0, largest)}, bits);
}

Range shiftRight(const Range &value, const Range &count, bool isSigned) {
  const unsigned bits = value.bits();
  if (count.unsignedMin() >= bits)
    return Range(bits);
  const unsigned least = count.unsignedMin(), most = std::min<uint64_t>(count.unsignedMax(), bits - 1);
  const Interval a = Interval::of(value, isSigned);
  const Range bounds = wrapped(Interval::around({a.min >> least, a.min >> most, a.max >> least, a.max >> most}), bits);
  if (least != most)
    return bounds;
  llvm::KnownBits known = value.knownBits();
  known >>= least;
  return bounds.intersect(Range::ofBits(known));
}

Range bitwise(Opcode opcode, const Range &a, const Range &b) {
  const unsigned bits = a.bits();
  const unsigned significant = std::max(llvm::APInt(64, a.signedMin()).getSignificantBits(),
                                        llvm::APInt(64, b.signedMin()).getSignificantBits());
  const unsigned width = std::max<unsigned>(
      significant, std::bit_width<uint64_t>(std::max<int64_t>({a.signedMax(), b.signedMax(), 0})) + 1);
  const Range signs = Range::ofSigned(bits, llvm::minIntN(width), llvm::maxIntN(width));
  if (opcode == Opcode::And)
    return signs.intersect(Range::ofBits(a.knownBits() & b.knownBits()))
        .intersect(Range::ofUnsigned(bits, 0, std::min(a.unsignedMax(), b.unsignedMax())));
  if (opcode == Opcode::Or)
    return signs.intersect(Range::ofBits(a.knownBits() | b.knownBits()))
        .intersect(Range::ofUnsigned(bits, std::max(a.unsignedMin(), b.unsignedMin()), a.mask()));
  return signs.intersect(Range::ofBits(a.knownBits() ^ b.knownBits()));
}

Range resized(const Range &value, unsigned bits, bool isSigned) {
  const llvm::KnownBits known = value.knownBits();
  return wrapped(Interval::of(value, isSigned), bits)
      .intersect(Range::ofBits(isSigned ? known.sextOrTrunc(bits) : known.zextOrTrunc(bits)));
}

Range wideProduct(const Range &a, const Range &b, unsigned bits, bool isSigned) {
  return arithmetic(Opcode::Mul, resized(a, bits, isSigned), resized(b, bits, isSigned), {});
}

} // namespace

Range::Range(unsigned bits)
    : unsignedMax_(llvm::maxUIntN(std::min(bits, 64U))),
      signedMin_(llvm::minIntN(std::min(bits, 64U))),
      signedMax_(llvm::maxIntN(std::min(bits, 64U))),
      bits_(bits) {}

Range Range::exactly(const llvm::APInt &value) {
  Range result(value.getBitWidth());
  if (result.bits_ > 64)
    return result;
  result.unsignedMin_ = result.unsignedMax_ = result.ones_ = value.getZExtValue();
  result.signedMin_ = result.signedMax_ = value.getSExtValue();
  result.zeros_ = ~result.ones_ & result.mask();
  return result;
}

Range Range::ofUnsigned(unsigned bits, uint64_t min, uint64_t max) {
  Range result(bits);
  result.unsignedMin_ = min;
  result.unsignedMax_ = std::min(max, result.unsignedMax_);
  return result.tightened();
}

Range Range::ofSigned(unsigned bits, int64_t min, int64_t max) {
  Range result(bits);
  result.signedMin_ = std::max(min, result.signedMin_);
  result.signedMax_ = std::min(max, result.signedMax_);
  return result.tightened();
}

Range Range::ofBits(const llvm::KnownBits &known) {
  Range result(known.getBitWidth());
  if (result.bits_ > 64)
    return result;
  result.zeros_ = known.Zero.getZExtValue();
  result.ones_ = known.One.getZExtValue();
  return result.tightened();
}

Range Range::none(unsigned bits) {
  Range result(bits);
  result.empty_ = true;
  return result;
}

Range Range::tightened() const {
  if (bits_ > 64)
    return Range(bits_);
  Range r = *this;
  const uint64_t sign = uint64_t(1) << (bits_ - 1);
  const auto asSigned = [&](uint64_t value) { return llvm::SignExtend64(value, bits_); };
  r.unsignedMin_ = std::max(r.unsignedMin_, ones_);
  r.unsignedMax_ = std::min(r.unsignedMax_, possibleOnes());
  r.signedMin_ = std::max(r.signedMin_, asSigned(ones_ | (sign & ~zeros_)));
  r.signedMax_ = std::min(r.signedMax_, asSigned(possibleOnes() & (~sign | ones_)));

  // The two orders agree within the lower half of the numbers, and within the upper half.
  const uint64_t lowMin = std::max<uint64_t>(r.unsignedMin_, std::max<int64_t>(r.signedMin_, 0));
  const uint64_t lowMax = std::min<uint64_t>(r.unsignedMax_, r.signedMax_);
  const uint64_t highMin = std::max(r.unsignedMin_, r.signedMin_ & mask());
  const uint64_t highMax = std::min(r.unsignedMax_, std::min<int64_t>(r.signedMax_, -1) & mask());
  const bool hasLow = r.signedMax_ >= 0 && lowMin <= lowMax, hasHigh = r.signedMin_ < 0 && highMin <= highMax;
  if (!hasLow && !hasHigh)
    return none(bits_);
  r.unsignedMin_ = hasLow ? lowMin : highMin;
  r.unsignedMax_ = hasHigh ? highMax : lowMax;
  r.signedMin_ = asSigned(hasHigh ? highMin : lowMin);
  r.signedMax_ = asSigned(hasLow ? lowMax : highMax);

  const uint64_t common = mask() & ~llvm::maskTrailingOnes<uint64_t>(std::bit_width(r.unsignedMin_ ^ r.unsignedMax_));
  r.zeros_ |= common & ~r.unsignedMin_;
  r.ones_ |= common & r.unsignedMin_;
  return r.zeros_ & r.ones_ ? none(bits_) : r;
}

llvm::KnownBits Range::knownBits() const {
  llvm::KnownBits known(bits_);
  known.Zero = zeros_;
  known.One = ones_;
  return known;
}

std::optional<uint64_t> Range::single() const {
  return unsignedMin_ == unsignedMax_ ? std::optional(unsignedMin_) : std::nullopt;
}

Range Range::unite(const Range &other) const {
  if (empty_ || other.empty_)
    return empty_ ? other : *this;
  Range result(bits_);
  result.unsignedMin_ = std::min(unsignedMin_, other.unsignedMin_);
  result.unsignedMax_ = std::max(unsignedMax_, other.unsignedMax_);
  result.signedMin_ = std::min(signedMin_, other.signedMin_);
  result.signedMax_ = std::max(signedMax_, other.signedMax_);
  result.zeros_ = zeros_ & other.zeros_;
  result.ones_ = ones_ & other.ones_;
  return result;
}

Range Range::intersect(const Range &other) const {
  if (empty_ || other.empty_)
    return none(bits_);
  Range result(bits_);
  result.unsignedMin_ = std::max(unsignedMin_, other.unsignedMin_);
  result.unsignedMax_ = std::min(unsignedMax_, other.unsignedMax_);
  result.signedMin_ = std::max(signedMin_, other.signedMin_);
  result.signedMax_ = std::min(signedMax_, other.signedMax_);
  result.zeros_ = zeros_ | other.zeros_;
  result.ones_ = ones_ | other.ones_;
  return result == *this ? result : result.tightened();
}

Range Range::satisfying(Predicate predicate, const Range &other) const {
  if (empty_ || other.empty_)
    return none(bits_);
  if (bits_ > 64 || (predicate == Predicate::Ne && !other.single()))
    return *this;
  if (predicate == Predicate::Eq)
    return intersect(other);
  if (predicate == Predicate::Ne)
    return satisfying(Predicate::Ult, other)
        .unite(satisfying(Predicate::Ugt, other))
        .intersect(satisfying(Predicate::Slt, other).unite(satisfying(Predicate::Sgt, other)));
  Interval allowed = Interval::of(Range(bits_), isSigned(predicate));
  const Interval bound = Interval::of(other, isSigned(predicate));
  const int gap = includes(predicate, Predicate::Equal) ? 0 : 1;
  if (includes(predicate, Predicate::Less))
    allowed.max = bound.max - gap;
  else
    allowed.min = bound.min + gap;
  return allowed.min > allowed.max ? none(bits_) : intersect(wrapped(allowed, bits_));
}

std::optional<bool> Range::compare(Predicate predicate, const Range &other) const {
  if (isEquality(predicate)) {
    if (single() && single() == other.single())
      return predicate == Predicate::Eq;
    return intersect(other).isEmpty() ? std::optional(predicate == Predicate::Ne) : std::nullopt;
  }
  if (satisfying(predicate, other).isEmpty())
    return false;
  return satisfying(inverse(predicate), other).isEmpty() ? std::optional(true) : std::nullopt;
}

bool neverWraps(Opcode opcode, const Range &a, const Range &b, bool isSigned) {
  if (a.bits() > 64)
    return false;
  const std::optional<Interval> exact = exactResult(opcode, a, b, isSigned);
  return exact && exact->isWithin(Interval::of(Range(a.bits()), isSigned));
}

Range resultRange(Opcode opcode, unsigned bits, llvm::ArrayRef<Range> operands, const Attributes &attributes) {
  if (llvm::any_of(operands, [](const Range &each) { return each.isEmpty(); }))
    return Range::none(bits);
  if (bits > 64 || operands.empty() || llvm::any_of(operands, [](const Range &each) { return each.bits() > 64; }))
    return Range(bits);
  const Range &a = operands.front(), &b = operands.back();
  switch (opcode) {
  case Opcode::Add:
  case Opcode::Sub:
  case Opcode::Mul:
  case Opcode::Shl: return arithmetic(opcode, a, b, attributes);
  case Opcode::And:
  case Opcode::Or:
  case Opcode::Xor: return bitwise(opcode, a, b);
  case Opcode::SDiv:
  case Opcode::SDivWide: return quotient(a, b, true, bits);
  case Opcode::UDiv:
  case Opcode::UDivWide: return quotient(a, b, false, bits);
  case Opcode::SRem:
  case Opcode::SRemWide: return remainder(a, b, true, bits);
  case Opcode::URem:
  case Opcode::URemWide: return remainder(a, b, false, bits);
  case Opcode::LShr: return shiftRight(a, b, false);
  case Opcode::AShr: return shiftRight(a, b, true);
  case Opcode::SMulWide: return wideProduct(a, b, bits, true);
  case Opcode::UMulWide: return wideProduct(a, b, bits, false);
  case Opcode::ZExt: return resized(a, bits, false);
  case Opcode::SExt: return resized(a, bits, true);
  case Opcode::Trunc: return resized(a, bits, false).intersect(resized(a, bits, true));
  default: return Range(bits);
  }
}

} // namespace segue::ir
