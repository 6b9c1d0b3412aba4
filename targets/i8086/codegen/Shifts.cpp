// Shifts and rotations. The 8086 shifts one bit in about eight cycles, or four if the count is in CL, so a constant
// count is split into moves of bytes or words and the few bits that remain, in whichever direction is shorter.
#include "targets/i8086/codegen/Selector.h"

namespace segue::i8086 {

using namespace codegen;
using ir::Opcode;

static const Family &familyOf(Opcode opcode) {
  switch (opcode) {
  case Opcode::Shl: return family::shiftLeft;
  case Opcode::LShr: return family::shiftRight;
  case Opcode::AShr: return family::shiftSigned;
  default: return family::rotateLeft;
  }
}

Virtual Selector::inByteRegister(const Operand &byte) {
  if (byte.isValue() && byte.view == Whole)
    return byte.reads[0].name;
  const Virtual result = temporary();
  emit(family::moveByte, 1, {write(result), byte});
  return result;
}

Virtual Selector::widenByte(const Operand &byte, bool isSigned) {
  return change(isSigned ? family::extendByte : family::clearHigh, 2, inByteRegister(byte));
}

/// A word whose low byte is garbage.
Virtual Selector::inHighByte(const Operand &byte) {
  const Virtual result = temporary();
  emit(family::moveByte, 1, {highByte(write(result)), byte});
  return result;
}

/// The half that comes first may share the register of its source.
Virtual Selector::joinBytes(const Operand &low, const Operand &high, bool highFirst) {
  const Virtual result = temporary();
  if (highFirst)
    emit(family::moveByte, 1, {modify(inHighByte(high), result), low});
  else
    emit(family::moveByte, 1, {highByte(modify(inByteRegister(low), result)), high});
  return result;
}

Virtual Selector::signOf(Virtual value) {
  const Virtual sign = temporary();
  emit(family::signWord, 2, {write(sign), read(value)});
  return sign;
}

Virtual Selector::repeatShift(const Family &family, unsigned size, Virtual value, unsigned count) {
  if (count > 1 && options_.has186())
    return change(family, size, value, immediate(count));
  if (count > (context_.forSize() ? 2 : 4))
    return change(family, size, value, read(inRegister(immediate(count), 1)));
  const Family &once = &family == &family::shiftLeft    ? family::doubleOnce
                       : &family == &family::shiftRight ? family::halveOnce
                                                        : family;
  for (; count > 0; --count)
    value = change(once, size, value, immediate(1));
  return value;
}

Virtual Selector::shiftBy(Opcode opcode, unsigned size, ir::Value *value, unsigned count) {
  const unsigned bits = 8 * size, rest = bits - count;
  const bool isLeft = opcode == Opcode::Shl;
  if (opcode == Opcode::RotateLeft) {
    Virtual word = fetch(value);
    int remaining = count > bits / 2 ? -int(rest) : int(count);
    if (size == 2 && std::abs(remaining) > 5) {
      word = change(family::swapBytes, 1, word);
      remaining = int(count) - 8;
    }
    return repeatShift(remaining > 0 ? family::rotateLeft : family::rotateRight, size, word, std::abs(remaining));
  }
  if (opcode == Opcode::AShr && count == 15)
    return signOf(fetch(value));
  if (options_.has186() && count != 8)
    return repeatShift(familyOf(opcode), size, fetch(value), count);
  if (opcode != Opcode::AShr && rest <= (context_.forSize() ? 0 : size + 1)) { // Round the other way, then mask.
    const Virtual turned = repeatShift(isLeft ? family::rotateRight : family::rotateLeft, size, fetch(value), rest);
    return change(family::bitAnd, size, turned, immediate(isLeft ? -(1 << count) : (1 << rest) - 1));
  }
  if (count < 8 || (count > 8 && context_.forSize()))
    return repeatShift(familyOf(opcode), size, fetch(value), count);
  if (isLeft)
    return repeatShift(family::shiftLeft, 2, change(family::clearLow, 2, inHighByte(lowByteOf(value))), count - 8);
  const ir::Instruction *load = ir::as(Opcode::Load, strip(value));
  const Operand word = load && !load->attributes.isVolatile ? registerOrMemory(value) : read(inRegister(value));
  return repeatShift(familyOf(opcode), 2, widenByte(highByte(word), opcode == Opcode::AShr), count - 8);
}

/// Shifts several words as one, bit by bit through the carry. `first` sets the direction.
void Selector::shiftThrough(std::span<Virtual> words, const Family &first, unsigned count) {
  const bool isLeft = &first == &family::shiftLeft;
  for (; count > 0; --count)
    for (size_t step = 0; step < words.size(); ++step) {
      Virtual &word = words[isLeft ? step : words.size() - 1 - step];
      word = change(step == 0 ? first : isLeft ? family::carryLeft : family::carryRight, 2, word, immediate(1));
    }
}

Selector::Words Selector::shiftWide(ir::Instruction &shift, Words words, unsigned count) {
  const bool isLeft = shift.is(Opcode::Shl), isSigned = shift.is(Opcode::AShr);
  const Family &forward = familyOf(shift.opcode()), &backward = isLeft ? family::shiftRight : family::shiftLeft;
  const auto [low, high] = std::pair(words[0], words[1]);
  const bool wantsFill = isWanted(shift, isLeft ? 0 : 1);

  if (count >= (wantsFill ? 13 : 12)) { // A whole word, then back.
    if (wantsFill)
      words.insert(isLeft ? words.begin() : words.end(), isSigned ? signOf(high) : inRegister(immediate(0)));
    shiftThrough(words, backward, 16 - count);
    if (!wantsFill)
      return isLeft ? Words{0, words[0]} : Words{words[1], 0};
    return isLeft ? Words{words[0], words[1]} : Words{words[1], words[2]};
  }
  if (count < 6) {
    shiftThrough(words, forward, count);
    return words;
  }

  // A byte; then on, or else back with the byte that fell out.
  const Virtual lost = count >= 8 ? 0 : isLeft ? inByteRegister(highByte(read(high))) : inHighByte(read(low));
  if (isLeft) {
    words[1] = joinBytes(highByte(read(low)), read(high), true);
    words[0] = wantsFill || count > 8 ? change(family::clearLow, 2, inHighByte(read(low))) : inHighByte(read(low));
  } else {
    words[0] = joinBytes(highByte(read(low)), read(high), false);
    words[1] = wantsFill   ? widenByte(highByte(read(high)), isSigned)
               : count > 8 ? inByteRegister(highByte(read(high)))
                           : 0;
  }
  if (!lost) {
    shiftThrough(words, forward, count - 8);
    return words;
  }
  llvm::erase(words, 0);
  words.insert(isLeft ? words.end() : words.begin(), lost);
  shiftThrough(words, backward, 8 - count);
  return isLeft ? Words{words[0], words[1]} : Words{words[1], wantsFill ? words[2] : 0};
}

Selector::Words Selector::rotateWide(Words words, unsigned count) {
  const unsigned bytes = (count + 3) / 8;
  if (bytes == 2)
    std::swap(words[0], words[1]);
  if (bytes == 1) {
    const Virtual low = change(family::swapBytes, 1, words[0]), high = change(family::swapBytes, 1, words[1]);
    words = {temporary(), temporary()};
    emit(family::exchangeBytes, 1, {modify(low, words[0]), modify(high, words[1])});
  }
  for (unsigned done = 8 * bytes; done < count; ++done) {
    shiftThrough(words, family::shiftLeft, 1);
    words[0] = change(family::addCarry, 2, words[0], immediate(0));
  }
  if (count < 8 * bytes) {
    words.push_back(words[0]);
    shiftThrough(words, family::shiftRight, (8 * bytes) - count);
    words.pop_back();
  }
  return words;
}

void Selector::selectShift(ir::Instruction &shift) {
  const Opcode opcode = shift.opcode();
  const unsigned size = sizeOf(shift.type());
  ir::Value *value = shift.operand(0), *amount = shift.operand(1);
  std::optional<unsigned> count;
  if (const std::optional<int64_t> number = numberOf(amount))
    count = uint64_t(*number) % shift.type().bits();

  if (wordCount(shift.type()) == 1) {
    if (count)
      return copy(resultOf(shift), *count ? shiftBy(opcode, size, value, *count) : fetch(value));
    const Virtual inCl = inByteRegister(lowByteOf(amount));
    change(familyOf(opcode), size, fetch(value), read(inCl), resultOf(shift));
    return;
  }

  Words words{fetch(wordOf(value, 0)), fetch(wordOf(value, 1))};
  if (opcode == Opcode::RotateLeft) {
    words = rotateWide(words, count.value_or(0));
  } else if (count && !(context_.forSize() && *count > 2 && *count != 8)) {
    words = shiftWide(shift, words, *count);
  } else {
    const Virtual counter = count                         ? inRegister(immediate(*count))
                            : sizeOf(amount->type()) == 2 ? fetch(amount)
                                                          : widenByte(lowByteOf(amount), false);
    emit(family::shiftLoop, 2,
         {modify(words[0], resultOf(shift, 0)), modify(words[1], resultOf(shift, 1)), read(counter),
          immediate(familyOf(opcode).code), immediate(!count)});
    return;
  }
  for (const auto [index, word] : llvm::enumerate(words))
    if (isWanted(shift, index))
      copy(resultOf(shift, index), word);
}

} // namespace segue::i8086
