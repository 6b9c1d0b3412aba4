// The MASM parser. Its parts are in the files named beside them.
#pragma once

#include "targets/assembler/text/Parser.h"
#include "targets/i8086/assembler/Table.h"
#include "targets/i8086/assembler/masm/Masm.h"

namespace segue::i8086::masm {

using assembler::Mistake;
using assembler::Piece;
using assembler::Term;

/// A Term's type is the size of a variable, or one of these for a label in code. Zero is none.
namespace type {
inline constexpr int32_t Near = -1, Far = -2, Short = -3;
} // namespace type

class Parser final : public assembler::Parser {
public:
  Parser(const Options &target, assembler::Encoder &encoder, const assembler::ParseOptions &options,
         Diagnostics &diagnostics)
      : assembler::Parser(nameLength, true, encoder, options, diagnostics), target_(target) {}

  struct Statement {
    llvm::StringRef keyword; ///< In lower case.
    std::string name;        ///< What stood before the keyword, if anything.
  };
  struct Directive {
    enum Form : uint8_t {
      Plain,
      Named,      ///< A name comes before it.
      MayBeNamed, ///< A name may come before it.
    };

    std::string_view keyword;
    void (Parser::*handler)(const Statement &);
    Form form = Plain;
    bool isVerbatim = false; ///< Text macros are not expanded in it.
  };

  /// `keyword` is in lower case.
  static const Directive *findDirective(llvm::StringRef keyword);
  static bool isOperator(llvm::StringRef keyword);

private:
  struct Frame {
    SymbolId symbol = SymbolId::None;
    unsigned pass = 0;
    bool isGroup = false;
    SymbolId group = SymbolId::None; ///< Of a segment.
    Piece shape;                     ///< What its pieces start as.
    Piece *main = nullptr;           ///< Gets what no `.piece` claims.
    Piece *current = nullptr;
  };
  struct Macro {
    struct Parameter {
      std::string name, fallback;
      bool isRequired = false, takesRest = false;
    };
    std::vector<Parameter> parameters;
    std::vector<std::string> locals;
    assembler::Lines body;
  };
  struct Export {
    std::string name;
    bool isWeak;
    SourceLocation where;
  };
  /// All that starts afresh in each pass.
  struct State {
    Options target;
    bool usesModel = false;
    std::string prefix; ///< For public and external names.
    unsigned radix = 10;
    std::vector<Frame *> segments; ///< Those that are open.
    bool isSimplified = false;     ///< Whether `.code` or the like opened the last of them.
    std::array<SymbolId, 4> assumed{};
    struct Procedure {
      std::string name;
      bool isFar;
      SourceLocation where;
    };
    std::vector<Procedure> procedures;
    unsigned scope = 0, anonymousLabels = 0, macroLocals = 0;
    std::vector<Export> exports;
    llvm::StringMap<Macro> macros; ///< By name in lower case, as are `texts`.
    llvm::StringMap<std::string> texts;
  };

  // Parser.cpp: statements and names.
  void beginPass() override;
  void statement(llvm::StringRef line) override;
  void endPass() override;
  bool verbatimStatement();
  void labelledStatement();
  void run(const Directive &directive, std::string name);
  std::string newName();
  std::string scoped(llvm::StringRef name) const;
  void defineLabel(const std::string &name, int32_t type, uint32_t length = 1);
  SymbolId defineExternal(const std::string &name, int32_t type);
  void label(const Statement &statement);
  void assign(const Statement &statement);
  void exports(const Statement &statement);
  void externals(const Statement &statement);
  void commons(const Statement &statement);
  void procedure(const Statement &statement);
  void endProcedure(const Statement &statement);
  void processor(const Statement &statement);
  void radix(const Statement &statement);
  void abi(const Statement &statement);
  void option(const Statement &statement);
  void end(const Statement &statement);
  void ignore(const Statement &statement);

  // Segments.cpp
  Piece &currentPiece() override;
  Frame &currentSegment();
  Frame *findFrame(llvm::StringRef name, bool exactly);
  Frame &frameOf(SymbolId symbol);
  Frame &declareFrame(const std::string &name, bool isGroup);
  Piece &addPiece(Frame &segment);
  void open(Frame &segment);
  void closeSimplified();
  void segmentAttribute(Piece &shape);
  Frame &standardSegment(const std::string &name, const char *className, bool isInGroup);
  std::string codeSegmentName() const;
  void describeModel();
  void useModel();
  void finishSegments();
  void applyAssumptions(Term &address);
  void segment(const Statement &statement);
  void endSegment(const Statement &statement);
  void group(const Statement &statement);
  void assume(const Statement &statement);
  void model(const Statement &statement);
  void simplified(const Statement &statement);
  void piece(const Statement &statement);

  // Code.cpp: instructions and data.
  void instruction(llvm::StringRef word, Mnemonic mnemonic);
  void stringInstruction(Mnemonic mnemonic, bool isSized, llvm::ArrayRef<Term> operands);
  uint32_t dataList(unsigned size);
  uint32_t dataItem(unsigned size);
  uint32_t duplicate(int64_t count, unsigned size);
  bool realNumber(unsigned size);
  void data(const Statement &statement);
  void align(const Statement &statement);
  void origin(const Statement &statement);

  // Expressions.cpp
  Term expression(unsigned precedence = 0);
  int64_t constant();
  Term combine(assembler::Operator operation, const Term &left, const Term &right);
  Term overridden();
  Term indexed();
  Term primary();
  Term number();
  Term named();
  std::optional<Term> prefixed(llvm::StringRef keyword);
  std::optional<int32_t> findType(llvm::StringRef keyword) const;
  int32_t typeName();

  // Macros.cpp: text, macros and conditionals.
  std::string expandTexts(llvm::StringRef line, unsigned depth = 0);
  bool conditional(llvm::StringRef keyword);
  bool condition(llvm::StringRef test);
  std::string textArgument();
  Macro readMacro();
  void expand(const Macro &macro, int64_t count, llvm::function_ref<std::string(int64_t copy, size_t parameter)> value);
  void invoke(const Macro &macro);
  void equate(const Statement &statement);
  void defineMacro(const Statement &statement);
  void repeat(const Statement &statement);
  void iterate(const Statement &statement);
  void exitMacro(const Statement &statement);
  void purge(const Statement &statement);
  void include(const Statement &statement);
  void comment(const Statement &statement);
  void fail(const Statement &statement);

  Options target_;
  State state_;
  unsigned pass_ = 0;
  unsigned bracketDepth_ = 0;
  std::string line_; ///< The statement, if text macros changed it.
  llvm::StringMap<Frame> frames_;
  llvm::StringMap<Frame *> foldedFrames_;
};

} // namespace segue::i8086::masm
