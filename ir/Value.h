// SSA values and the links from each to its users.
#pragma once

#include <llvm/ADT/APInt.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/iterator.h>
#include <llvm/Support/Casting.h>

#include "ir/Type.h"

namespace segue::ir {

using llvm::cast;
using llvm::dyn_cast;
using llvm::dyn_cast_if_present;
using llvm::isa;

class Instruction;
class Value;

/// One operand of an instruction, and a link in its value's list of uses.
class Use {
public:
  Value *get() const { return value_; }
  Instruction *user() const { return user_; }
  unsigned index() const;
  Use *next() const { return next_; }
  void set(Value *value);

private:
  friend class Instruction;

  Value *value_ = nullptr;
  Instruction *user_ = nullptr;
  Use *next_ = nullptr;
  Use **link_ = nullptr; ///< What points to this use, if its value keeps a list.
};

class UseIterator : public llvm::iterator_facade_base<UseIterator, std::forward_iterator_tag, Use> {
public:
  explicit UseIterator(Use *use = nullptr) : use_(use) {}
  Use &operator*() const { return *use_; }
  bool operator==(const UseIterator &other) const { return use_ == other.use_; }
  using iterator_facade_base::operator++;
  UseIterator &operator++() {
    use_ = use_->next();
    return *this;
  }

private:
  Use *use_;
};

class Value {
public:
  enum class Kind : uint8_t { Constant, Undefined, Variable, Function, Argument, Instruction };

  Value(const Value &) = delete;
  Value &operator=(const Value &) = delete;

  Kind kind() const { return kind_; }
  Type type() const { return type_; }
  /// The caller makes the operands and users agree.
  void setType(Type type) { type_ = type; }

  /// Constants and undefined values do not know their uses.
  bool tracksUses() const { return kind_ > Kind::Undefined; }
  auto uses() const { return llvm::make_range(UseIterator(firstUse_), UseIterator()); }
  /// An instruction comes once for each operand that is this value.
  auto users() const {
    return llvm::map_range(uses(), [](const Use &use) { return use.user(); });
  }
  bool isUnused() const { return !firstUse_; }
  bool hasOneUse() const { return firstUse_ && !firstUse_->next(); }
  void replaceAllUsesWith(Value *replacement);

protected:
  Value(Kind kind, Type type) : type_(type), kind_(kind) {}
  ~Value() = default;

private:
  friend class Use;

  Use *firstUse_ = nullptr;
  Type type_;
  Kind kind_;
};

/// An integer, float or pointer given by its bits. Equal constants of a module are the same object.
class Constant : public Value {
public:
  Constant(Type type, llvm::APInt bits) : Value(Kind::Constant, type), bits_(std::move(bits)) {}
  static bool classof(const Value *value) { return value->kind() == Kind::Constant; }

  const llvm::APInt &bits() const { return bits_; }
  uint64_t unsignedValue() const { return bits_.getZExtValue(); }
  int64_t signedValue() const { return bits_.getSExtValue(); }
  bool isZero() const { return bits_.isZero(); }

private:
  llvm::APInt bits_;
};

/// Whatever bits are convenient, such as those of a variable that was never set.
class Undefined : public Value {
public:
  explicit Undefined(Type type) : Value(Kind::Undefined, type) {}
  static bool classof(const Value *value) { return value->kind() == Kind::Undefined; }
};

class Argument : public Value {
public:
  Argument(Type type, unsigned index) : Value(Kind::Argument, type), index_(index) {}
  static bool classof(const Value *value) { return value->kind() == Kind::Argument; }

  unsigned index() const { return index_; }

private:
  unsigned index_;
};

} // namespace segue::ir
