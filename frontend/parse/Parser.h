// A recursive-descent parser for C. It knows only the grammar, which stands above each function, and hands each
// construct to semantic analysis as soon as it has read it.
#pragma once

#include "frontend/parse/TokenStream.h"
#include "frontend/sema/Declarations.h"
#include "frontend/sema/InitializerBuilder.h"
#include "frontend/sema/Statements.h"
#include "frontend/sema/Tags.h"

namespace segue::frontend {

class Parser {
public:
  /// How deeply brackets, blocks, declarators and prefix operators may nest.
  static constexpr unsigned maxNesting = 16384;
  /// How many operators may lie on one path through an expression, as in a long sum.
  static constexpr unsigned maxOperatorDepth = 60000;
  static constexpr unsigned maxArguments = 4096;

  Parser(Preprocessor &preprocessor, SemaContext &context) : context_(context), tokens_(preprocessor, context) {}

  void translationUnit();

private:
  using StmtList = llvm::SmallVectorImpl<Stmt *>;
  enum class Naming : uint8_t { Named, Abstract, Either };

  /// Counts one level of nesting while it lives.
  class Nested {
  public:
    explicit Nested(Parser &parser);
    Nested(const Nested &) = delete;
    Nested &operator=(const Nested &) = delete;
    ~Nested() { --depth_; }

  private:
    unsigned &depth_;
  };

  /// The type specifiers that combine with each other, as they are met.
  struct TypeWords {
    /// Two bits for each keyword, which count it.
    unsigned counts = 0;
    unsigned preciseBits = 0;
  };

  // Specifiers.cpp
  static bool isTypedefName(const Token &token);
  static bool startsTypeName(const Token &token);
  bool atDeclaration();
  bool atUnknownTypeName();
  bool atStandardAttribute() { return tokens_.at(TokenKind::LeftBracket) && tokens_.peek().is(TokenKind::LeftBracket); }
  Specifiers specifiers(const Attributes &leading = {});
  bool specifier(Specifiers &result, TypeWords &words);
  void storageClass(Specifiers &result);
  void typeWord(TypeWords &words);
  QualType soleTypeSpecifier(Specifiers &result);
  QualType combinedType(TypeWords words, SourceLocation where);
  QualType typeofSpecifier();
  void alignmentSpecifier(Attributes &result);
  bool modifier(Modifiers &result);
  void attributes(Attributes &result);
  void attribute(Attributes &result, bool isStandard);
  void skipBalanced();

  // Tags.cpp
  QualType taggedType();
  void memberList(Type &record, Attributes &attributes);
  void memberDeclaration(RecordBuilder &builder);
  void enumeratorList(Type &enumeration, Attributes &attributes);

  // Declarators.cpp
  Declarator declarator(const Specifiers &specifiers, Naming naming);
  void derivations(Declarator &result, Naming naming);
  bool atNestedDeclarator(Naming naming);
  Derivation arraySuffix();
  Derivation functionSuffix();
  void identifierList(llvm::SmallVectorImpl<Symbol *> &parameters);
  void parameterList(Derivation &function, llvm::SmallVectorImpl<Symbol *> &parameters);
  QualType typeName(Specifiers *given = nullptr);

  // Declarations.cpp
  void declaration(StmtList *code, const Attributes &leading = {});
  void initDeclarator(Specifiers specifiers, const Declarator &declared, size_t firstSize, StmtList *code);
  void flushSizes(size_t first, StmtList *code);
  void staticAssertion();
  bool atFunctionBody(const Declarator &declared);
  void functionDefinition(const Specifiers &specifiers, const Declarator &declared);
  void oldStyleParameters(const Derivation &list);
  /// `inferred` is the initializer if it has been read already.
  void initializer(Symbol &object, Expr *inferred = nullptr);
  void initializerPart(InitializerBuilder &builder);
  void designation(InitializerBuilder &builder);

  // Statements.cpp
  Stmt *block();
  Stmt *scopedBlock();
  void blockItem(StmtList &code);
  bool label(StmtList &code, Attributes &given);
  Stmt *secondaryBlock();
  Stmt *statement();
  Stmt *expressionStatement();
  Stmt *ifStatement();
  Stmt *switchStatement();
  Stmt *whileStatement();
  Stmt *doStatement();
  Stmt *forStatement();
  Stmt *jumpStatement();
  Expr *parenthesized();
  Stmt *asmStatement();
  llvm::SmallVector<AssemblyOperand> asmOperands();

  // Expressions.cpp
  Expr *expression();
  Expr *assignment();
  Expr *conditional();
  Expr *binary(int weakest);
  Expr *castOrUnary();
  Expr *compoundLiteral(const Specifiers &specifiers, QualType type);
  Expr *afterTypeName();
  Expr *keywordOperator();
  Expr *sizeOrAlignment();
  Expr *postfix(Expr *operand);
  llvm::SmallVector<Expr *, 6> arguments();
  Expr *unevaluated(Expr *(Parser::*parse)(), bool applies = true);
  Expr *limited(Expr *made);

  // Primaries.cpp
  Expr *primary();
  Expr *keywordPrimary();
  Expr *stringLiteral();
  llvm::StringRef plainString();
  Expr *statementExpression();
  Expr *genericSelection();
  Expr *offsetOf();
  Expr *typedBuiltin();
  bool checkInFunction(std::string_view what);

  SemaContext &context_;
  TokenStream tokens_;
  Expressions expressions_{context_};
  Declarations declarations_{expressions_};
  Statements *statements_ = nullptr; ///< Of the function being defined.
  unsigned nesting_ = 0;
  /// The nesting of the statements that stand directly in the innermost statement expression.
  unsigned valueNesting_ = 0;
};

} // namespace segue::frontend
