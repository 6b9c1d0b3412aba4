// What the parsers of all assembly languages share: passes, names and arithmetic.
//
// A statement may use a name that is defined further on, or the distance between two labels, which is known only after
// layout. Either is taken from the previous pass. Passes repeat until one changes nothing, and only that one's mistakes
// count. A file that looks neither ahead nor at distances takes a single pass.
#pragma once

#include <llvm/ADT/DenseMap.h>

#include "targets/assembler/Layout.h"
#include "targets/assembler/text/Scanner.h"
#include "targets/assembler/text/Source.h"

namespace segue::assembler {

/// What an expression or a name stands for.
struct Term {
  Operand operand{.kind = Operand::Kind::Immediate};
  // For a syntax whose labels have types.
  int32_t type = 0;
  uint32_t length = 1;
  SymbolId segment = SymbolId::None;

  static Term of(Value value) { return {{.kind = Operand::Kind::Immediate, .value = value}}; }
  static Term number(int64_t value) { return of(Value::number(value)); }
  bool operator==(const Term &) const = default;
};

enum class Operator : uint8_t {
  Add,
  Subtract,
  Multiply,
  Divide,
  Remainder,
  ShiftLeft,
  ShiftRight,
  And,
  Or,
  Xor,
  // These give -1 for true.
  Equal,
  NotEqual,
  Less,
  LessOrEqual,
  Greater,
  GreaterOrEqual,
};

class Parser {
public:
  Parser(const Parser &) = delete;
  Parser &operator=(const Parser &) = delete;
  virtual ~Parser() = default;

  std::optional<Unit> parse(const std::string &path);

protected:
  enum class Binding : uint8_t { Label, External, Constant, Variable };
  struct Name {
    Binding binding = Binding::Label;
    Term term;
    SymbolId symbol = SymbolId::None; ///< The same in every pass.
    SourceLocation where;
    unsigned pass = 0;           ///< The last that defined it.
    std::optional<Term> settled; ///< What it was at the end of the previous pass.
  };
  /// Counts a level of recursion while it lives.
  class Nesting {
  public:
    explicit Nesting(Parser &parser);
    Nesting(const Nesting &) = delete;
    Nesting &operator=(const Nesting &) = delete;
    ~Nesting() { --depth_; }

  private:
    unsigned &depth_;
  };

  Parser(Scanner::NameRule nameRule, bool foldsCase, Encoder &encoder, const ParseOptions &options,
         Diagnostics &diagnostics)
      : in(nameRule),
        source(options, diagnostics),
        options(options),
        foldsCase_(foldsCase),
        encoder_(encoder),
        diagnostics_(diagnostics) {}

  virtual void beginPass() = 0;
  virtual void statement(llvm::StringRef line) = 0;
  virtual void endPass() = 0;
  /// Where the next item goes.
  virtual Piece &currentPiece() = 0;

  /// Runs `action` for the statement at `at`, and keeps any Mistake that it throws.
  void attempt(SourceLocation at, llvm::function_ref<void()> action);
  template <class Content> void emit(Content content) { currentPiece().add(std::move(content), where); }
  void emitBytes(llvm::StringRef bytes);
  void emitZeros(int64_t count, unsigned size);
  /// Counts data that a short statement makes much of.
  void charge(uint64_t bytes);

  /// Null if it is not defined, here or further on. If case is folded, an exact match still comes first.
  Name *find(llvm::StringRef name);
  bool isDefinedExactly(llvm::StringRef name) const;
  /// Throws if it is not defined.
  Name &lookUp(llvm::StringRef name);
  bool isDefinedSoFar(llvm::StringRef name) const;
  /// A label or external gets its value here. Only a variable can be given a different meaning later.
  Name &define(llvm::StringRef name, Binding binding, Term term = {});
  /// Declares a name that another file defines, unless this one does.
  SymbolId declareExternal(const std::string &name, const Term &term = {});
  void makeCommon(SymbolId symbol, int64_t count, int64_t size, int64_t alignment);
  /// Makes a label or constant known to other files as `spelling`.
  void makePublic(Name &name, std::string spelling, bool isWeak);
  /// A new label at the current place.
  Value here();
  /// Asks for another pass.
  void unsettle() { changed_ = true; }

  Value apply(Operator operation, const Value &left, const Value &right);
  static int64_t numberIn(const Term &term);
  static uint32_t checkedAlignment(int64_t boundary);
  static int64_t packCharacters(llvm::StringRef text);

  Scanner in;
  Source source;
  Unit unit;
  SourceLocation where;
  const ParseOptions &options;

private:
  void runPass(const std::string &path);
  bool isSettled();
  Name *findSimilar(llvm::StringRef name, unsigned pass) const;
  int64_t distance(SymbolId to, SymbolId from);

  bool foldsCase_;
  Encoder &encoder_;
  Diagnostics &diagnostics_;
  llvm::StringMap<Name> names_;
  llvm::StringMap<Name *> folded_;
  /// The labels that `here` has made for each line, and how many of them this pass has used.
  llvm::DenseMap<uint64_t, std::vector<SymbolId>> places_;
  llvm::DenseMap<uint64_t, size_t> placesUsed_;
  std::vector<Layout::Place> layout_;
  std::vector<Mistake> mistakes_;
  unsigned pass_ = 0, depth_ = 0;
  uint64_t charged_ = 0;
  bool guessed_ = false, changed_ = false, needsLayout_ = false;
};

} // namespace segue::assembler
