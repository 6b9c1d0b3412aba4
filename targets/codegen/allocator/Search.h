// The local half of allocation: a beam search through one block.
//
// A state says which variable each register holds; any other variable is in its slot. Each instruction takes every
// state of the beam through each of its forms, with a few promising registers for each operand, moving, exchanging,
// loading and storing values as that needs. The states whose cost so far, plus their outlook, is lowest go on.
#pragma once

#include "targets/codegen/Context.h"
#include "targets/codegen/allocator/Outlook.h"

namespace segue::codegen {

struct Assignment {
  /// A variable may be in several registers.
  std::array<Virtual, maxRegisters> holders{};
  Places occupied = 0;
  /// The registers whose variable's slot is out of date.
  Places dirty = 0;

  Places find(Virtual variable) const;
  void hold(Place reg, Virtual variable, bool isDirty);
  void release(Places registers);
  bool operator==(const Assignment &) const = default;
};

/// A move between registers or a slot, and an exchange of two registers, as the allocator inserts them.
Instruction makeMove(const Function &function, const RegisterFile &file, Virtual variable, Place from, Place to);
Instruction makeExchange(const RegisterFile &file, unsigned size, Place a, Place b);

class Search {
public:
  struct Effort {
    unsigned beamWidth;
    unsigned registersTried;
  };

  Search(Function &function, const Context &context, const Costs &costs, Outlooks &outlooks, Effort effort);

  /// Allocates a block that begins with `assignment`, and leaves that as the block ends. `unsaved` are the registers
  /// whose first use will cost a save; those that get used are taken out.
  void run(BlockId block, Assignment &assignment, Places &unsaved);

private:
  /// One decision. A state's decisions are a list from the latest back.
  struct Step {
    enum class Kind : uint8_t { Move, Exchange, Commute, SwapAddress, Assign, Instruction };

    Kind kind;
    uint8_t a = 0, b = 0; ///< The places of a move or exchange; else an operand and its part.
    Place place = nowhere;
    Virtual variable = 0;
    uint32_t previous = 0;
  };
  struct State : Assignment {
    int cost = 0;
    int total = 0; ///< With the outlook.
    Places unsaved = 0;
    uint32_t lastStep = 0;
  };
  /// A register or slot that the instruction must be given.
  struct Need {
    uint8_t operand, part;
    Virtual variable, result; ///< What it reads and what it leaves there. Either may be none.
    Constraint constraint;
  };
  /// One form of the instruction, with its operands in one order.
  struct Variant {
    int cost;
    bool commuted;
    int swappedAddress; ///< The operand whose base and index have changed places, or -1.
    Places reserved;    ///< The registers that some need has no alternative to.
    llvm::SmallVector<Need, 6> needs;
  };
  /// The registers that the needs met so far read and write.
  struct Claims {
    Places read = 0, written = 0;
  };
  /// Where the value in a register should go if it has to leave. `nowhere` means that it can be dropped.
  struct Refuge {
    Place place;
    int loss;
  };
  struct Option {
    int score;
    Place reg;
    Place source; ///< Of the value to read: `reg` itself, another register or memory.
    bool exchanges;
  };

  void findVariants();
  void addVariant(const Form &form, bool commuted, int swappedAddress);
  void meet(const State &state, size_t need, Claims claims);
  void meetInMemory(const State &state, size_t need, Claims claims);
  llvm::SmallVector<Option, 12> optionsToRead(const State &state, const Need &need, Claims claims) const;
  llvm::SmallVector<Option, 12> optionsToWrite(const State &state, const Need &need, Claims claims) const;
  void take(State &state, const Need &need, const Option &option, Claims claims);
  void complete(State state, Claims claims);
  void offer(State &state);

  bool survives(Virtual variable) const { return outlooks_.after(variable) && !llvm::is_contained(results_, variable); }
  int prospect(const Outlook &outlook, Place reg, bool dirty) const;
  int entryFee(const State &state, Place reg) const { return contains(state.unsaved, reg) ? savingCost_ : 0; }
  void claim(State &state, Place reg) const;
  Refuge refuge(const State &state, Place reg, Places forbidden, Places doomed, const Outlook &outlook) const;
  int lossFromOverwriting(const State &state, Place reg, Claims claims) const;
  void flee(State &state, Place reg, Place refuge);
  void move(State &state, Virtual variable, Place from, Place to);
  void rewrite(Block &block, uint32_t lastStep);

  Function &function_;
  const RegisterFile &file_;
  const Costs &costs_;
  Outlooks &outlooks_;
  const Effort effort_;
  const unsigned wordBytes_;
  int savingCost_ = 0;

  const Instruction *instruction_ = nullptr;
  uint32_t number_ = 0;
  llvm::SmallVector<Virtual, 4> results_;
  llvm::SmallVector<Variant, 8> variants_;
  const Variant *variant_ = nullptr;
  llvm::SmallVector<Place, 16> chosen_; ///< For each need of the variant.
  unsigned completions_ = 0;

  std::vector<State> beam_, next_;
  std::vector<Step> steps_;
  llvm::SmallVector<Step, 16> tentative_; ///< The moves on the way to the state being built.
};

} // namespace segue::codegen
