// Prints a Unit in Motorola's syntax.
#include "targets/assembler/text/Printing.h"
#include "targets/assembler/text/Scanner.h"
#include "targets/m68k/assembler/Table.h"
#include "targets/m68k/assembler/motorola/Motorola.h"

namespace segue::m68k::motorola {
namespace {

using namespace assembler;

constexpr std::string_view suffixes = "?bw?l???q";

std::string registerRanges(unsigned bits) {
  std::string text;
  for (unsigned first = 0; first < 16; ++first) {
    if (!(bits >> first & 1))
      continue;
    const unsigned last = std::min(first + std::countr_one(bits >> first) - 1, first | 7);
    text += segue::format("{}{}", text.empty() ? "" : "/", spelling(registerNumbered(first)));
    if (last != first)
      text += segue::format("-{}", spelling(registerNumbered(last)));
    first = last;
  }
  return text.empty() ? "#0" : text;
}

class Printer {
public:
  Printer(const Unit &unit, llvm::raw_ostream &out, const Diagnostics *lines)
      : unit_(unit), out_(out), comments_(lines), names_(unit.symbolLimit()) {}

  void print() {
    if (!unit_.model.empty())
      out_ << "\tabi\t\"" << unit_.model << "\"\n";
    printDeclarations();
    for (const Piece &piece : unit_.pieces)
      printPiece(piece);
  }

private:
  void printDeclarations() {
    const std::vector<SymbolUse> uses = findUses(unit_);
    for (uint32_t number = 1; number < unit_.symbolLimit(); ++number) {
      const auto id = SymbolId(number);
      const Symbol &symbol = unit_[id];
      if (uses[number].isDefined) {
        if (symbol.isPublic || symbol.isWeak)
          out_ << (symbol.isWeak ? "\tweak\t" : "\txdef\t") << name(id) << '\n';
      } else if (symbol.kind == Symbol::Kind::Common) {
        out_ << "\tcomm\t" << name(id) << ',' << symbol.size << ',' << symbol.alignment << '\n';
      } else if (symbol.kind == Symbol::Kind::Number) {
        out_ << "\txdef\t" << name(id) << '\n' << name(id) << "\tequ\t" << symbol.size << '\n';
      } else if (uses[number].isUsed || symbol.isRequired) {
        out_ << "\txref\t" << name(id) << '\n';
        if (symbol.isWeak)
          out_ << "\tweak\t" << name(id) << '\n';
      }
    }
  }

  const std::string &name(SymbolId id) {
    std::string &known = names_[std::to_underlying(id)];
    const llvm::StringRef given = unit_[id].name;
    if (!known.empty())
      return known;
    if (given.empty())
      return known = segue::format("L@{}", ++labelCount_);
    const bool isPlain = nameLength(given) == given.size() && !isLocalName(given) && !given.starts_with("L@") &&
                         findRegister(given.lower()) == Reg::None;
    return known = isPlain ? given.str() : backquoted(given);
  }

  void printPiece(const Piece &piece) {
    out_ << '\n';
    if (!open_ || open_->segment != piece.segment || open_->contents != piece.contents) {
      const std::string_view type = sectionTypes[std::to_underlying(piece.contents)];
      const bool isUsual = piece.segment == segue::format(".{}", type);
      out_ << "\tsection\t" << (isUsual ? "" : backquoted(piece.segment) + ",") << type << '\n';
    }
    open_ = &piece;
    isOdd_ = false;
    out_ << "\tpiece\t" << piece.alignment << (piece.droppable ? "" : ",keep") << '\n';
    for (const Item &item : piece.items) {
      comments_.print(item.location, out_);
      std::visit([&](const auto &content) { printItem(content); }, item.content);
    }
  }

  void printItem(const Label &label) { out_ << name(label.symbol) << ":\n"; }
  void printItem(const Bytes &data) {
    printBytes(data.bytes, "dc.b", out_);
    isOdd_ ^= data.bytes.size() & 1;
  }
  void printItem(const Zeros &zeros) {
    out_ << "\tds.b\t" << zeros.count << '\n';
    isOdd_ ^= zeros.count & 1;
  }
  void printItem(const Align &align) {
    out_ << "\tcnop\t0," << align.boundary << '\n';
    isOdd_ &= align.boundary == 1;
  }
  void printItem(const Origin &origin) {
    out_ << "\torg\t" << origin.offset << '\n';
    isOdd_ = origin.offset & 1;
  }
  void printItem(const Word &word) {
    out_ << (isOdd_ && word.size > 1 ? "\tdcu." : "\tdc.") << suffixes[word.size] << '\t' << text(word.value) << '\n';
    isOdd_ ^= word.size & 1;
  }

  void printItem(const Instruction &instruction) {
    const auto given = Mnemonic(instruction.mnemonic);
    const Row *row = findRow(instruction);
    const bool isQuick = row && (row->mnemonic == Mnemonic::Moveq || row->operands[0].slot == Slot::Quick);
    const Mnemonic shown = isQuick ? row->mnemonic : given;
    out_ << '\t' << spelling(shown);
    if (instruction.size && shown != Mnemonic::Moveq)
      out_ << '.' << (given <= Mnemonic::Ble && instruction.size == 1 ? 's' : suffixes[instruction.size]);
    const char *separator = "\t";
    for (const Operand &operand : instruction.operands())
      out_ << std::exchange(separator, ",") << text(operand);
    out_ << '\n';
  }

  std::string text(const Value &value) {
    if (value.isNumber())
      return std::to_string(value.addend);
    std::string result = name(value.symbol);
    if (value.base != SymbolId::None)
      result += "-" + name(value.base);
    return value.addend ? segue::format("{}{:+}", result, value.addend) : result;
  }

  std::string text(const Operand &operand) {
    const std::string_view base = spelling(Reg(operand.reg));
    const char *width = operand.mode == LongSized ? ".l" : operand.mode == WordSized ? ".w" : "";
    switch (modeOf(operand)) {
    case Mode::List: return registerRanges(operand.value.addend);
    case Mode::Immediate: return "#" + text(operand.value);
    case Mode::Indirect: return segue::format("({})", base);
    case Mode::PostIncrement: return segue::format("({})+", base);
    case Mode::PreDecrement: return segue::format("-({})", base);
    case Mode::Displaced:
    case Mode::PcDisplaced: return segue::format("{}({})", text(operand.value), base);
    case Mode::Indexed:
    case Mode::PcIndexed:
      return segue::format("{}({},{}{})", text(operand.value), base, spelling(Reg(operand.index)), width);
    case Mode::AbsoluteWord:
    case Mode::AbsoluteLong: return text(operand.value) + width;
    default: return std::string(base);
    }
  }

  const Unit &unit_;
  llvm::raw_ostream &out_;
  LineComments comments_;
  std::vector<std::string> names_; ///< By symbol, as printed.
  const Piece *open_ = nullptr;
  bool isOdd_ = false; ///< Whether the offset in the piece is.
  unsigned labelCount_ = 0;
};

} // namespace

void print(const Unit &unit, llvm::raw_ostream &out, const Diagnostics *lines) { Printer(unit, out, lines).print(); }

} // namespace segue::m68k::motorola
