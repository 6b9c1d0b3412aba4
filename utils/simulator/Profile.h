// Where the cycles went: by instruction, and by function with the help of a link map.
#pragma once

#include <vector>

#include <llvm/ADT/DenseMap.h>
#include <llvm/Support/raw_ostream.h>

#include "utils/simulator/Basics.h"

namespace segue::simulator {

class Profile {
public:
  /// Takes the text of a map from segld. Without one, every address is outside the symbols.
  void readMap(llvm::StringRef map);
  bool hasSymbol(llvm::StringRef name) const;

  /// Where the image's first byte was loaded.
  void setLoadAddress(u32 address) { loadAddress_ = address; }
  void record(u32 address, u64 cycles) {
    Cost &cost = costs_[address];
    cost.cycles += cycles;
    ++cost.count;
  }

  void printFunctions(llvm::raw_ostream &out) const;
  /// Of one function, or of all if the name is empty.
  void printInstructions(llvm::raw_ostream &out, llvm::StringRef function) const;

private:
  struct Cost {
    u64 cycles = 0, count = 0;
  };
  struct Symbol {
    u32 address, size;
    std::string name;
  };
  struct Sample {
    u32 address; ///< As in the map.
    Cost cost;
    const Symbol *symbol;
  };

  std::vector<Sample> samples() const;

  llvm::DenseMap<u32, Cost> costs_;
  std::vector<Symbol> symbols_; ///< In address order.
  u32 origin_ = 0, loadAddress_ = 0;
};

} // namespace segue::simulator
