// From IR values to operands: immediates, addresses, folded loads and registers.
#include "ir/analysis/Aliases.h"
#include "ir/analysis/Loops.h"
#include "targets/codegen/select/Selector.h"

namespace segue::codegen {

using ir::Opcode;

static ir::Instruction *asSum(ir::Value *value) {
  auto *instruction = ir::dyn_cast<ir::Instruction>(strip(value));
  return instruction && (instruction->is(Opcode::Add) || instruction->is(Opcode::PtrAdd)) ? instruction : nullptr;
}

static ir::Instruction *asFrameObject(ir::Value *value) {
  auto *object = ir::dyn_cast<ir::Instruction>(strip(value));
  return object && (object->is(Opcode::Alloca) || object->is(Opcode::ArgumentAddress)) ? object : nullptr;
}

/// The global whose address, or a word of whose address, `value` is.
static ir::Global *asGlobal(ir::Value *value) {
  const ir::Instruction *part = ir::as(Opcode::Part, strip(value));
  return ir::dyn_cast<ir::Global>(part ? part->operand(0) : strip(value));
}

/// `value` without the constants that are added to it, which go into `offset`.
static ir::Value *withoutOffset(ir::Value *value, int64_t &offset) {
  constexpr unsigned deepest = 4;
  for (unsigned depth = 0; depth < deepest; ++depth) {
    const ir::Instruction *sum = asSum(value);
    const std::optional<int64_t> number = sum ? numberOf(sum->operand(1)) : std::nullopt;
    if (!number)
      break;
    offset += *number;
    value = sum->operand(0);
  }
  return strip(value);
}

/// Whether `value` is a link in a chain that only regroups or renames words.
static bool isWrapper(ir::Instruction &value) { return value.is(Opcode::Join) || strip(&value) != &value; }

/// The one instruction that really uses `value`, if there is just one.
static ir::Instruction *soleUser(ir::Value *value) {
  while (value->hasOneUse()) {
    ir::Instruction *user = *value->users().begin();
    if (!isWrapper(*user))
      return user;
    value = user;
  }
  return nullptr;
}

std::optional<Operand> Selector::asImmediate(ir::Value *value) {
  if (const std::optional<int64_t> number = numberOf(value))
    return immediate(*number);
  int64_t offset = 0;
  ir::Value *base = withoutOffset(value, offset);
  if (const std::optional<int64_t> number = numberOf(base))
    return immediate(llvm::SignExtend64(*number + offset, value->type().bits()));
  const ir::Global *global = asGlobal(base);
  if (!global || value->type().bytes() < wordBytes_)
    return std::nullopt;
  const ir::Instruction *part = ir::as(Opcode::Part, base);
  if (!part || part->attributes.immediate == 0)
    return immediate(context_.backend.addressOf(*global, offset, context_));
  if (offset || hasOneSegment())
    return std::nullopt;
  return immediate(context_.backend.segmentOf(*global, context_));
}

bool Selector::isFrameAddress(ir::Value *value) const {
  int64_t offset = 0;
  return asFrameObject(withoutOffset(value, offset));
}

bool Selector::isRematerialized(ir::Value *value) const {
  value = strip(value);
  return !value->tracksUses() || asGlobal(value) || isFrameAddress(value) || ir::as(Opcode::Segment, value);
}

void Selector::assign(Virtual result, ir::Value *value) {
  ir::Value *bare = strip(value);
  if (ir::isa<ir::Undefined>(bare))
    emit(marker, wordBytes_, {write(result)});
  else if (const std::optional<Operand> constant = asImmediate(value))
    loadImmediate(result, *constant, sizeOf(value->type()));
  else if (isFrameAddress(bare))
    loadAddress(result, addressOf(bare));
  else if (const ir::Instruction *segment = ir::as(Opcode::Segment, bare))
    loadSegment(result, ir::AddressSpace(segment->attributes.immediate));
  else if (!asGlobal(bare))
    copy(result, inRegister(bare));
  else if (const std::optional<Operand> whole = asImmediate(bare))
    loadImmediate(result, *whole, wordBytes_);
  else
    loadSegment(result, ir::AddressSpace::NearCode);
}

Virtual Selector::inRegister(ir::Value *value) {
  if (isRematerialized(value) || asImmediate(value)) {
    const Virtual result = temporary(numberOf(value) ? sizeOf(value->type()) : wordBytes_);
    assign(result, value);
    return result;
  }
  const ir::Instruction *part = ir::as(Opcode::Part, strip(value));
  const Virtual name = part ? nameOf(part->operand(0), part->attributes.immediate) : nameOf(strip(value), 0);
  wanted_.resize(function_.virtuals.size());
  wanted_[name] = true;
  return name;
}

Virtual Selector::inRegister(const Operand &constant, unsigned bytes) {
  const Virtual result = temporary(bytes);
  loadImmediate(result, constant, function_.virtuals[result].bytes);
  return result;
}

bool Selector::isInLoop() const { return loops_ && loops_->loopOf(current_->block()); }

Virtual Selector::shared(const assembler::Value &constant) {
  if (!loops_)
    return inRegister(immediate(constant));
  ir::Block *block = current_->block();
  auto known = std::ranges::find(shared_, constant, &SharedConstant::value);
  if (known == shared_.end())
    known = shared_.insert(known, {constant, temporary(), block});
  known->block = dominators_->commonDominator(known->block, block);
  while (const ir::Loop *loop = loops_->loopOf(known->block))
    known->block = dominators_->parent(loop->header());
  return known->name;
}

/// Each goes just before its first use in its block, or else where the block starts.
void Selector::defineSharedConstants() {
  for (const SharedConstant &constant : shared_) {
    const BlockId id = blockOf_[constant.block->id()];
    std::vector<Instruction> &instructions = function_.blocks[id].instructions;
    auto position = llvm::find_if(instructions, [&](const Instruction &instruction) {
      bool reads = false;
      instruction.forEachRead([&](const Ref &ref) { reads |= ref.name == constant.name; });
      return reads;
    });
    if (position == instructions.end() && function_.blocks[id].exit != Block::Exit::Jump)
      position = instructions.begin() + (id == 0);
    loadImmediate(constant.name, immediate(constant.value), wordBytes_);
    instructions.insert(position, emitted_.begin(), emitted_.end());
    emitted_.clear();
  }
}

bool Selector::foldableAt(ir::Value *value, const ir::Instruction &position) const {
  ir::Instruction *load = ir::as(Opcode::Load, strip(value));
  if (!load || load->block() != position.block() || load->type().bits() != value->type().bits() || !soleUser(load))
    return false;
  // A volatile load is selected in any case, unless this is the one time that its user is. A user with several
  // uses may be looked through by one of them.
  if (load->attributes.isVolatile)
    return soleUser(load) == &position && (position.isUnused() || position.hasOneUse()) &&
           epochs_[load->id()] + 1 == epochs_[position.id()];
  return epochs_[load->id()] == epochs_[position.id()];
}

ir::Instruction *Selector::foldable(Opcode opcode, ir::Value *value) const {
  ir::Instruction *instruction = ir::as(opcode, strip(value));
  return instruction && instruction->block() == current_->block() && soleUser(instruction) ? instruction : nullptr;
}

std::optional<Operand> Selector::asMemory(ir::Value *value) {
  if (!isFoldableLoad(value))
    return std::nullopt;
  const auto *load = ir::cast<ir::Instruction>(strip(value));
  if (load->attributes.isVolatile)
    absorb(*load);
  return memoryAt(load->operand(0));
}

Operand Selector::registerOrImmediate(ir::Value *value) {
  const std::optional<Operand> constant = asImmediate(value);
  return constant ? *constant : read(inRegister(value));
}

Operand Selector::registerOrMemory(ir::Value *value) {
  const std::optional<Operand> loaded = asMemory(value);
  return loaded ? *loaded : read(inRegister(value));
}

Operand Selector::anyOperand(ir::Value *value) {
  const std::optional<Operand> constant = asImmediate(value);
  return constant ? *constant : registerOrMemory(value);
}

/// Counts the accesses that `value` leads to, or gives up if it is needed for anything but their addresses.
static bool countAccesses(ir::Value *value, unsigned depth, const ir::Block *only, unsigned &count) {
  constexpr unsigned most = 32;
  return llvm::all_of(value->uses(), [&](const ir::Use &use) {
    ir::Instruction &user = *use.user();
    if (user.is(Opcode::Load) || user.is(Opcode::Store))
      return use.index() == 0 && (!only || user.block() == only) && ++count <= most;
    const bool passesOn = isWrapper(user) ? use.index() == 0 : asSum(&user) && !user.operand(1)->tracksUses();
    return depth && (passesOn || (!only && asSum(&user))) && countAccesses(&user, depth - 1, only, count);
  });
}

/// A sum that has to be computed anyway is better used as it is: its operands can then die.
bool Selector::isWorthFolding(ir::Instruction &sum) {
  constexpr unsigned depth = 5, mostWithIndex = 4;
  const auto variables =
      llvm::count_if(sum.operands(), [&](ir::Value *term) { return !isFrameAddress(term) && !asImmediate(term); });
  unsigned accesses = 0;
  if (variables == 2)
    return sum.block() == current_->block() && countAccesses(&sum, depth, sum.block(), accesses) &&
           accesses <= mostWithIndex;
  return variables == 0 || countAccesses(&sum, depth, nullptr, accesses);
}

/// Adds `term` as a constant or a frame object if it can be one, and else as a register. Says whether the result fits.
bool Selector::addToAddress(Address &address, ir::Value *term) {
  int64_t offset = 0;
  const std::optional<Operand> constant = asImmediate(term);
  ir::Instruction *object = asFrameObject(withoutOffset(term, offset));
  if (constant && constant->constant.part == assembler::Value::Part::Offset &&
      (constant->isNumber() || address.displacement.isNumber())) {
    if (!constant->isNumber()) {
      address.displacement.symbol = constant->constant.symbol;
      address.displacement.frame = constant->constant.frame;
    }
    address.displacement.addend += constant->constant.addend;
  } else if (object && address.slot == noSlot && !address.segment) {
    address.slot = slotOf(*object);
    address.displacement.addend += offset;
  } else {
    address.terms.push_back(term);
  }
  return accepts(address);
}

Address Selector::addressOf(ir::Value *pointer) {
  Address bare{.space = pointer->type().space()};
  if (pointer->type().hasSegment())
    bare.segment = wordOf(pointer, 1);
  Address address = bare;
  if (!addToAddress(address, wordOf(pointer, 0)))
    (address = bare).terms = {wordOf(pointer, 0)};

  constexpr unsigned mostSteps = 6;
  for (size_t index = 0, steps = 0; index < address.terms.size() && steps < mostSteps; ++steps) {
    ir::Instruction *sum = asSum(address.terms[index]);
    Address wider = address;
    wider.terms.erase(wider.terms.begin() + index);
    if (sum && sum->type().bytes() == wordBytes_ && (sum == current_ || isWorthFolding(*sum))) {
      addToAddress(wider, sum->operand(0));
      if (addToAddress(wider, sum->operand(1))) {
        address = std::move(wider);
        continue;
      }
    }
    ++index;
  }
  return address;
}

Operand Selector::memoryAt(ir::Value *pointer, int64_t offset) {
  Address address = addressOf(pointer);
  address.displacement.addend += offset;
  return memory(address);
}

/// The stores that write the words of `operation`, if they end with `last` and nothing comes between.
static llvm::SmallVector<ir::Instruction *, 4> storesOf(ir::Instruction &operation, ir::Instruction &last,
                                                        unsigned words) {
  llvm::SmallVector<ir::Instruction *, 4> stores(words);
  ir::Instruction *store = &last;
  for (unsigned found = 0; found < words; store = store->previous()) {
    if (!store || store == &operation || store->has(ir::trait::Reads))
      return {};
    if (!store->hasSideEffects())
      continue;
    ir::Instruction *part = store->is(Opcode::Store) ? ir::as(Opcode::Part, strip(store->operand(1))) : nullptr;
    if (!part || part->operand(0) != &operation || soleUser(part) != store ||
        store->operand(1)->type().bits() != part->type().bits() ||
        std::exchange(stores[part->attributes.immediate], store))
      return {};
    ++found;
  }
  return std::ranges::distance(operation.uses()) == words ? stores : decltype(stores)();
}

std::optional<Update> Selector::matchUpdate(ir::Instruction &store) const {
  ir::Value *stored = strip(store.operand(1));
  const ir::Instruction *part = ir::as(Opcode::Part, stored);
  auto *operation = ir::dyn_cast<ir::Instruction>(part ? part->operand(0) : stored);
  if (!operation || operation->block() != store.block() ||
      !(operation->has(ir::trait::Binary) || operation->is(Opcode::PtrAdd)) ||
      (!part && (soleUser(operation) != &store || operation->type().bits() != store.operand(1)->type().bits())))
    return std::nullopt;
  Update update{operation, nullptr, {&store}};
  if (part)
    update.stores = storesOf(*operation, store, wordCount(operation->type()));
  if (update.stores.empty())
    return std::nullopt;
  const auto earliest = [&](llvm::ArrayRef<ir::Instruction *> accesses) {
    return std::ranges::fold_left(accesses, UINT_MAX, [&](unsigned least, const ir::Instruction *each) {
      return std::min(least, epochs_[each->id()]);
    });
  };

  for (unsigned side = 0; side < (operation->has(ir::trait::Commutative) ? 2U : 1U); ++side) {
    update.loads.clear();
    for (const auto [index, each] : llvm::enumerate(update.stores)) {
      ir::Instruction *load = ir::as(Opcode::Load, strip(wordOf(operation->operand(side), index)));
      if (load && load->block() == store.block() && soleUser(load) == operation &&
          ir::Aliases::mustAlias(ir::Location::of(*load), ir::Location::of(*each)))
        update.loads.push_back(load);
    }
    // Volatile loads qualify too: they are still done once, and a handler can no longer come between load and store.
    const auto effects =
        llvm::count_if(update.loads, [](const ir::Instruction *load) { return load->hasSideEffects(); });
    if (update.loads.size() == update.stores.size() && earliest(update.loads) + effects == earliest(update.stores)) {
      update.operand = operation->operand(1 - side);
      return update;
    }
  }
  return std::nullopt;
}

void Selector::absorb(const Update &update) {
  for (const ir::Instruction *access : llvm::concat<ir::Instruction *const>(update.loads, update.stores))
    absorb(*access);
}

} // namespace segue::codegen
