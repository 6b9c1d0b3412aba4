// A switch whose cases only pick a constant becomes a load from a table, which is both smaller and quicker.
#include "ir/Builder.h"
#include "ir/analysis/CallGraph.h"
#include "ir/analysis/Range.h"
#include "ir/edit/ControlFlow.h"
#include "ir/passes/Scalar.h"

namespace segue::ir {
namespace {

constexpr unsigned fewestCases = 4, mostEntriesPerCase = 4, mostEntries = 256;

/// A constant, and the phi that gets it. Without a phi, the function returns it.
struct Outcome {
  Constant *value = nullptr;
  Instruction *phi = nullptr;
};

Outcome outcomeOf(Block *from, Block *target) {
  if (target->front().is(Opcode::Jump))
    from = std::exchange(target, target->successors()[0]);
  Instruction &first = target->front();
  if (first.is(Opcode::Return) && first.operandCount() == 1)
    return {dyn_cast<Constant>(first.operand(0))};
  if (first.is(Opcode::Phi) && !first.next()->is(Opcode::Phi))
    return {dyn_cast<Constant>(first.incoming(from)), &first};
  return {};
}

struct Table {
  int64_t first = 0;
  std::vector<Constant *> entries;
  Instruction *phi = nullptr;
};

std::optional<Table> tableFor(const Instruction &choice) {
  if (choice.operandCount() <= fewestCases || choice.operand(0)->type().bits() > 32)
    return std::nullopt;
  const auto labels = llvm::map_range(llvm::drop_begin(choice.operands()),
                                      [](Value *each) { return cast<Constant>(each)->signedValue(); });
  const int64_t lowest = *llvm::min_element(labels), count = *llvm::max_element(labels) - lowest + 1;
  const uint64_t room = std::min<uint64_t>({mostEntries, uint64_t(mostEntriesPerCase) * choice.operandCount(),
                                            llvm::maxUIntN(choice.operand(0)->type().bits())});
  if (uint64_t(count) > room)
    return std::nullopt;
  const Outcome sample = outcomeOf(choice.block(), choice.blocks()[1]),
                fallback = outcomeOf(choice.block(), choice.blocks()[0]);
  Table table{lowest, std::vector(count, fallback.phi == sample.phi ? fallback.value : nullptr), sample.phi};
  for (auto [label, target] : llvm::zip(labels, choice.blocks().drop_front())) {
    const Outcome outcome = outcomeOf(choice.block(), target);
    table.entries[label - lowest] = outcome.phi == sample.phi ? outcome.value : nullptr;
  }
  if (llvm::is_contained(table.entries, nullptr) || !sample.value->type().isInteger() ||
      sample.value->type().bits() > 64)
    return std::nullopt;
  return table;
}

Value *loadEntry(Builder &builder, const Table &table, Value *index) {
  const Type type = table.entries.front()->type();
  Range range = Range::none(type.bits());
  for (const Constant *entry : table.entries)
    range = range.unite(Range::exactly(entry->bits()));
  unsigned bytes = 1;
  while (!range.fitsUnsigned(8 * bytes) && !range.fitsSigned(8 * bytes))
    bytes *= 2;
  const bool isSigned = !range.fitsUnsigned(8 * bytes);

  Module &module = builder.module();
  Variable *data = module.addVariable(module.uniqueName(builder.function().name()), builder.layout().pointer());
  data->linkage = Linkage::Internal;
  data->defined = data->readOnly = true;
  data->alignment = std::min(bytes, builder.layout().word().bytes());
  for (const Constant *entry : table.entries)
    for (unsigned byte = 0; byte < bytes; ++byte)
      data->bytes.push_back(entry->unsignedValue() >> 8 * (builder.layout().bigEndian ? bytes - 1 - byte : byte));
  data->size = data->bytes.size();

  Value *offset = builder.binary(Opcode::Mul, builder.resize(index, builder.layout().word(), false), bytes);
  Value *entry =
      builder.load(Type::integer(8 * bytes), builder.ptrAdd(data, offset), {.alignment = uint16_t(data->alignment)});
  return builder.resize(entry, type, isSigned);
}

void useTable(Instruction &choice, const Table &table) {
  Block *block = choice.block(), *fallback = choice.blocks()[0];
  Builder builder(&choice);
  Value *index = builder.binary(Opcode::Add, choice.operand(0), -table.first);
  Value *inside = builder.compare(Predicate::Ult, index, builder.constant(index->type(), std::ssize(table.entries)));
  builder.moveTo(block->function().addBlock(block));
  Block *lookup = builder.block();
  Value *entry = loadEntry(builder, table, index);
  if (table.phi) {
    table.phi->addIncoming(entry, lookup);
    builder.jump(table.phi->block());
  } else {
    builder.insert(Opcode::Return, Type::none(), {entry});
  }
  keepOnlySuccessor(block, fallback);
  Instruction *jump = block->terminator();
  Builder(jump).branch(inside, lookup, fallback);
  jump->erase();
}

} // namespace

bool makeSwitchTables(Function &function, const PassContext &) {
  bool changed = false;
  for (Instruction *choice : instructionsOf(function, Opcode::Switch))
    if (const std::optional<Table> table = tableFor(*choice)) {
      useTable(*choice, *table);
      changed = true;
    }
  if (changed)
    removeUnreachableBlocks(function);
  return changed;
}

} // namespace segue::ir
