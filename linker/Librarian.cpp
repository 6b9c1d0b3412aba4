#include "linker/Librarian.h"

#include <llvm/ADT/StringSet.h>
#include <llvm/Support/FileOutputBuffer.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

#include "ir/Output.h"
#include "linker/Files.h"
#include "linker/formats/Binary.h"
#include "linker/formats/Library.h"
#include "linker/formats/Omf.h"

namespace segue::linker {
namespace {

constexpr std::string_view usage = R"(COMMAND[MODIFIERS] LIBRARY [FILE...]

Commands:
  r  add files, replacing members of the same name
  q  append files
  d  delete members
  t  list members
  x  extract members
  p  print members
  s  rebuild the index
Modifiers:
  c  do not announce a new library
  v  name each member that is touched
  s, u and D are accepted: there is always an index, and never a date)";
constexpr std::string_view commands = "rqdtxp", modifiers = "csuvD";

class Librarian {
public:
  explicit Librarian(Diagnostics &diags) : diags_(diags) {}

  bool run(std::span<const std::string> arguments) {
    if (!parse(arguments) || !open())
      return false;
    if (command_ == 'r' || command_ == 'q')
      add();
    else if (command_ == 'd')
      remove();
    else if (command_ != 's')
      return show();
    return !diags_.failed() && save();
  }

private:
  bool has(char modifier) const { return letters_.contains(modifier); }

  bool parse(std::span<const std::string> arguments) {
    for (; !arguments.empty() && (letters_.empty() || arguments[0].starts_with('-')); arguments = arguments.subspan(1))
      letters_ += llvm::StringRef(arguments[0]).ltrim('-');
    for (char letter : letters_) {
      if (commands.contains(letter) && (!command_ || command_ == letter))
        command_ = letter;
      else if (commands.contains(letter))
        return fail(format("'{}' and '{}' are both commands; give one", command_, letter));
      else if (!modifiers.contains(letter))
        return fail(format("'{}' is not a command or modifier", letter));
    }
    if (!command_ && has('s'))
      command_ = 's';
    if (!command_ || arguments.empty())
      return fail(command_ ? "no library is named" : "no command is given");
    path_ = arguments[0];
    files_ = arguments.subspan(1);
    return true;
  }

  bool fail(const std::string &message) {
    diags_.error("{}", message).note("'segar --help' lists the commands");
    return false;
  }

  bool open() {
    if ((command_ == 'r' || command_ == 'q') && !llvm::sys::fs::exists(path_)) {
      isNew_ = true;
      return true;
    }
    auto file = readFile(path_, diags_);
    if (!file)
      return false;
    auto members = Library::open(*file).and_then(&Library::members);
    if (!members) {
      diags_.error("cannot use '{}': {}", path_, members.error()).note("name the library before the objects");
      return false;
    }
    members_ = std::move(*members);
    if (!members_.empty())
      kind_ = Library::kindOf(*file);
    return true;
  }

  void announce(char action, const std::string &name) const {
    if (has('v'))
      llvm::outs() << action << " - " << name << '\n';
  }

  /// Only members that were there before are replaced, so that files of one name from two folders both go in.
  void add() {
    llvm::StringMap<llvm::SmallVector<size_t, 1>> replaceable;
    for (size_t index = members_.size(); command_ == 'r' && index--;)
      replaceable[members_[index].name].push_back(index);
    llvm::StringSet<> added;
    for (const std::string &path : files_) {
      if (command_ == 'r' && !added.insert(path).second)
        continue;
      auto file = readFile(path, diags_);
      if (!file)
        continue;
      if (auto object = readObject(*file, nullptr); !object) {
        diags_.error("cannot add '{}': {}", path, object.error())
            .note("a library holds objects, which 'segcc -c' makes");
        continue;
      }
      Library::Kind kind = isOmfObject(*file) ? Library::Kind::Omf : Library::Kind::Archive;
      if (kind_.value_or(kind) != kind) {
        diags_.error("cannot add '{}': a library cannot mix OMF and ELF objects", path)
            .note("keep a library for each target");
        continue;
      }
      kind_ = kind;
      Member member{llvm::sys::path::filename(path).str(), Bytes(std::from_range, *file)};
      auto &older = replaceable[member.name];
      announce(older.empty() ? 'a' : 'r', member.name);
      (older.empty() ? members_.emplace_back() : members_[older.pop_back_val()]) = std::move(member);
    }
  }

  /// The names on the command line, all of which must be members.
  llvm::StringSet<> chosen() {
    llvm::StringSet<> present, names;
    for (const Member &member : members_)
      present.insert(member.name);
    for (const std::string &path : files_) {
      llvm::StringRef name = llvm::sys::path::filename(path);
      if (!present.contains(name))
        diags_.error("'{}' has no member '{}'", path_, name).note("'segar t' lists the members");
      names.insert(name);
    }
    return names;
  }

  void remove() {
    llvm::StringSet<> names = chosen();
    std::erase_if(members_, [&](const Member &member) {
      bool goes = names.erase(member.name);
      if (goes)
        announce('d', member.name);
      return goes;
    });
  }

  bool show() {
    llvm::StringSet<> names = chosen();
    if (diags_.failed())
      return false;
    for (const Member &member : members_) {
      if (!names.empty() && !names.contains(member.name))
        continue;
      if (command_ == 't')
        llvm::outs() << (has('v') ? format("{:8} ", member.bytes.size()) : "") << member.name << '\n';
      else if (command_ == 'p')
        llvm::outs() << asText(member.bytes);
      else
        extract(member);
    }
    return !diags_.failed();
  }

  /// Always into the current folder, whatever the member's name says.
  void extract(const Member &member) {
    std::string path = "./" + llvm::sys::path::filename(member.name, llvm::sys::path::Style::windows).str();
    announce('x', member.name);
    if (llvm::sys::fs::equivalent(path, path_))
      diags_.error("extracting '{}' would overwrite the library", member.name).note("extract it in another folder");
    else
      writeOutput(path, asText(member.bytes), diags_);
  }

  bool save() {
    bool namedLib = llvm::StringRef(path_).ends_with_insensitive(".lib");
    auto file = Library::write(kind_.value_or(namedLib ? Library::Kind::Omf : Library::Kind::Archive), members_);
    if (!file) {
      diags_.error("cannot write '{}': {}", path_, file.error());
      return false;
    }
    if (isNew_ && !has('c'))
      diags_.report(Severity::Note, {}, format("creating '{}'", path_));
    return replaceLibrary(*file);
  }

  /// Through a new file, so that a failed write leaves the old members.
  bool replaceLibrary(const Bytes &bytes) {
    auto file = llvm::FileOutputBuffer::create(path_, bytes.size());
    if (file)
      std::ranges::copy(bytes, (*file)->getBufferStart());
    std::error_code error = llvm::errorToErrorCode(file ? (*file)->commit() : file.takeError());
    if (error)
      diags_.error("cannot write '{}': {}", path_, error.message());
    return !error;
  }

  Diagnostics &diags_;
  std::string letters_;
  char command_ = 0;
  std::string path_;
  std::span<const std::string> files_;
  bool isNew_ = false;
  std::optional<Library::Kind> kind_; ///< Settled by the first member.
  std::vector<Member> members_;
};

} // namespace

std::string_view librarianUsage() { return usage; }

bool runLibrarian(std::span<const std::string> arguments, Diagnostics &diags) {
  return Librarian(diags).run(arguments);
}

} // namespace segue::linker
