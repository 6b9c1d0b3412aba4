// Lowers one function's body to IR. The back end compiles this IR almost as it stands at -O0, so it is kept lean:
// conditions become branches, addresses stay in the narrowest space that reaches their object, and nothing is copied
// that need not be.
#pragma once

#include "frontend/lower/Emitter.h"
#include "frontend/lower/Globals.h"
#include "frontend/lower/Uninitialized.h"

namespace segue::frontend {

class FunctionLowering {
public:
  FunctionLowering(Globals &globals, const Symbol &symbol, ir::Function &function);
  void run();

private:
  /// Where an object is, and how it may be accessed.
  struct Place {
    ir::Value *address = nullptr;
    QualType type;
    const Member *bitField = nullptr;
    uint32_t alignment = 1;
    /// Whether other types may be used to reach the same bytes.
    bool isPunned = false;
  };

  /// How a local variable is kept.
  struct Local {
    ir::Value *address = nullptr; ///< For a variable-length array, of the pointer to it.
    ir::Value *value = nullptr;   ///< Instead, for a parameter that never changes.
    ir::Value *savedStack = nullptr;
  };

  // FunctionLowering.cpp
  void receiveParameters();
  void receive(const Symbol &parameter, QualType passed, ir::Argument *argument);
  ir::Value *defaultResult();
  ir::Value *alignedUp(ir::Builder &at, ir::Value *address, uint32_t alignment) const;
  ir::Value *allocate(uint64_t size, uint32_t alignment);
  Place temporary(QualType type);
  Local &local(const Symbol &symbol);
  void declare(const Symbol &symbol);
  void noteAccess(const Expr &object, bool writes);

  // Initialization.cpp
  void initialize(const Symbol &symbol);
  bool zeroGaps(const Place &object, const Initializer &initializer);

  // Statements.cpp
  void statement(const Stmt &code);
  void block(const Stmt &code);
  void choice(const Stmt &code);
  void loop(const Stmt &code);
  void selection(const Stmt &code);
  void computedJump(const Stmt &code);
  void returnFrom(const Stmt &code);
  void unwind(const Guard *from, const Guard *to);
  ir::Block *blockOf(const Label *label);
  ir::Block *jumpTarget(const Stmt &code);

  // Places.cpp
  Place place(const Expr &object);
  Place placeOf(const Symbol &symbol);
  Place pointee(const Expr &pointer, QualType type);
  Place partOf(const Place &whole, uint64_t offset, QualType type, const Member *bitField = nullptr);
  ir::Attributes accessTo(const Place &place) const;
  ir::Value *load(const Place &from);
  /// Gives the value that the object then has, if `isUsed`.
  ir::Value *store(const Place &to, ir::Value *value, bool isUsed = false);
  ir::Value *loadBits(const Place &from);
  void storeBits(const Place &to, ir::Value *value);
  Place memberOf(const Expr &code);
  ir::Value *sizeOf(QualType type);
  void copy(const Place &to, const Place &from, ir::Value *size);
  void copy(const Place &to, const Place &from, uint64_t size) { copy(to, from, byteCount(size)); }
  void copy(const Place &to, const Place &from) { copy(to, from, sizeOf(from.type)); }
  ir::Value *byteCount(uint64_t size) const;
  void fill(const Place &to, ir::Value *byte, uint64_t size);
  /// Puts a value of any type in an object that the expression cannot see.
  void evaluateInto(const Place &to, const Expr &source);

  // Values.cpp
  /// Null for void.
  ir::Value *value(const Expr &code);
  void discard(const Expr &code);
  ir::Value *read(const Expr &object);
  ir::Value *update(const Expr &code, bool isUsed);
  void prepare(const Expr &code);
  ir::Value *arithmetic(const Expr &code);
  ir::Value *converted(ir::Value *operand, QualType from, QualType to);
  ir::Value *normalized(ir::Value *integer, unsigned bits, bool isSigned);
  ir::Value *address(const Expr &pointer);
  ir::Value *convertedAddress(const Expr &conversion);
  ir::Value *castTo(ir::Value *pointer, ir::Type type) { return emit_.convert(ir::Opcode::PointerCast, pointer, type); }

  // Conditions.cpp
  void branch(const Expr &condition, ir::Block *ifTrue, ir::Block *ifFalse);
  void either(const Expr &condition, llvm::function_ref<void(bool)> arm);
  ir::Value *comparison(const Expr &code);
  ir::Value *isNonzero(ir::Value *scalar, bool wanted = true);
  ir::Value *chosenValue(const Expr &code);

  // Calls.cpp
  /// A result that lives in memory goes to `result`.
  ir::Value *call(const Expr &code, const Place *result);
  ir::Value *blockOperation(const Expr &code, const Expr &callee);
  ir::Value *argumentInMemory(const Expr &argument);
  Place nextArgument(const Expr &code);

  Globals &globals_;
  const Abi &abi_;
  const ir::DataLayout &layout_;
  const Symbol &symbol_;
  ir::Function &function_;
  Emitter emit_;
  llvm::DenseMap<const Symbol *, Local> locals_;
  llvm::SmallDenseMap<const Expr *, ir::Value *, 8> boundValues_;
  llvm::SmallDenseMap<const Expr *, Place, 2> boundPlaces_;
  llvm::DenseMap<const Label *, ir::Block *> labels_;
  llvm::DenseMap<const Label *, const Label *> sharedLabels_; ///< Cases that directly follow another.
  std::optional<UninitializedReads> uninitialized_;
};

} // namespace segue::frontend
