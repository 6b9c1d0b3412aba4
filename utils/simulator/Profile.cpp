#include "utils/simulator/Profile.h"

#include <algorithm>

#include <llvm/ADT/MapVector.h>

#include "ir/Diagnostics.h"

namespace segue::simulator {
namespace {

/// A C function may be named with or without its underscore.
bool isNamed(llvm::StringRef symbol, llvm::StringRef name) {
  return symbol == name || (symbol.consume_front("_") && symbol == name);
}

double percentage(u64 part, u64 total) { return total ? 100.0 * part / total : 0; }

} // namespace

void Profile::readMap(llvm::StringRef map) {
  bool inSymbols = false;
  for (llvm::StringRef line : llvm::split(map, '\n')) {
    llvm::SmallVector<llvm::StringRef> words;
    llvm::SplitString(line, words);
    if (words.size() > 1 && words[1].contains(':'))
      words.erase(words.begin() + 1);
    Symbol symbol{};
    if (!line.starts_with(' '))
      inSymbols = line.starts_with("Symbols");
    if (line.starts_with("Origin") && words.size() == 2)
      llvm::to_integer(words[1], origin_, 16);
    if (inSymbols && words.size() > 2 && llvm::to_integer(words[0], symbol.address, 16) &&
        llvm::to_integer(words[1], symbol.size, 10) && symbol.size) {
      symbol.name = words[2];
      symbols_.push_back(std::move(symbol));
    }
  }
  if (symbols_.empty())
    throw Stop("the map lists no symbols; write one by linking with -Wl,-Map=FILE");
  std::ranges::stable_sort(symbols_, {}, &Symbol::address);
}

bool Profile::hasSymbol(llvm::StringRef name) const {
  return llvm::any_of(symbols_, [&](const Symbol &symbol) { return isNamed(symbol.name, name); });
}

std::vector<Profile::Sample> Profile::samples() const {
  std::vector<Sample> samples;
  for (const auto &[loaded, cost] : costs_) {
    u32 address = loaded - loadAddress_ + origin_;
    auto after = std::ranges::upper_bound(symbols_, address, {}, &Symbol::address);
    const Symbol *symbol = after == symbols_.begin() ? nullptr : &after[-1];
    samples.push_back({address, cost, symbol && address - symbol->address < symbol->size ? symbol : nullptr});
  }
  std::ranges::sort(samples, {}, &Sample::address);
  return samples;
}

void Profile::printFunctions(llvm::raw_ostream &out) const {
  struct Row {
    u64 cycles = 0, instructions = 0, entries = 0;
  };
  llvm::MapVector<const Symbol *, Row> functions;
  u64 total = 0;
  for (const auto &[address, cost, symbol] : samples()) {
    Row &row = functions[symbol];
    row.cycles += cost.cycles;
    row.instructions += cost.count;
    row.entries += symbol && symbol->address == address ? cost.count : 0;
    total += cost.cycles;
  }
  auto rows = functions.takeVector();
  std::ranges::stable_sort(rows, std::greater(), [](const auto &row) { return row.second.cycles; });
  out << "      cycles      %  instructions    entries  function\n";
  for (const auto &[symbol, row] : rows)
    out << format("{:12} {:6.2f} {:13} {:10}  {}\n", row.cycles, percentage(row.cycles, total), row.instructions,
                  row.entries, symbol ? symbol->name : "(no symbol)");
}

void Profile::printInstructions(llvm::raw_ostream &out, llvm::StringRef function) const {
  std::vector<Sample> all = samples();
  u64 total = 0;
  for (const Sample &sample : all)
    total += sample.cost.cycles;
  out << "      cycles      %      count    each   address  place\n";
  for (const auto &[address, cost, symbol] : all)
    if (function.empty() || (symbol && isNamed(symbol->name, function)))
      out << format("{:12} {:6.2f} {:10} {:7.1f}  {:08X}{}\n", cost.cycles, percentage(cost.cycles, total), cost.count,
                    1.0 * cost.cycles / cost.count, address,
                    symbol ? format("  {}+{:#x}", symbol->name, address - symbol->address) : "");
}

} // namespace segue::simulator
