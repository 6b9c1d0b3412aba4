// Prints a Unit as MASM source. Every operand shows its size and any override, so that it depends on no ASSUME and on
// no label's type.
#include <llvm/ADT/StringSet.h>

#include "targets/assembler/text/Printing.h"
#include "targets/assembler/text/Scanner.h"
#include "targets/i8086/assembler/Table.h"
#include "targets/i8086/assembler/masm/Masm.h"

namespace segue::i8086::masm {
namespace {

using namespace assembler;

std::string spell(llvm::StringRef name) {
  const bool isPlain = nameLength(name) == name.size() && !llvm::StringRef("@.").contains(name.front()) &&
                       !name.starts_with("L@") && !isReserved(name);
  return isPlain ? name.str() : backquoted(name);
}

std::string_view sizeName(unsigned size) {
  static constexpr auto names = std::to_array({"", "byte ptr ", "word ptr ", "", "dword ptr "});
  return size < names.size() ? names[size] : "";
}

class Printer {
public:
  Printer(const Unit &unit, llvm::raw_ostream &out, const Diagnostics *lines)
      : unit_(unit), out_(out), comments_(lines), uses_(findUses(unit)), names_(unit.symbolLimit()) {}

  void print(Cpu cpu) {
    if (cpu != Cpu::I8086)
      out_ << "\t." << cpuNames[std::to_underlying(cpu)].substr(2) << '\n';
    if (!unit_.model.empty())
      out_ << "\t.abi\t\"" << unit_.model << "\"\n";
    printGroups();
    printDeclarations();
    for (const Piece &piece : unit_.pieces)
      printPiece(piece);
    closeSegment();
    out_ << "\tend" << (unit_.entry.isNumber() ? "" : "\t" + text(unit_.entry)) << '\n';
  }

private:
  void printGroups() {
    std::map<std::string, std::vector<std::string>> groups;
    for (uint32_t id = 1; id < unit_.symbolLimit(); ++id)
      if (unit_[SymbolId(id)].kind == Symbol::Kind::Group && uses_[id].isUsed)
        groups[unit_[SymbolId(id)].name];
    for (const Piece &piece : unit_.pieces)
      if (frames_.insert(piece.segment).second && !piece.group.empty())
        groups[piece.group].push_back(spell(piece.segment));
    for (const auto &[group, members] : groups) {
      frames_.insert(group);
      out_ << spell(group) << "\tgroup" << (members.empty() ? "" : "\t") << llvm::join(members, ", ") << '\n';
    }
  }

  void printDeclarations() {
    for (uint32_t number = 1; number < unit_.symbolLimit(); ++number) {
      const auto id = SymbolId(number);
      const Symbol &symbol = unit_[id];
      const auto [isDefined, isUsed] = uses_[number];
      if (isDefined) {
        if (symbol.isPublic || symbol.isWeak)
          out_ << (symbol.isWeak ? "\tweak\t" : "\tpublic\t") << name(id) << '\n';
      } else if (symbol.kind == Symbol::Kind::Common) {
        out_ << "\tcomm\t" << (symbol.isFar ? "far " : "near ") << name(id) << ":byte:" << symbol.size << " align "
             << symbol.alignment << '\n';
      } else if (symbol.kind == Symbol::Kind::Number) {
        out_ << "\tpublic\t" << name(id) << '\n' << name(id) << "\tequ\t" << symbol.size << '\n';
      } else if (symbol.kind == Symbol::Kind::Label && (isUsed || symbol.isRequired)) {
        out_ << "\textrn\t" << name(id) << ":near\n";
        if (symbol.isWeak)
          out_ << "\tweak\t" << name(id) << '\n';
      }
    }
  }

  const std::string &name(SymbolId id) {
    std::string &known = names_[std::to_underlying(id)];
    const Symbol &symbol = unit_[id];
    if (!known.empty())
      return known;
    if (symbol.name.empty())
      return known = segue::format("L@{}", ++labelCount_);
    const bool isFrame = symbol.kind == Symbol::Kind::Segment || symbol.kind == Symbol::Kind::Group;
    return known = !isFrame && frames_.contains(symbol.name) ? backquoted(symbol.name) : spell(symbol.name);
  }

  void closeSegment() {
    if (open_)
      out_ << spell(open_->segment) << "\tends\n";
  }

