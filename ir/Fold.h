// What the pure operations compute. The optimizer and the interpreter share this one definition.
#pragma once

#include <optional>

#include <llvm/ADT/APFloat.h>

#include "ir/Module.h"

namespace segue::ir {

const llvm::fltSemantics &floatSemantics(Type type);

/// A value's bits, and how to read them.
struct TypedBits {
  Type type;
  llvm::APInt bits;
};

/// The result's bits. Nothing if the operation traps, or needs more than its operands: memory, or a segment's address.
std::optional<llvm::APInt> evaluate(const DataLayout &layout, Opcode opcode, Type type,
                                    llvm::ArrayRef<TypedBits> operands, const Attributes &attributes = {});

/// A constant or an operand that the operation always equals, or null. Makes no instruction, and keeps legal IR legal:
/// a Join of constants stays.
Value *fold(Module &module, Opcode opcode, Type type, llvm::ArrayRef<Value *> operands,
            const Attributes &attributes = {});
Value *fold(const Instruction &instruction);

} // namespace segue::ir
