// The global half of allocation: a home, register or slot, for each variable in each loop.
//
// A variable is split into one piece for each loop that it is live in. A piece knows what each place would cost it:
// the moves that its instructions would need, the calls that would destroy it, and the moves to its neighbours. Pieces
// choose in order of gain for each position that they occupy, and may evict others that gain less in all.
#pragma once

#include <map>

#include "targets/codegen/allocator/Costs.h"
#include "targets/codegen/allocator/Liveness.h"

namespace segue::codegen {

class Plan {
public:
  /// Keeps every variable in its slot.
  Plan() = default;
  /// Using one of `mustSave` costs a save and a restore.
  Plan(const Function &function, const Liveness &liveness, const Costs &costs, Places mustSave);

  Place home(Virtual variable, uint32_t region) const;
  /// Whether the loop, or one inside it, writes the variable.
  bool isWritten(Virtual variable, uint32_t region) const;
  /// Whether the variable is expected to leave its register somewhere.
  bool isSpilled(Virtual variable) const { return variable >= spilled_.size() || spilled_[variable]; }
  Places usedRegisters() const { return used_; }

private:
  using PieceId = uint32_t;
  static constexpr PieceId noPiece = ~PieceId(0);

  struct Tie {
    PieceId other;
    float weight;
  };
  struct Piece {
    Virtual variable;
    uint32_t region;
    Places allowed;
    Place home = nowhere;
    bool written = false;
    uint8_t evictions = 0;
    Places clobbered = 0;
    uint32_t length = 0;
    llvm::SmallVector<Segment, 2> segments;
    llvm::SmallVector<Tie, 2> ties;
    std::array<float, inMemory + 1> costs{};
  };
  struct Occupant {
    uint32_t end;
    PieceId piece;
  };

  PieceId find(Virtual variable, uint32_t region) const;
  void makePieces(const Function &function, const Liveness &liveness);
  void priceMentions(const Function &function, const Liveness &liveness);
  void priceOperand(const Instruction &instruction, unsigned index, const Block &block);
  void priceClobbers(const Function &function, const Liveness &liveness);
  void tieAcrossLoops(const Function &function, const Liveness &liveness);
  void tie(PieceId a, PieceId b, float weight);

  float costAt(const Piece &piece, Place place) const;
  static float gain(const Piece &piece);
  float lossFromEviction(const Piece &piece) const;
  /// Only `noPiece` if there are `tooMany`.
  llvm::SmallVector<PieceId, 4> conflicts(const Piece &piece, Place reg, size_t tooMany) const;
  llvm::SmallVector<PieceId, 4> choose(PieceId id);
  void setHome(PieceId id, Place place);
  void assignHomes();

  const Costs *costs_ = nullptr;
  Places mustSave_ = 0, used_ = 0;
  std::vector<Piece> pieces_;
  /// The pieces of a variable are together, from here to the next variable's, in order of region.
  std::vector<PieceId> firstPiece_;
  std::vector<bool> spilled_;
  std::array<std::map<uint32_t, Occupant>, maxRegisters> occupants_; ///< By start.
};

} // namespace segue::codegen
