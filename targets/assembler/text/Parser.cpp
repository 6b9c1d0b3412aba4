// Passes over a source, and the names and values that carry over from one to the next.
#include "targets/assembler/text/Parser.h"

#include <bit>

namespace segue::assembler {
namespace {

constexpr unsigned passLimit = 100;
constexpr unsigned nestingLimit = 200;
constexpr uint64_t dataLimit = 256 << 20;

int64_t compute(Operator operation, int64_t left, int64_t right) {
  const auto a = uint64_t(left);
  const auto b = uint64_t(right);
  if (!right && (operation == Operator::Divide || operation == Operator::Remainder))
    throw Mistake("division by zero");
  switch (operation) {
  case Operator::Add: return int64_t(a + b);
  case Operator::Subtract: return int64_t(a - b);
  case Operator::Multiply: return int64_t(a * b);
  case Operator::Divide: return right == -1 ? int64_t(-a) : left / right;
  case Operator::Remainder: return right == -1 ? 0 : left % right;
  case Operator::ShiftLeft: return b < 64 ? int64_t(a << b) : 0;
  case Operator::ShiftRight: return left >> std::min<uint64_t>(b, 63);
  case Operator::And: return left & right;
  case Operator::Or: return left | right;
  case Operator::Xor: return left ^ right;
  case Operator::Equal: return -int64_t(left == right);
  case Operator::NotEqual: return -int64_t(left != right);
  case Operator::Less: return -int64_t(left < right);
  case Operator::LessOrEqual: return -int64_t(left <= right);
  case Operator::Greater: return -int64_t(left > right);
  case Operator::GreaterOrEqual: return -int64_t(left >= right);
  }
  std::unreachable();
}

} // namespace

Parser::Nesting::Nesting(Parser &parser) : depth_(parser.depth_) {
  if (depth_ == nestingLimit)
    throw Mistake(segue::format("this nests more than {} deep", nestingLimit), "give its parts names");
  ++depth_;
}

std::optional<Unit> Parser::parse(const std::string &path) {
  unit.sourceName = path;
  try {
    for (runPass(path); !isSettled(); runPass(path))
      if (pass_ == passLimit)
        throw Overload(segue::format("the values in '{}' still change after {} passes", path, passLimit),
                       "look for a size or condition that depends on its own result");
  } catch (Overload &overload) {
    overload.where = where;
    mistakes_ = {overload};
  }
  report(mistakes_, diagnostics_);
  return mistakes_.empty() ? std::optional(std::move(unit)) : std::nullopt;
}

void Parser::runPass(const std::string &path) {
  ++pass_;
  guessed_ = changed_ = needsLayout_ = false;
  charged_ = 0;
  placesUsed_.clear();
  mistakes_.clear();
  unit.pieces.clear();
  source.restart(path);
  attempt({}, [&] { beginPass(); });
  while (const std::optional<Line> line = source.next())
    attempt(line->where, [&] { statement(line->text); });
  attempt({}, [&] { source.finish(); });
  attempt({}, [&] { endPass(); });
}

bool Parser::isSettled() {
  for (auto &entry : names_) {
    Name &name = entry.second;
    const std::optional<Term> now = name.pass == pass_ ? std::optional(name.term) : std::nullopt;
    changed_ |= std::exchange(name.settled, now) != now;
  }
  if (needsLayout_) {
    const auto previous = std::exchange(layout_, layOut(unit, encoder_).places);
    changed_ |= previous != layout_;
  }
  return !guessed_ || !changed_;
}

void Parser::attempt(SourceLocation at, llvm::function_ref<void()> action) {
  where = at;
  try {
    action();
  } catch (const Overload &) {
    throw;
  } catch (Mistake &mistake) {
    if (!mistake.where)
      mistake.where = at;
    if (source.expandedAt() != at)
      mistake.expandedAt = source.expandedAt();
    mistakes_.push_back(std::move(mistake));
  }
}

void Parser::charge(uint64_t bytes) {
  charged_ += std::min(bytes, dataLimit + 1);
  if (charged_ > dataLimit)
    throw Overload(segue::format("this file's data needs more than {} MB to assemble", dataLimit >> 20),
                   "lower the counts");
}

void Parser::emitBytes(llvm::StringRef bytes) {
  charge(bytes.size());
  std::vector<Item> &items = currentPiece().items;
  if (items.empty() || items.back().location != where || !std::holds_alternative<Bytes>(items.back().content))
    emit(Bytes());
  std::get<Bytes>(items.back().content).bytes.append_range(bytes);
}

void Parser::emitZeros(int64_t count, unsigned size) {
  if (count < 0 || count > Layout::sizeLimit / size)
    throw Mistake(segue::format("cannot reserve {} items", count),
                  segue::format("use a count from 0 to {}", Layout::sizeLimit / size));
  emit(Zeros{uint32_t(count * size)});
}

uint32_t Parser::checkedAlignment(int64_t boundary) {
  constexpr int64_t largest = 4096;
  if (boundary > largest || !std::has_single_bit(uint64_t(boundary)) || boundary < 0)
    throw Mistake(segue::format("cannot align to {} bytes", boundary),
                  segue::format("use a power of two up to {}", largest));
  return boundary;
}

Parser::Name *Parser::findSimilar(llvm::StringRef name, unsigned pass) const {
  Name *similar = foldsCase_ ? folded_.lookup(name.lower()) : nullptr;
  return similar && similar->pass >= pass ? similar : nullptr;
}

bool Parser::isDefinedExactly(llvm::StringRef name) const {
  const auto exact = names_.find(name);
  return exact != names_.end() && exact->second.pass + 1 >= pass_;
}

Parser::Name *Parser::find(llvm::StringRef name) {
  if (const auto exact = names_.find(name); exact != names_.end() && exact->second.pass + 1 >= pass_) {
    guessed_ |= exact->second.pass != pass_;
    return &exact->second;
  }
  guessed_ = true;
  return findSimilar(name, pass_ - 1);
}

Parser::Name &Parser::lookUp(llvm::StringRef name) {
  if (Name *found = find(name))
    return *found;
  throw Mistake(segue::format("'{}' is not defined", name.split('\0').first),
                "define it, or declare it as external if another file does");
}

bool Parser::isDefinedSoFar(llvm::StringRef name) const {
  const auto exact = names_.find(name);
  return (exact != names_.end() && exact->second.pass == pass_) || findSimilar(name, pass_);
}

Parser::Name &Parser::define(llvm::StringRef spelling, Binding binding, Term term) {
  Name *similar = binding == Binding::Variable ? findSimilar(spelling, pass_) : nullptr;
  Name &name = similar && similar->binding == binding ? *similar : names_[spelling];
  if (name.symbol == SymbolId::None)
    name.symbol = unit.localLabel();
  if (binding == Binding::Label || binding == Binding::External)
    term.operand.value = Value::address(name.symbol);
  const bool mayRepeat =
      name.binding == binding && binding != Binding::Label && (binding != Binding::Constant || name.term == term);
  const bool wasDeclared = name.binding == Binding::External && binding == Binding::Label;
  if (name.pass == pass_ && !mayRepeat && !wasDeclared)
    throw Mistake(segue::format("'{}' is already defined", spelling.split('\0').first),
                  name.where ? segue::format("rename this one, or the one at {}:{}", diagnostics_.fileName(name.where),
                                             diagnostics_.shownLine(name.where))
                             : "rename this one, or leave out the option that defines it");
  if (binding == Binding::Label)
    emit(Label{name.symbol});
  if (name.pass != pass_)
    unit[name.symbol] = {};
  name = {binding, term, name.symbol, where, pass_, name.settled};
  if (foldsCase_)
    folded_[spelling.lower()] = &name;
  return name;
}

SymbolId Parser::declareExternal(const std::string &name, const Term &term) {
  if (const auto known = names_.find(name); known != names_.end() && known->second.pass == pass_)
    return known->second.symbol;
  const SymbolId symbol = define(name, Binding::External, term).symbol;
  unit[symbol].name = name;
  unit[symbol].isRequired = true;
  return symbol;
}

void Parser::makeCommon(SymbolId symbol, int64_t count, int64_t size, int64_t alignment) {
  if (size <= 0 || count < 0 || count > Layout::sizeLimit / size)
    throw Mistake("a common variable cannot have this size", segue::format("use at most {} bytes", Layout::sizeLimit));
  unit[symbol].kind = Symbol::Kind::Common;
  unit[symbol].size = count * size;
  unit[symbol].alignment = checkedAlignment(alignment);
}

void Parser::makePublic(Name &name, std::string spelling, bool isWeak) {
  Symbol &symbol = unit[name.symbol];
  symbol.isWeak |= isWeak;
  if (name.binding == Binding::External)
    return;
  symbol.name = std::move(spelling);
  symbol.isPublic = true;
  if (name.binding == Binding::Label)
    return;
  const Value value = name.term.operand.value;
  if (value.isNumber()) {
    symbol.kind = Symbol::Kind::Number;
    symbol.size = numberIn(name.term);
    return;
  }
  // Another name for a label becomes a label beside it.
  for (Piece &piece : unit.pieces)
    for (auto item = piece.items.begin(); item != piece.items.end() && !value.addend; ++item)
      if (const auto *label = std::get_if<Label>(&item->content); label && label->symbol == value.symbol) {
        piece.items.insert(item, {Label{name.symbol}, name.where});
        return;
      }
  throw Mistake(segue::format("'{}' is neither a label nor a number, so it cannot be public", symbol.name),
                "put a label at the place that it stands for");
}

Value Parser::here() {
  const auto line = std::bit_cast<uint64_t>(where);
  std::vector<SymbolId> &known = places_[line];
  if (placesUsed_[line] == known.size())
    known.push_back(unit.localLabel());
  const SymbolId symbol = known[placesUsed_[line]++];
  emit(Label{symbol});
  return Value::address(symbol);
}

int64_t Parser::distance(SymbolId to, SymbolId from) {
  if (to == from)
    return 0;
  guessed_ = needsLayout_ = true;
  const auto place = [&](SymbolId id) {
    return std::to_underlying(id) < layout_.size() ? layout_[std::to_underlying(id)] : Layout::Place();
  };
  if (place(to).piece == Layout::nowhere || place(to).piece != place(from).piece)
    throw Mistake("the distance between these labels is known only when the program is linked",
                  "subtract labels that lie in the same segment and piece of this file");
  return int64_t(place(to).offset) - place(from).offset;
}

Value Parser::apply(Operator operation, const Value &left, const Value &right) {
  const bool moves = operation == Operator::Add || operation == Operator::Subtract;
  if (right.isNumber() && (left.isNumber() || (moves && left.part != Value::Part::Segment))) {
    Value result = left;
    result.addend = compute(operation, left.addend, right.addend);
    return result;
  }
  if (operation == Operator::Add && left.isNumber())
    return apply(operation, right, left);
  const auto isOffset = [](const Value &value) { return !value.isNumber() && value.part == Value::Part::Offset; };
  if (isOffset(left) && isOffset(right) && (operation == Operator::Subtract || operation >= Operator::Equal))
    return Value::number(
        compute(operation, compute(Operator::Add, distance(left.symbol, right.symbol), left.addend), right.addend));
  throw Mistake("this cannot be done with an address, which is known only when the program is linked",
                "add a number to it, or subtract a number or another label from it");
}

int64_t Parser::numberIn(const Term &term) {
  if (!term.operand.isImmediate() || !term.operand.value.isNumber())
    throw Mistake("a constant number is needed here");
  return term.operand.value.addend;
}

int64_t Parser::packCharacters(llvm::StringRef text) {
  if (text.size() > sizeof(int64_t))
    throw Mistake(segue::format("a string of {} characters is too long to be a number", text.size()));
  return int64_t(std::ranges::fold_left(text.bytes(), uint64_t(0), [](uint64_t a, uint8_t b) { return a << 8 | b; }));
}

} // namespace segue::assembler
