// Draws the families' forms from the instruction table, while the compiler is built.
#include "targets/m68k/codegen/Families.h"

#include "targets/m68k/assembler/Table.h"

namespace segue::m68k {
namespace {

using codegen::Form;
using codegen::memoryOnly;
using enum Mnemonic;
using enum codegen::Trait;

constexpr Places general = dataRegisters | addressRegisters, constant = 0;

struct Sample {
  Places places;
  Operand operand;
};
constexpr std::array places{Sample{dataRegisters, reg(Reg::D0)}, Sample{addressRegisters, reg(Reg::A0)},
                            Sample{memoryOnly, mem(Reg::SP, 2)}};

constexpr Form formOf(unsigned size, ir::Cost cost, Places to, Places from = codegen::anyRegister) {
  return {uint8_t(size), uint8_t(cost.bytes), uint16_t(cost.cycles), {{{to}, {from}}}};
}

/// Adds `form`, or widens the last one if that differs only in its source's registers.
constexpr void addForm(std::vector<Form> &forms, const Form &form) {
  Form *last = forms.empty() ? nullptr : &forms.back();
  if (last && last->cycles == form.cycles && last->size == form.size && form.operands[1].places == addressRegisters &&
      last->operands[0].places == form.operands[0].places)
    last->operands[1].places |= addressRegisters;
  else
    forms.push_back(form);
}

struct Recipe {
  Mnemonic mnemonic;
  unsigned sizes = 1 | 2 | 4;
  Places destinations = general | memoryOnly;
  Places sources = general | memoryOnly;
  /// A constant that the family may have as its source, or zero for none.
  int64_t sample = 0;
  /// Whether the constant extends from a word, so that an address register can take it as one.
  bool isWord = false;
};

/// What the emitter writes for a constant that extends from a word.
constexpr Instruction withWord(const Instruction &general) {
  if (modeOf(general.slots[1]) != Mode::Address)
    return general;
  const auto mnemonic = Mnemonic(general.mnemonic);
  return mnemonic == Add || mnemonic == Sub ? instruction(Lea, 0, mem(Reg::A0, 2), reg(Reg::A0))
                                            : instruction(mnemonic, 2, general.slots[0], general.slots[1]);
}

constexpr std::vector<Form> makeForms(const Recipe &recipe) {
  std::vector<Form> forms;
  const auto consider = [&](unsigned size, Places to, Places from, const Instruction &candidate) {
    // CMPA looks at all 32 bits, and those above a word are garbage.
    if (findRow(candidate) && !(recipe.mnemonic == Cmp && to == addressRegisters && size != 4))
      addForm(forms, formOf(size, costOf(candidate), to, from));
  };
  for (const unsigned size : {1, 2, 4})
    for (const Sample &to : places) {
      if (!(recipe.sizes & size) || !(recipe.destinations & to.places))
        continue;
      consider(size, to.places, codegen::anyRegister, instruction(recipe.mnemonic, size, to.operand));
      for (const Sample &from : places)
        if (recipe.sources & from.places && (to.places & from.places) != memoryOnly)
          consider(size, to.places, from.places, instruction(recipe.mnemonic, size, from.operand, to.operand));
      Instruction withConstant = instruction(recipe.mnemonic, size, imm(recipe.sample), to.operand);
      if (recipe.mnemonic == Move && recipe.sample == 1 && to.places == dataRegisters)
        withConstant.size = 4; // MOVEQ
      if (recipe.sample)
        consider(size, to.places, constant, recipe.isWord ? withWord(withConstant) : withConstant);
    }
  return forms;
}

template <Recipe recipe>
constexpr auto forms = [] {
  std::array<Form, makeForms(recipe).size()> result{};
  std::ranges::copy(makeForms(recipe), result.begin());
  return result;
}();

template <Recipe recipe> constexpr Family familyOf(std::string_view name, unsigned traits = 0) {
  return {name, uint16_t(recipe.mnemonic), forms<recipe>, traits};
}

constexpr int64_t anyConstant = 0x55;
constexpr unsigned allSizes = 1 | 2 | 4;
constexpr Places anywhere = general | memoryOnly, dataOrMemory = dataRegisters | memoryOnly;

template <Mnemonic mnemonic> constexpr family::ByConstant byConstant(std::string_view name, unsigned traits) {
  constexpr int64_t large = 0x555;
  constexpr Places sources = mnemonic == Move ? 0 : anywhere;
  return {familyOf<Recipe{mnemonic, allSizes, anywhere, sources, large}>(name, traits),
          familyOf<Recipe{mnemonic, allSizes, anywhere, 0, large, true}>(name, traits),
          familyOf<Recipe{mnemonic, allSizes, anywhere, 0, 1, mnemonic == Move || mnemonic == Cmp}>(name, traits)};
}

template <Mnemonic mnemonic> constexpr Family bitwise(std::string_view name) {
  return familyOf<Recipe{mnemonic, allSizes, dataOrMemory, dataOrMemory, anyConstant}>(name,
                                                                                       Commutative | SetsZeroAndSign);
}
template <Mnemonic mnemonic> constexpr Family product(std::string_view name, unsigned traits = 0) {
  return familyOf<Recipe{mnemonic, 2, dataRegisters, dataOrMemory, anyConstant}>(name, traits);
}

constexpr ir::Cost on(Mnemonic mnemonic, unsigned size, Operand a, Operand b = {}) {
  return costOf(instruction(mnemonic, size, a, b));
}
constexpr Operand d = reg(Reg::D0), a = reg(Reg::A0), slot = mem(Reg::SP, 2), stack = preDecrement(Reg::SP);

constexpr std::array shiftForms{formOf(0, on(Lsl, 2, imm(1), d), dataRegisters, constant),
                                formOf(0, on(Lsl, 2, d, d), dataRegisters, dataRegisters)};
constexpr Family shift(std::string_view name, Mnemonic mnemonic) {
  return {name, uint16_t(mnemonic), shiftForms, SetsZeroAndSign};
}

constexpr std::array inData{formOf(0, on(Swap, 0, d), dataRegisters)};
constexpr std::array inGeneral{formOf(0, on(Move, 4, a, d), general)};
constexpr std::array twiceForms{formOf(1, on(Add, 1, d, d), dataRegisters), formOf(2, on(Add, 2, d, d), dataRegisters),
                                formOf(4, on(Add, 4, d, d), general), formOf(2, on(Lsl, 2, slot), memoryOnly)};
constexpr std::array exchangeForms{formOf(0, on(Exg, 0, d, a), general, general)};
constexpr std::array addressForms{formOf(0, on(Lea, 0, slot, a), addressRegisters)};
constexpr std::array testForms{formOf(0, on(Tst, 2, d), dataRegisters), formOf(2, on(Tst, 2, slot), memoryOnly),
                               formOf(1, on(Tst, 1, slot), memoryOnly), formOf(4, on(Tst, 4, slot), memoryOnly),
                               formOf(4, on(Cmp, 2, imm(0), a), addressRegisters)};
constexpr std::array bitForms{formOf(0, on(Btst, 4, imm(0), d), dataRegisters, constant),
                              formOf(0, on(Btst, 4, d, d), dataRegisters, dataRegisters),
                              formOf(1, on(Btst, 1, imm(0), slot), memoryOnly, constant)};
constexpr std::array wideForms{Form{0, 4, 16, {{{dataRegisters}, {dataRegisters}, {general}, {dataRegisters}}}}};
constexpr ir::Cost zeroing = on(Moveq, 0, imm(0), d);
constexpr std::array zeroExtendForms{formOf(0, zeroing + on(Move, 2, d, d), dataRegisters, dataRegisters),
                                     formOf(0, zeroing + on(Move, 2, slot, d), dataRegisters, memoryOnly)};
constexpr std::array loadExtendedForms{formOf(0, on(Move, 2, slot, a), addressRegisters),
                                       formOf(0, on(Move, 2, slot, d) + on(Ext, 4, d), dataRegisters)};
constexpr std::array pushForms{formOf(0, on(Move, 2, d, stack), general),
                               formOf(0, on(Move, 2, slot, stack), memoryOnly),
                               formOf(0, on(Move, 2, imm(1), stack), constant)};
constexpr std::array pushBlockForms{Form{0, 10, 100, {{{addressRegisters}, {addressRegisters}, {dataRegisters}}}}};
constexpr std::array callForms{formOf(0, on(Jsr, 0, mem(Reg::A0)), addressRegisters),
                               formOf(0, on(Jsr, 0, label(SymbolId(1))), constant)};

constexpr Family exchange{"exg", uint16_t(Exg), exchangeForms, KeepsFlags};
constexpr auto registerNames = std::to_array<std::string_view>(
    {"d0", "d1", "d2", "d3", "d4", "d5", "d6", "d7", "a0", "a1", "a2", "a3", "a4", "a5", "a6"});

} // namespace

constexpr codegen::AddressMode plainAddress{{{{addressRegisters}}}, false, Plain};
constexpr codegen::AddressMode wordIndexed{{{{addressRegisters}, {general}}}, false, WordSized};
constexpr codegen::AddressMode longIndexed{{{{addressRegisters}, {general}}}, false, LongSized};

namespace family {

constexpr Family move = familyOf<Recipe{Move}>("move", Copy);
constexpr Family moveInMemory{"move", uint16_t(Move)};
constexpr ByConstant load = byConstant<Move>("load", 0);
constexpr ByConstant add = byConstant<Add>("add", Commutative | SetsZeroAndSign);
constexpr ByConstant subtract = byConstant<Sub>("sub", SetsZeroAndSign);
constexpr ByConstant compare = byConstant<Cmp>("cmp", 0);
constexpr Family bitAnd = bitwise<And>("and");
constexpr Family bitOr = bitwise<Or>("or");
constexpr Family bitXor = bitwise<Eor>("eor");
constexpr Family bitNot = familyOf<Recipe{Not}>("not", SetsZeroAndSign);
constexpr Family negate = familyOf<Recipe{Neg}>("neg", SetsZeroAndSign);
constexpr Family clear = familyOf<Recipe{Clr}>("clr");
constexpr Family swap{"swap", uint16_t(Swap), inData};
constexpr Family extend{"ext", uint16_t(Ext), inData, SetsZeroAndSign};
constexpr Family loadAddress{"lea", uint16_t(Lea), addressForms, KeepsFlags};
constexpr Family loadBase{"base", uint16_t(Lea), addressForms, KeepsFlags};
constexpr Family mulu = product<Mulu>("mulu", Commutative);
constexpr Family muls = product<Muls>("muls", Commutative);
constexpr Family divu = product<Divu>("divu");
constexpr Family divs = product<Divs>("divs");
constexpr Family lsl = shift("lsl", Lsl);
constexpr Family lsr = shift("lsr", Lsr);
constexpr Family asr = shift("asr", Asr);
constexpr Family rol = shift("rol", Rol);
constexpr Family ror = shift("ror", Ror);
constexpr Family addWord = familyOf<Recipe{Add, 2, addressRegisters}>("adda.w", KeepsFlags);
constexpr Family subtractWord = familyOf<Recipe{Sub, 2, addressRegisters}>("suba.w", KeepsFlags);
constexpr Family countDown = familyOf<Recipe{Subq, allSizes, dataOrMemory, 0, 1}>("countdown");
constexpr Family test{"tst", uint16_t(Tst), testForms, TestsZero};
constexpr Family testBit{"btst", uint16_t(Btst), bitForms};
constexpr Family compareWide{"cmp64", uint16_t(Sub), wideForms, EarlyResult};
constexpr Family addWide{"add64", uint16_t(Add), wideForms, EarlyResult};
constexpr Family subtractWide{"sub64", uint16_t(Sub), wideForms, EarlyResult};
constexpr Family zeroExtend{"zext", 0, zeroExtendForms, EarlyResult};
constexpr Family extendWord{"sext", 0, inGeneral, SetsZeroAndSign};
constexpr Family loadExtended{"sextload", 0, loadExtendedForms};
constexpr Family insert = familyOf<Recipe{Move, 1 | 2, dataRegisters}>("insert");
constexpr Family spreadSign{"sign", 0, inData};
constexpr Family twice{"twice", 0, twiceForms, SetsZeroAndSign};
constexpr Family push{"push", 0, pushForms};
constexpr Family pushAddress{"pea", uint16_t(Pea), codegen::anyForm, KeepsFlags};
constexpr Family pushBlock{"pushblock", 0, pushBlockForms, EarlyResult};
constexpr Family call{"jsr", 0, callForms};
constexpr Family jumpThroughTable{"switch", 0, inData};
constexpr Family allocateStack{"alloca", 0, inGeneral};
constexpr Family saveStack{"getsp", 0, inGeneral};
constexpr Family restoreStack{"setsp", 0, inGeneral};

} // namespace family

constexpr codegen::RegisterFile registerFile{
    .names = registerNames,
    .move = &family::move,
    .exchange = &exchange,
    .saving = {.bytes = 1, .cycles = 20}, // Its share of two MOVEMs.
    .smallestSlot = 2,
    .flagless = addressRegisters,
};

} // namespace segue::m68k
