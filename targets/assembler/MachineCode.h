// LLVM's MC layer, for the CPUs that it can encode. Only what encoding needs is made, since start-up time counts.
#pragma once

#include <memory>
#include <span>

#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringRef.h>

namespace segue::assembler {

class MachineCode {
public:
  struct Argument {
    bool isRegister;
    int64_t value;
  };

  /// The plugin must have registered LLVM's target for `triple`.
  explicit MachineCode(llvm::StringRef triple);
  MachineCode(const MachineCode &) = delete;
  MachineCode &operator=(const MachineCode &) = delete;
  ~MachineCode();

  /// Registers and instructions go by LLVM's names, which must exist.
  unsigned findRegister(llvm::StringRef name) const;
  /// Appends to `bytes`. An operand that is both read and written is given once.
  void encode(llvm::StringRef name, std::span<const Argument> arguments, llvm::SmallVectorImpl<char> &bytes);

private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

} // namespace segue::assembler
