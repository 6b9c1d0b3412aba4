// Patterns over values, so that a rule reads like the expression that it looks for:
//
//   if (match(value, add(shl(bind(x), bind(count)), is(x))))
//
// A pattern is anything that can be called with a Value and says whether it fits. Commutative operations fit either
// way.
#pragma once

#include "ir/Module.h"

namespace segue::ir::pattern {

template <class Pattern> bool match(Value *value, const Pattern &pattern) { return pattern(value); }

inline auto any() {
  return [](Value *) { return true; };
}
/// Any value of the variable's class: Value, Constant, Instruction, Variable...
template <class Class> auto bind(Class *&variable) {
  return [&variable](Value *value) { return (variable = dyn_cast<Class>(value)) != nullptr; };
}
/// The value that `variable` has by the time that this part is tried.
template <class Class> auto is(Class *const &variable) {
  return [&variable](Value *value) { return value == variable; };
}
/// A constant, read as signed or as unsigned.
inline auto number(int64_t wanted) {
  return [wanted](Value *value) {
    const auto *constant = dyn_cast<Constant>(value);
    return constant && (constant->bits().trySExtValue() == wanted || (wanted >= 0 && constant->bits() == wanted));
  };
}
inline auto both(auto a, auto b) {
  return [=](Value *value) { return a(value) && b(value); };
}
inline auto either(auto a, auto b) {
  return [=](Value *value) { return a(value) || b(value); };
}
inline auto oneUse(auto pattern) {
  return [=](Value *value) { return value->hasOneUse() && pattern(value); };
}

inline auto operation(Opcode opcode, auto a) {
  return [=](Value *value) {
    const Instruction *found = as(opcode, value);
    return found && a(found->operand(0));
  };
}
inline auto operation(Opcode opcode, auto a, auto b) {
  return [=](Value *value) {
    const Instruction *found = as(opcode, value);
    return found && found->operandCount() == 2 &&
           ((a(found->operand(0)) && b(found->operand(1))) ||
            (found->has(trait::Commutative) && a(found->operand(1)) && b(found->operand(0))));
  };
}
inline auto compare(Predicate &predicate, auto a, auto b) {
  return [=, &predicate](Value *value) {
    if (!operation(Opcode::Compare, a, b)(value))
      return false;
    predicate = cast<Instruction>(value)->attributes.predicate;
    return true;
  };
}
inline auto select(auto condition, auto a, auto b) {
  return [=](Value *value) {
    const Instruction *found = as(Opcode::Select, value);
    return found && condition(found->operand(0)) && a(found->operand(1)) && b(found->operand(2));
  };
}

inline auto add(auto a, auto b) { return operation(Opcode::Add, a, b); }
inline auto sub(auto a, auto b) { return operation(Opcode::Sub, a, b); }
inline auto mul(auto a, auto b) { return operation(Opcode::Mul, a, b); }
inline auto sdiv(auto a, auto b) { return operation(Opcode::SDiv, a, b); }
inline auto udiv(auto a, auto b) { return operation(Opcode::UDiv, a, b); }
inline auto bitAnd(auto a, auto b) { return operation(Opcode::And, a, b); }
inline auto bitOr(auto a, auto b) { return operation(Opcode::Or, a, b); }
inline auto bitXor(auto a, auto b) { return operation(Opcode::Xor, a, b); }
inline auto shl(auto a, auto b) { return operation(Opcode::Shl, a, b); }
inline auto lshr(auto a, auto b) { return operation(Opcode::LShr, a, b); }
inline auto ashr(auto a, auto b) { return operation(Opcode::AShr, a, b); }
inline auto ptrAdd(auto a, auto b) { return operation(Opcode::PtrAdd, a, b); }
inline auto join(auto low, auto high) { return operation(Opcode::Join, low, high); }
inline auto negation(auto a) { return sub(number(0), a); }
inline auto bitNot(auto a) { return bitXor(a, number(-1)); }
inline auto trunc(auto a) { return operation(Opcode::Trunc, a); }
inline auto zext(auto a) { return operation(Opcode::ZExt, a); }
inline auto sext(auto a) { return operation(Opcode::SExt, a); }
inline auto ptrToInt(auto a) { return operation(Opcode::PtrToInt, a); }
inline auto intToPtr(auto a) { return operation(Opcode::IntToPtr, a); }
inline auto pointerCast(auto a) { return operation(Opcode::PointerCast, a); }

} // namespace segue::ir::pattern
