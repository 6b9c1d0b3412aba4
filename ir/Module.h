// A module and what it holds: variables and functions. As values, both stand for their addresses.
#pragma once

#include <deque>
#include <memory>
#include <string>
#include <vector>

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/ADT/StringMap.h>
#include <llvm/Support/Allocator.h>

#include "ir/DataLayout.h"
#include "ir/Instruction.h"

namespace segue::ir {

class Module;

enum class Linkage : uint8_t {
  External,
  Internal,
  InlineOnly, ///< A body to inline, for a function whose real definition is elsewhere. Never emitted.
};

class Global : public Value {
public:
  static bool classof(const Value *value) { return value->kind() == Kind::Variable || value->kind() == Kind::Function; }

  /// Exactly as in assembly and objects, prefix included.
  const std::string &name() const { return name_; }
  bool isDefined() const;
  /// Whether the definition here is the one that the program will use.
  bool isFinal() const { return isDefined() && !weak; }

  Linkage linkage = Linkage::External;
  /// Kept, and treated as if outside code could reach it, even if nothing here refers to it.
  bool retained = false;
  /// Another module's definition wins over this one. If there is no definition at all, the address is null.
  bool weak = false;
  /// The segment or section that the source asked for, if any.
  std::string section;
  SourceLocation location;

protected:
  Global(Kind kind, std::string name, Type address) : Value(kind, address), name_(std::move(name)) {}

private:
  std::string name_;
};

/// An address within a variable's initial value.
struct Reference {
  enum class Part : uint8_t { Offset, Segment }; ///< Each fills a word. A far pointer takes one of each.

  uint32_t position = 0;
  Global *target = nullptr;
  int64_t addend = 0;
  Part part = Part::Offset;
};

class Variable : public Global {
public:
  Variable(std::string name, Type address) : Global(Kind::Variable, std::move(name), address) {}
  static bool classof(const Value *value) { return value->kind() == Kind::Variable; }

  bool defined = false;
  /// Declared with no initializer: other files may do the same, and one of them may give it a value.
  bool tentative = false;
  bool readOnly = false;
  /// Its address never leaves the functions that name it, and no outside code knows it. Set by inferEffects.
  bool confined = false;
  uint64_t size = 0; ///< Zero if a declaration does not say.
  uint32_t alignment = 1;
  std::vector<uint8_t> bytes;        ///< The initial value. Whatever it leaves out at the end is zero.
  std::vector<Reference> references; ///< In order of position.
  /// Where the initial value has a pointer, other than null, that was made from an integer.
  std::vector<uint32_t> integerAddresses;
};

enum class Inlining : uint8_t { Default, Hinted, Always, Never };

/// What a call of a function may do outside the function's own frame. By default, anything.
struct Effects {
  struct Access {
    bool anything = true;
    /// Whatever has an address that escapes.
    bool escaped = true;
    /// Whatever the pointers among its arguments point into.
    bool arguments = true;
    std::vector<const Variable *> variables; ///< Sorted by address.

    bool isNone() const { return !anything && !escaped && !arguments && variables.empty(); }
    bool operator==(const Access &) const = default;
  };

  Access reads, writes;
  /// It may never return, or may make a volatile access.
  bool isObservable = true;

  /// Of a function whose result depends only on its arguments.
  static Effects none() { return {{false, false, false}, {false, false, false}, false}; }
  bool operator==(const Effects &) const = default;
};

/// Iterating over a function gives its blocks, the entry first. The entry has no predecessors.
class Function : public Global {
public:
  Function(Module &module, std::string name, Type address, Signature signature);
  static bool classof(const Value *value) { return value->kind() == Kind::Function; }

  Module &module() const { return *module_; }
  const Signature &signature() const { return signature_; }
  /// Makes new arguments. The old ones stay valid, so that their uses can be replaced.
  void setSignature(Signature signature);
  void setConvention(Convention convention) { signature_.convention = convention; }
  llvm::ArrayRef<Argument *> arguments() const { return arguments_; }

  auto begin() { return blocks_.begin(); }
  auto end() { return blocks_.end(); }
  bool hasBody() const { return !blocks_.empty(); }
  Block *entry() { return &blocks_.front(); }
  /// Adds a block after `previous`, or last if that is null.
  Block *addBlock(Block *previous = nullptr);
  void moveBlock(Block *block, Block *previous = nullptr);
  /// Erases a block and its instructions. The caller sees to its successors' phis.
  void eraseBlock(Block *block);
  void eraseBody();

  /// A new instruction that is in no block yet. Builder is more convenient.
  Instruction *create(Opcode opcode, Type type, llvm::ArrayRef<Value *> operands, llvm::ArrayRef<Block *> blocks = {});

  /// Every id is below these.
  unsigned instructionLimit() const { return instructionLimit_; }
  unsigned blockLimit() const { return blockLimit_; }
  llvm::BumpPtrAllocator &arena() { return arena_; }

  Inlining inlining = Inlining::Default;
  bool neverReturns = false;
  /// Calls `setjmp`. Its variables stay in memory, and it is neither inlined nor inlined into.
  bool resumable = false;
  Effects effects;

private:
  Module *module_;
  Signature signature_;
  std::vector<Argument *> arguments_;
  llvm::BumpPtrAllocator arena_;
  llvm::SpecificBumpPtrAllocator<Block> blockArena_;
  llvm::simple_ilist<Block> blocks_;
  unsigned instructionLimit_ = 0, blockLimit_ = 0;
};

class Module {
public:
  explicit Module(DataLayout layout, std::string sourceName = {})
      : layout_(layout), sourceName_(std::move(sourceName)) {}
  Module(const Module &) = delete;
  Module &operator=(const Module &) = delete;

  const DataLayout &layout() const { return layout_; }
  const std::string &sourceName() const { return sourceName_; }

  auto functions() const { return llvm::make_pointee_range(functions_); }
  auto variables() const { return llvm::make_pointee_range(variables_); }
  Global *find(llvm::StringRef name) const { return byName_.lookup(name); }
  /// The name must be free: see uniqueName. Adding invalidates the ranges above.
  Function *addFunction(std::string name, Type address, Signature signature);
  Variable *addVariable(std::string name, Type address);
  /// `stem` if that is free, else `stem` with a suffix that no C name has.
  std::string uniqueName(llvm::StringRef stem);
  /// Erases the chosen globals, to which only chosen ones may refer.
  void eraseIf(llvm::function_ref<bool(Global &)> chosen);

  Constant *constant(Type type, const llvm::APInt &bits);
  /// `value` is cut or sign-extended to fit.
  Constant *constant(Type type, int64_t value);
  Undefined *undefined(Type type);
  /// A copy that lasts as long as the module, for a call to refer to.
  const Signature *signature(Signature signature) { return &signatures_.emplace_back(std::move(signature)); }

private:
  DataLayout layout_;
  std::string sourceName_;
  std::vector<std::unique_ptr<Function>> functions_;
  std::vector<std::unique_ptr<Variable>> variables_;
  llvm::StringMap<Global *> byName_;
  unsigned lastSuffix_ = 0;
  llvm::SpecificBumpPtrAllocator<Constant> constantArena_;
  llvm::DenseMap<std::pair<uint32_t, llvm::APInt>, Constant *> constants_;
  llvm::DenseMap<uint32_t, std::unique_ptr<Undefined>> undefined_;
  std::deque<Signature> signatures_;
};

} // namespace segue::ir
