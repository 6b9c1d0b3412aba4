// The parser of Motorola's syntax, as Devpac and vasm have it. Its parts are in the files named beside them.
#pragma once

#include "targets/assembler/text/Parser.h"
#include "targets/m68k/assembler/Table.h"
#include "targets/m68k/assembler/motorola/Motorola.h"

namespace segue::m68k::motorola {

using assembler::Mistake;
using assembler::Piece;
using assembler::Term;

/// The fields of a line.
struct Statement {
  std::string label;
  bool isLabelQuoted = false;
  std::string keyword; ///< In lower case.
  llvm::StringRef suffix;
  llvm::StringRef operands; ///< With any comment that no semicolon marks.

  /// Never throws, since it also reads lines that are skipped.
  static Statement read(llvm::StringRef line);
  /// What the suffix says, or `usual` if there is none.
  unsigned size(unsigned usual = 2) const;
};

class Parser final : public assembler::Parser {
public:
  Parser(assembler::Encoder &encoder, const assembler::ParseOptions &options, Diagnostics &diagnostics)
      : assembler::Parser(nameLength, false, encoder, options, diagnostics) {}

private:
  struct Directive {
    enum Label : uint8_t {
      Placed,  ///< A label before it marks the current place.
      Aligned, ///< The same, once that is even, unless the directive is for bytes.
      Taken,   ///< The directive gives the label its meaning.
    };

    std::string_view keyword;
    void (Parser::*handler)(const Statement &);
    Label label = Placed;
  };
  struct Section {
    Piece shape;
    Piece *main = nullptr; ///< Gets what no `piece` claims.
  };
  struct Export {
    std::string name;
    bool isWeak;
    SourceLocation where;
  };
  /// All that starts afresh in each pass.
  struct State {
    llvm::StringMap<Section> sections;
    Section *section = nullptr;
    Piece *piece = nullptr;
    bool mayBeOdd = false;
    unsigned scope = 0, expansions = 0;
    int64_t structureOffset = 0;
    std::vector<Export> exports;
    llvm::StringMap<assembler::Lines> macros; ///< By name in lower case.
  };

  // Parser.cpp: statements, names and macros.
  static const Directive *findDirective(llvm::StringRef keyword);
  void beginPass() override;
  void statement(llvm::StringRef line) override;
  void endPass() override;
  std::string scoped(const std::string &name) const;
  std::string labelOf(const Statement &statement) const;
  void placeLabel(const Statement &statement);
  void instruction(const Statement &statement, Mnemonic mnemonic);
  bool conditional(const Statement &statement);
  bool condition(llvm::StringRef test);
  void invoke(const Statement &statement, const assembler::Lines &body);
  void defineMacro(const Statement &statement);
  void repeat(const Statement &statement);
  void exitMacro(const Statement &statement);
  void equate(const Statement &statement);
  void structure(const Statement &statement);
  void exports(const Statement &statement);
  void externals(const Statement &statement);
  void common(const Statement &statement);
  std::string fileName();
  void include(const Statement &statement);
  void abi(const Statement &statement);
  void fail(const Statement &statement);
  void end(const Statement &statement);
  void ignore(const Statement &statement);

  // Data.cpp: sections and what fills them.
  Piece &currentPiece() override;
  void enterSection(const std::string &name, Piece::Contents contents);
  void makeEven();
  void emitValue(const Value &value, unsigned size);
  void section(const Statement &statement);
  void piece(const Statement &statement);
  void constants(const Statement &statement);
  void block(const Statement &statement);
  void align(const Statement &statement);
  void origin(const Statement &statement);
  void binary(const Statement &statement);

  // Operands.cpp
  Operand operand();
  std::optional<Operand> takeRegister();
  Operand registers(Operand first);
  std::optional<Operand> indirect(const Value &displacement);
  Detail width();
  Value expression(unsigned precedence = 0);
  int64_t constant();
  Value primary();

  State state_;
};

} // namespace segue::m68k::motorola
