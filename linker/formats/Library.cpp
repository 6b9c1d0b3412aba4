// What both library formats share.
#include "linker/formats/Library.h"

#include <llvm/ADT/StringSet.h>

#include "ir/Diagnostics.h"
#include "linker/formats/Elf.h"
#include "linker/formats/Omf.h"
#include "linker/formats/OmfRecords.h"

namespace segue::linker {
namespace {

template <class Step> auto attempt(Step step) -> std::expected<decltype(step()), std::string> try {
  return step();
} catch (FormatError &error) {
  return std::unexpected(std::move(error.reason));
}

} // namespace

std::expected<Object, std::string> readObject(std::span<const uint8_t> file, const Target *target) {
  bool elf = isElfObject(file);
  if (!elf && !isOmfObject(file))
    return std::unexpected(file.empty() ? "it is empty" : "it is neither an object nor a library");
  if (target && elf != (target->elfMachine != 0))
    return std::unexpected(elf ? "it is an ELF object, and this target uses OMF"
                               : "it is an OMF object, and this target uses ELF");
  return elf ? readElf(file, target) : readOmf(file);
}

std::optional<Library::Kind> Library::kindOf(std::span<const uint8_t> file) {
  if (asText(file).starts_with("!<arch>\n"))
    return Kind::Archive;
  if (!file.empty() && file[0] == omf::LibraryHeader)
    return Kind::Omf;
  return std::nullopt;
}

std::expected<Library, std::string> Library::open(std::span<const uint8_t> file) {
  std::optional<Kind> kind = kindOf(file);
  if (!kind)
    return std::unexpected("it is not a library");
  return attempt([&] {
    Library library;
    library.kind_ = *kind;
    library.file_ = file;
    kind == Kind::Omf ? library.openOmf() : library.openArchive();
    return library;
  });
}

std::expected<Bytes, std::string> Library::write(Kind kind, std::span<const Member> members) {
  return attempt([&] { return kind == Kind::Omf ? writeOmfLibrary(members) : writeArchive(members); });
}

std::optional<uint32_t> Library::find(llvm::StringRef symbol) const {
  auto found = index_.find(symbol);
  return found == index_.end() ? std::nullopt : std::optional(found->second);
}

Member Library::takeMember(size_t &offset) const {
  if (offset < firstMember_ || offset >= end_)
    throw FormatError{"its index points outside its members"};
  return kind_ == Kind::Omf ? takeOmfMember(offset) : takeArchiveMember(offset);
}

std::expected<Member, std::string> Library::memberAt(uint32_t offset) const {
  return attempt([&] {
    size_t position = offset;
    return takeMember(position);
  });
}

std::expected<std::vector<Member>, std::string> Library::members() const {
  return attempt([&] {
    std::vector<Member> members;
    for (size_t offset = firstMember_; offset < end_;)
      members.push_back(takeMember(offset));
    return members;
  });
}

/// Each name once, for the first member that defines it, or failing that has it as a common or weakly.
std::vector<Library::Export> Library::exportsOf(std::span<const Member> members) {
  std::vector<Export> exports, fallbacks;
  for (size_t index = 0; index < members.size(); ++index) {
    const Member &member = members[index];
    if (!isElfObject(member.bytes) && !isOmfObject(member.bytes))
      continue;
    auto object = readObject(member.bytes, nullptr);
    if (!object)
      throw FormatError{format("'{}' is damaged: {}", member.name, object.error())};
    for (Symbol &symbol : object->symbols)
      if (symbol.isExported())
        (symbol.isCommon() || symbol.binding == Symbol::Binding::Weak ? fallbacks : exports)
            .push_back({std::move(symbol.name), index});
  }
  exports.append_range(fallbacks);
  llvm::StringSet<> seen;
  std::erase_if(exports, [&](const Export &entry) { return !seen.insert(entry.name).second; });
  return exports;
}

} // namespace segue::linker
