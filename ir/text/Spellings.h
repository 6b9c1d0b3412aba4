// The words of the text form, which the printer and the parser share. Lists are in the order of their enumerations.
#pragma once

#include <array>
#include <string_view>

#include <llvm/ADT/StringExtras.h>

#include "ir/Module.h"

namespace segue::ir::text {

using Word = std::string_view;

inline constexpr auto spaces = std::to_array<Word>({"near", "stack", "far", "huge", "nearcode", "farcode"});
inline constexpr auto parts = std::to_array<Word>({"offset", "segment"});
// The first of each of these is the default, and is not printed.
inline constexpr auto linkages = std::to_array<Word>({"external", "internal", "inline_only"});
inline constexpr auto conventions = std::to_array<Word>({"standard", "pascal", "register", "private", "interrupt"});
inline constexpr auto inlinings = std::to_array<Word>({"may_inline", "inline", "always_inline", "noinline"});

/// The relations, as sets of Less, Equal and Greater. A predicate puts `s`, `u`, `f` or `fu` (or unordered) first.
inline constexpr auto relations = std::to_array<Word>({"never", "lt", "eq", "le", "gt", "ne", "ge", "always"});

inline std::string spell(Predicate predicate) {
  std::string relation(relations[uint8_t(predicate) % relations.size()]);
  if (includes(predicate, Predicate::Float))
    return (includes(predicate, Predicate::Unordered) ? "fu" : "f") + relation;
  if (isEquality(predicate))
    return relation;
  return (isSigned(predicate) ? "s" : "u") + relation;
}

struct Flag {
  Word word;
  bool (*get)(const Attributes &);
  void (*set)(Attributes &);
};

inline constexpr std::array instructionFlags{
    Flag{"nsw", [](const Attributes &a) { return a.noSignedWrap; }, [](Attributes &a) { a.noSignedWrap = true; }},
    Flag{"nuw", [](const Attributes &a) { return a.noUnsignedWrap; }, [](Attributes &a) { a.noUnsignedWrap = true; }},
    Flag{"exact", [](const Attributes &a) { return a.exact; }, [](Attributes &a) { a.exact = true; }},
    Flag{"volatile", [](const Attributes &a) { return a.isVolatile; }, [](Attributes &a) { a.isVolatile = true; }},
    Flag{"device", [](const Attributes &a) { return a.mayReachDevice; },
         [](Attributes &a) { a.mayReachDevice = true; }},
};

template <class Owner, class Member> struct Field {
  Word word;
  Member Owner::*member;
};

inline constexpr auto variableFlags = std::to_array<Field<Variable, bool>>({{"readonly", &Variable::readOnly},
                                                                            {"tentative", &Variable::tentative},
                                                                            {"retained", &Variable::retained},
                                                                            {"weak", &Variable::weak}});
inline constexpr auto functionFlags = std::to_array<Field<Function, bool>>({{"noreturn", &Function::neverReturns},
                                                                            {"resumable", &Function::resumable},
                                                                            {"retained", &Function::retained},
                                                                            {"weak", &Function::weak}});
inline constexpr auto layoutFields =
    std::to_array<Field<DataLayout, unsigned>>({{"word", &DataLayout::wordBits},
                                                {"segment_shift", &DataLayout::segmentShift},
                                                {"align", &DataLayout::requiredAlignment},
                                                {"slot", &DataLayout::stackSlotBytes}});

inline bool isWordCharacter(char c) { return llvm::isAlnum(c) || Word("_.$@?").contains(c); }

} // namespace segue::ir::text
