// `ar` archives in the System V layout, as GNU ar writes them. LLVM's reader and writer would bring its IR with them.
#include <llvm/Support/MathExtras.h>

#include "ir/Diagnostics.h"
#include "linker/formats/Binary.h"
#include "linker/formats/Library.h"

namespace segue::linker {
namespace {

constexpr std::string_view magic = "!<arch>\n", headerEnd = "`\n";
constexpr size_t headerSize = 60, nameSize = 16, sizeOffset = 48, sizeSize = 10;
constexpr std::string_view indexName = "/", longNamesName = "//";

struct Entry {
  llvm::StringRef name;
  std::span<const uint8_t> bytes;
};

Entry takeEntry(std::span<const uint8_t> file, size_t &offset) {
  Cursor in(file.subspan(offset));
  llvm::StringRef header = asText(in.take(headerSize));
  size_t size = 0;
  if (!header.ends_with(headerEnd) || header.substr(sizeOffset, sizeSize).rtrim().getAsInteger(10, size))
    throw FormatError{"a member has a bad header"};
  Entry entry{header.take_front(nameSize).rtrim(' '), in.take(size)};
  offset += headerSize + llvm::alignTo(size, 2);
  return entry;
}

/// Dates and owners are zero, so that the same members give the same file.
void appendEntry(Bytes &file, std::string_view name, std::span<const uint8_t> bytes) {
  file.append_range(format("{:16}{:<12}{:<6}{:<6}{:<8}{:<10}{}", "", 0, 0, 0, 644, bytes.size(), headerEnd));
  std::ranges::copy(name, file.end() - headerSize);
  file.append_range(bytes);
  file.resize(llvm::alignTo(file.size(), 2), '\n');
}

} // namespace

void Library::openArchive() {
  end_ = file_.size();
  bool indexed = false;
  for (size_t next = firstMember_ = magic.size(); next < end_; firstMember_ = next) {
    auto [name, bytes] = takeEntry(file_, next);
    if (name == llvm::StringRef(longNamesName)) {
      longNames_ = asText(bytes);
    } else if (name == llvm::StringRef(indexName)) {
      Cursor names(bytes, true);
      for (Cursor offsets(names.take(size_t{names.number(4)} * 4), true); !offsets.atEnd();)
        index_.try_emplace(names.terminatedText(), offsets.number(4));
      indexed = true;
    } else {
      break;
    }
  }
  if (indexed)
    return;
  std::vector<Member> members;
  std::vector<uint32_t> offsets;
  for (size_t offset = firstMember_; offset < end_;) {
    offsets.push_back(offset);
    members.push_back(takeArchiveMember(offset));
  }
  for (const Export &entry : exportsOf(members))
    index_[entry.name] = offsets[entry.member];
}

Member Library::takeArchiveMember(size_t &offset) const {
  auto [name, bytes] = takeEntry(file_, offset);
  if (size_t position = 0; name.starts_with('/') && !name.drop_front().getAsInteger(10, position))
    name = llvm::StringRef(longNames_).substr(position).split('\n').first;
  name.consume_back("/");
  return {name.str(), Bytes(std::from_range, bytes)};
}

Bytes Library::writeArchive(std::span<const Member> members) {
  Bytes body;
  std::string longNames;
  std::vector<size_t> offsets;
  for (const Member &member : members) {
    if (member.name.contains('\n'))
      throw FormatError{"a member's name has a line break in it"};
    std::string name = member.name + '/';
    if (name.size() > nameSize)
      longNames += std::exchange(name, format("/{}", longNames.size())) + '\n';
    offsets.push_back(body.size());
    appendEntry(body, name, member.bytes);
  }
  Bytes nameTable;
  if (!longNames.empty())
    appendEntry(nameTable, longNamesName, asBytes(longNames));

  std::vector<Export> exports = exportsOf(members);
  Bytes index((exports.size() + 1) * 4);
  for (const Export &entry : exports)
    index.append_range(entry.name + '\0');
  index.resize(llvm::alignTo(index.size(), 2));
  size_t bodyOffset = magic.size() + headerSize + index.size() + nameTable.size();
  storeNumber(index.data(), exports.size(), 4, true);
  for (size_t i = 0; i < exports.size(); ++i)
    storeNumber(&index[4 + 4 * i], bodyOffset + offsets[exports[i].member], 4, true);

  Bytes file(std::from_range, magic);
  appendEntry(file, indexName, index);
  file.append_range(nameTable);
  file.append_range(body);
  return file;
}

} // namespace segue::linker
