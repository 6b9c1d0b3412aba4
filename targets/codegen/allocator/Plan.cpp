#include "targets/codegen/allocator/Plan.h"

#include <numeric>

namespace segue::codegen {

Plan::Plan(const Function &function, const Liveness &liveness, const Costs &costs, Places mustSave)
    : costs_(&costs), mustSave_(mustSave), spilled_(function.virtuals.size()) {
  makePieces(function, liveness);
  priceMentions(function, liveness);
  priceClobbers(function, liveness);
  tieAcrossLoops(function, liveness);
  assignHomes();
  for (const Piece &piece : pieces_) {
    if (piece.home == inMemory || contains(piece.clobbered, piece.home))
      spilled_[piece.variable] = true;
    for (uint32_t region = piece.region; piece.written && region; region = function.regionParents[region])
      if (const PieceId outer = find(piece.variable, region); outer != noPiece)
        pieces_[outer].written = true;
  }
}

Plan::PieceId Plan::find(Virtual variable, uint32_t region) const {
  if (firstPiece_.empty())
    return noPiece;
  const auto end = pieces_.begin() + firstPiece_[variable + 1];
  const auto found = std::ranges::lower_bound(pieces_.begin() + firstPiece_[variable], end, region, {}, &Piece::region);
  return found != end && found->region == region ? found - pieces_.begin() : noPiece;
}

Place Plan::home(Virtual variable, uint32_t region) const {
  const PieceId id = find(variable, region);
  return id == noPiece ? inMemory : pieces_[id].home;
}

bool Plan::isWritten(Virtual variable, uint32_t region) const {
  const PieceId id = find(variable, region);
  return id == noPiece || pieces_[id].written;
}

void Plan::makePieces(const Function &function, const Liveness &liveness) {
  struct Run {
    Segment extent;
    uint32_t region;
  };
  std::vector<Run> runs, parts;
  for (const auto [id, block] : llvm::enumerate(function.blocks))
    if (!runs.empty() && runs.back().region == block.region)
      runs.back().extent.end = liveness.extent(id).end;
    else
      runs.push_back({liveness.extent(id), block.region});

  for (Virtual variable = 0; variable < function.virtuals.size(); ++variable) {
    firstPiece_.push_back(pieces_.size());
    parts.clear();
    for (const Segment segment : liveness.range(variable).segments()) {
      auto run = llvm::partition_point(runs, [&](const Run &each) { return each.extent.end <= segment.start; });
      for (; run != runs.end() && run->extent.start < segment.end; ++run)
        parts.push_back(
            {{std::max(segment.start, run->extent.start), std::min(segment.end, run->extent.end)}, run->region});
    }
    std::ranges::stable_sort(parts, {}, &Run::region);
    for (const auto &[extent, region] : parts) {
      if (pieces_.size() == firstPiece_.back() || pieces_.back().region != region)
        pieces_.push_back({variable, region, function.virtuals[variable].allowed & costs_->registers()});
      pieces_.back().segments.push_back(extent);
      pieces_.back().length += extent.end - extent.start;
    }
  }
  firstPiece_.push_back(pieces_.size());
}

void Plan::tie(PieceId a, PieceId b, float weight) {
  pieces_[a].ties.push_back({b, weight});
  pieces_[b].ties.push_back({a, weight});
}

void Plan::priceOperand(const Instruction &instruction, unsigned index, const Block &block) {
  const Operand &operand = instruction.operands[index];
  const auto charge = [&](const Ref &ref, auto cost) {
    Piece &piece = pieces_[find(ref.variable, block.region)];
    for (const Place place : Each{piece.allowed | memoryOnly})
      piece.costs[place] += block.weight * float(cost(place));
  };
  for (const auto [part, ref] : llvm::enumerate(operand.reads)) {
    if (!ref)
      continue;
    const Demand demand = costs_->demand(instruction, index, part);
    if (part == 0 && ref.variable == operand.result.variable)
      charge(ref, [&](Place place) { return costs_->modifying(demand, place); });
    else if (part == 0 && operand.result) // It is copied wherever it is.
      charge(ref, [&](Place place) {
        const Place first = *Each{demand.registers};
        return place == inMemory ? costs_->load(first) - costs_->move(*Each{costs_->registers() & ~setOf(first)}, first)
                                 : 0;
      });
    else
      charge(ref, [&](Place place) { return costs_->reading(demand, place); });
  }
  if (!operand.result)
    return;
  pieces_[find(operand.result.variable, block.region)].written = true;
  if (operand.result.variable == operand.reads[0].variable)
    return;
  Demand demand = costs_->demand(instruction, index, 0);
  if (operand.reads[0])
    demand.fromMemory = impossible;
  charge(operand.result, [&](Place place) { return costs_->writing(demand, place); });
}

void Plan::priceMentions(const Function &function, const Liveness &liveness) {
  for (const auto [id, block] : llvm::enumerate(function.blocks))
    for (const auto [number, instruction] : llvm::enumerate(block.instructions)) {
      if (instruction.isRenaming())
        continue;
      for (unsigned index = 0; index < instruction.operands.size(); ++index)
        priceOperand(instruction, index, block);
      if (instruction.operands.empty() || !instruction.operands[0].result)
        continue;
      // A result that takes over from a value that ends here does best in the same register.
      const Ref &result = instruction.operands[0].result;
      const Ref &source = instruction.operands[instruction.isCopyOfValue() ? 1 : 0].reads[0];
      if (source && !liveness.range(source.variable).contains(liveness.readPosition(id, number) + 1))
        tie(find(result.variable, block.region), find(source.variable, block.region), block.weight / 2);
    }
}

/// A piece that is live across an instruction must get out of the registers that it destroys or insists on.
void Plan::priceClobbers(const Function &function, const Liveness &liveness) {
  struct Event {
    uint32_t position;
    double weightBefore;
  };
  std::array<std::vector<Event>, maxRegisters> events;
  std::array<double, maxRegisters> totals{};
  const auto price = [&](Place reg) { return float(costs_->load(reg)) + (float(costs_->store(reg)) / 2); };

  for (const auto [id, block] : llvm::enumerate(function.blocks))
    for (const auto [number, instruction] : llvm::enumerate(block.instructions)) {
      const uint32_t position = liveness.readPosition(id, number);
      Places taken = instruction.clobbers & costs_->registers();
      for (const auto [index, operand] : llvm::enumerate(instruction.operands)) {
        if (!operand.isValue() || instruction.has(Copy))
          continue;
        const Places only = costs_->demand(instruction, index, 0).registers;
        if (!std::has_single_bit(only) || taken & only)
          continue;
        taken |= only;
        const Virtual own = operand.result ? operand.result.variable : operand.reads[0].variable;
        if (liveness.range(own).contains(position) && liveness.range(own).contains(position + 1))
          pieces_[find(own, block.region)].costs[*Each{only}] -= block.weight * price(*Each{only});
      }
      for (const Place reg : Each{taken}) {
        events[reg].push_back({position, totals[reg]});
        totals[reg] += block.weight;
      }
    }

  const auto weightBefore = [&](Place reg, uint32_t position) {
    const auto next = std::ranges::lower_bound(events[reg], position, {}, &Event::position);
    return next == events[reg].end() ? totals[reg] : next->weightBefore;
  };
  for (Piece &piece : pieces_)
    for (const Segment segment : piece.segments)
      for (const Place reg : Each{segment.end - segment.start > 2 ? piece.allowed : 0})
        if (const double weight = weightBefore(reg, segment.end - 1) - weightBefore(reg, segment.start); weight > 0) {
          piece.costs[reg] += float(weight) * price(reg);
          piece.clobbered |= setOf(reg);
        }
}

void Plan::tieAcrossLoops(const Function &function, const Liveness &liveness) {
  for (const Block &block : function.blocks)
    for (const BlockId id : block.successors)
      if (const Block &successor = function.blocks[id]; successor.region != block.region)
        for (const Virtual variable : liveness.liveIn(id))
          tie(find(variable, block.region), find(variable, successor.region), std::min(block.weight, successor.weight));
}

float Plan::costAt(const Piece &piece, Place place) const {
  float cost = piece.costs[place];
  if (contains(mustSave_ & ~used_, place))
    cost += float(costs_->saving());
  for (const auto [other, weight] : piece.ties)
    if (pieces_[other].home != nowhere)
      cost += weight * float(costs_->move(pieces_[other].home, place));
  return cost;
}

/// What a piece gains from the best register, if it has no rivals and no neighbours.
float Plan::gain(const Piece &piece) {
  float best = piece.costs[inMemory];
  for (const Place reg : Each{piece.allowed})
    best = std::min(best, piece.costs[reg]);
  return piece.costs[inMemory] - best;
}

/// What a piece would lose by leaving its home for the best place that is free.
float Plan::lossFromEviction(const Piece &piece) const {
  float best = costAt(piece, inMemory);
  for (const Place reg : Each{piece.allowed & ~setOf(piece.home)})
    if (const float cost = costAt(piece, reg); cost < best && conflicts(piece, reg, 1).empty())
      best = cost;
  return std::max(best - costAt(piece, piece.home), 0.0F);
}

llvm::SmallVector<Plan::PieceId, 4> Plan::conflicts(const Piece &piece, Place reg, size_t tooMany) const {
  llvm::SmallVector<PieceId, 4> found;
  const auto &occupants = occupants_[reg];
  for (const Segment segment : piece.segments) {
    auto next = occupants.upper_bound(segment.start);
    if (next != occupants.begin() && std::prev(next)->second.end > segment.start)
      --next;
    for (; next != occupants.end() && next->first < segment.end; ++next) {
      if (!llvm::is_contained(found, next->second.piece))
        found.push_back(next->second.piece);
      if (found.size() == tooMany)
        return {noPiece};
    }
  }
  return found;
}

void Plan::setHome(PieceId id, Place place) {
  Piece &piece = pieces_[id];
  for (const Segment segment : piece.segments) {
    if (piece.home < maxRegisters)
      occupants_[piece.home].erase(segment.start);
    if (place < maxRegisters)
      occupants_[place].emplace(segment.start, Occupant{segment.end, id});
  }
  piece.home = place;
  used_ |= place < maxRegisters ? setOf(place) : 0;
}

/// Gives a piece its cheapest home, and returns the pieces that this evicts.
llvm::SmallVector<Plan::PieceId, 4> Plan::choose(PieceId id) {
  constexpr unsigned maxEvictions = 4, mostRivals = 48;
  setHome(id, nowhere);
  const Piece &piece = pieces_[id];
  Place best = inMemory;
  float lowest = costAt(piece, inMemory);
  llvm::SmallVector<PieceId, 4> evicted;
  for (const Place reg : Each{piece.allowed}) {
    float cost = costAt(piece, reg);
    if (cost >= lowest)
      continue;
    auto others = conflicts(piece, reg, mostRivals);
    for (const PieceId other : others) {
      const bool stays = other == noPiece || pieces_[other].evictions == maxEvictions;
      cost = stays ? lowest : cost + lossFromEviction(pieces_[other]) + 1;
      if (cost >= lowest)
        break;
    }
    if (cost < lowest) {
      lowest = cost;
      best = reg;
      evicted = std::move(others);
    }
  }
  for (const PieceId other : evicted) {
    setHome(other, nowhere);
    ++pieces_[other].evictions;
  }
  setHome(id, best);
  return evicted;
}

void Plan::assignHomes() {
  std::vector<float> density;
  density.reserve(pieces_.size());
  for (const Piece &piece : pieces_)
    density.push_back(gain(piece) / float(piece.length + 4));
  std::vector<PieceId> order(pieces_.size());
  std::ranges::iota(order, 0);
  llvm::stable_sort(order, [&](PieceId a, PieceId b) { return density[a] > density[b]; });

  // The second round lets each piece choose again, now that it knows the homes of its neighbours.
  for (int round = 0; round < 2; ++round)
    for (const PieceId first : order)
      for (llvm::SmallVector<PieceId, 8> work{first}; !work.empty();)
        llvm::append_range(work, choose(work.pop_back_val()));
}

} // namespace segue::codegen