  void printPiece(const Piece &piece) {
    static constexpr std::array combines{"public", "private", "stack", "common"};
    const auto key = [](const Piece &of) { return std::tie(of.segment, of.className, of.combine, of.fixedAddress); };
    if (!open_ || key(*open_) != key(piece)) {
      closeSegment();
      out_ << '\n' << spell(piece.segment) << "\tsegment\tbyte ";
      if (piece.fixedAddress)
        out_ << "at " << *piece.fixedAddress / 16;
      else
        out_ << combines[std::to_underlying(piece.combine)];
      out_ << " '" << piece.className << "'\n";
    } else {
      out_ << '\n';
    }
    open_ = &piece;
    out_ << "\t.piece\t" << piece.alignment << (piece.droppable ? "" : ", keep") << '\n';
    for (const Item &item : piece.items) {
      comments_.print(item.location, out_);
      std::visit([&](const auto &content) { printItem(content); }, item.content);
    }
  }

  void printItem(const Label &label) {
    out_ << name(label.symbol) << (open_->contents == Piece::Contents::Code ? ":\n" : "\tlabel\tbyte\n");
  }
  void printItem(const Bytes &data) { printBytes(data.bytes, "db", out_); }
  void printItem(const Zeros &zeros) { out_ << "\tdb\t" << zeros.count << " dup (0)\n"; }
  void printItem(const Align &align) { out_ << "\talign\t" << align.boundary << '\n'; }
  void printItem(const Origin &origin) { out_ << "\torg\t" << origin.offset << '\n'; }
  void printItem(const Word &word) {
    out_ << "\td"
         << "?bw?d???q"[word.size] << '\t' << immediate(word.value) << '\n';
  }

  void printItem(const Instruction &instruction) {
    const Pattern pattern = rowOf(instruction).pattern;
    out_ << '\t' << spelling(Mnemonic(instruction.mnemonic));
    const char *separator = "\t";
    for (const Operand &operand : instruction.operands()) {
      out_ << std::exchange(separator, ", ");
      if (operand.isRegister())
        out_ << spelling(Reg(operand.reg));
      else if (operand.isMemory())
        out_ << (pattern == Pattern::LoadAddress ? "" : sizeName(instruction.size)) << address(operand);
      else if (pattern == Pattern::Branch || pattern == Pattern::Transfer)
        out_ << destination(operand, instruction.size);
      else
        out_ << immediate(operand.value);
    }
    out_ << '\n';
  }

  static std::string withSign(int64_t number) { return number ? segue::format("{:+}", number) : ""; }

  std::string text(const Value &value) {
    if (value.isNumber())
      return std::to_string(value.addend);
    std::string result = value.frame == SymbolId::None ? "" : name(value.frame) + ":";
    result += name(value.symbol);
    if (value.base != SymbolId::None)
      result += "-" + name(value.base);
    return result + withSign(value.addend);
  }

  std::string immediate(const Value &value) {
    if (value.isNumber() || value.base != SymbolId::None || value.part == Value::Part::Far)
      return text(value);
    if (value.part == Value::Part::Offset)
      return "offset " + text(value);
    return value.addend ? "seg (" + text(value) + ")" : "seg " + text(value);
  }

  std::string destination(const Operand &operand, unsigned size) {
    const Value &value = operand.value;
    if (value.isNumber())
      return segue::format("far ptr {}:{}", uint16_t(value.addend >> 16), uint16_t(value.addend));
    if (size == distance::Far || size == distance::Short)
      return (size == distance::Far ? "far ptr " : "short ") + text(value);
    return (operand.mode == keepsNearForm ? "near ptr " : "") + text(value);
  }

  std::string address(const Operand &operand) {
    std::string sum;
    for (const uint8_t reg : {operand.reg, operand.index})
      if (reg)
        sum += segue::format("{}{}", sum.empty() ? "" : "+", spelling(Reg(reg)));
    const Value &value = operand.value;
    // MASM takes a bare number in brackets for a constant.
    const Reg segment = sum.empty() && value.isNumber() && !operand.segment ? Reg::DS : Reg(operand.segment);
    if (sum.empty())
      sum = text(value);
    else
      sum += value.isNumber() ? withSign(value.addend) : "+" + text(value);
    return segue::format("{}{}[{}]", spelling(segment), segment == Reg::None ? "" : ":", sum);
  }

  const Unit &unit_;
  llvm::raw_ostream &out_;
  LineComments comments_;
  std::vector<SymbolUse> uses_;
  std::vector<std::string> names_; ///< By symbol, as printed.
  llvm::StringSet<> frames_;       ///< The names of segments and groups.
  const Piece *open_ = nullptr;
  unsigned labelCount_ = 0;
};

} // namespace

void print(const Unit &unit, Cpu cpu, llvm::raw_ostream &out, const Diagnostics *lines) {
  Printer(unit, out, lines).print(cpu);
}

} // namespace segue::i8086::masm
