// OMF libraries: modules at page boundaries, then a two-level hash table of their public names.
#include <bit>

#include <llvm/Support/MathExtras.h>
#include <llvm/Support/Path.h>

#include "ir/Diagnostics.h"
#include "linker/formats/Library.h"
#include "linker/formats/Omf.h"
#include "linker/formats/OmfRecords.h"

namespace segue::linker {
namespace {

using namespace omf;

// A block starts with its buckets, each the position in words of an entry, and then the position of its free space.
constexpr unsigned blockSize = 512, bucketCount = 37;
constexpr uint8_t emptyBlock = (bucketCount + 1) / 2, fullBlock = 0xFF;
constexpr unsigned smallestPage = 16, largestPage = 32768;
constexpr uint8_t caseSensitive = 1;

struct Hash {
  unsigned block, blockStep, bucket, bucketStep;
};

Hash hashOf(std::string_view name, unsigned blockCount) {
  uint16_t block = name.size() | 0x20, bucketStep = block, blockStep = 0, bucket = 0;
  for (size_t i = 0; i < name.size(); ++i) {
    uint8_t back = name[name.size() - 1 - i] | 0x20, front = name[i] | 0x20;
    bucket = std::rotr(bucket, 2) ^ back;
    blockStep = std::rotl(blockStep, 2) ^ back;
    if (i + 1 == name.size())
      break;
    block = std::rotl(block, 2) ^ front;
    bucketStep = std::rotr(bucketStep, 2) ^ front;
  }
  return {block % blockCount, std::max(blockStep % blockCount, 1u), bucket % bucketCount,
          std::max(bucketStep % bucketCount, 1u)};
}

using Entry = std::pair<std::string_view, unsigned>; ///< A name and its module's page.

bool insert(Bytes &dictionary, Entry entry) {
  Bytes text;
  appendName(text, entry.first);
  appendNumber(text, entry.second, 2);
  unsigned blockCount = dictionary.size() / blockSize;
  Hash hash = hashOf(entry.first, blockCount);
  for (unsigned tried = 0; tried < blockCount; ++tried, hash.block = (hash.block + hash.blockStep) % blockCount) {
    uint8_t *block = &dictionary[hash.block * blockSize];
    for (unsigned probes = 0; probes < bucketCount && block[hash.bucket]; ++probes)
      hash.bucket = (hash.bucket + hash.bucketStep) % bucketCount;
    uint8_t &space = block[bucketCount];
    if (block[hash.bucket] || space * 2 + text.size() > blockSize) {
      space = fullBlock;
      continue;
    }
    block[hash.bucket] = space;
    std::ranges::copy(text, block + space * 2);
    space = std::min<size_t>(space + (text.size() + 1) / 2, fullBlock);
    return true;
  }
  return false;
}

/// With a prime number of blocks, any step visits them all.
unsigned primeFrom(unsigned number) {
  for (unsigned divisor = 2; divisor * divisor <= number; ++divisor)
    if (number % divisor == 0)
      return primeFrom(number + 1);
  return number;
}

Bytes buildDictionary(std::span<const Entry> entries) {
  for (unsigned blocks = primeFrom(2 + entries.size() / 28); blocks <= 0xFFFF; blocks = primeFrom(blocks * 3 / 2)) {
    Bytes dictionary(blocks * blockSize);
    for (unsigned block = 0; block < blocks; ++block)
      dictionary[block * blockSize + bucketCount] = emptyBlock;
    if (std::ranges::all_of(entries, [&](Entry entry) { return insert(dictionary, entry); }))
      return dictionary;
  }
  throw FormatError{"it would have more names than an OMF library can index"};
}

/// The module with a comment after its header that gives its name in the library, and without any padding.
Bytes withName(const Member &member) {
  if (!isOmfObject(member.bytes))
    throw FormatError{format("'{}' is not an OMF object, and an OMF library holds nothing else", member.name)};
  Cursor in(member.bytes);
  takeRecord(in);
  const uint8_t *afterHeader = in.rest().data();
  while ((takeRecord(in).type & ~1) != MODEND) {
  }
  Bytes module(member.bytes.data(), afterHeader), comment{unlistedComment, libraryModuleClass};
  appendName(comment, member.name);
  appendRecord(module, COMENT, comment);
  module.insert(module.end(), afterHeader, in.rest().data());
  return module;
}

unsigned pageSizeFor(std::span<const Bytes> modules) {
  for (unsigned size = smallestPage; size <= largestPage; size *= 2) {
    size_t pages = 1;
    for (const Bytes &module : modules)
      pages += llvm::divideCeil(module.size(), size);
    if (pages <= 0xFFFF)
      return size;
  }
  throw FormatError{"it would have more members than an OMF library can hold"};
}

} // namespace

/// Reads every bucket rather than hashing, since librarians differ in how they probe.
void Library::openOmf() {
  Cursor file(file_), header = file;
  header.byte();
  firstMember_ = header.number(2) + 3;
  if (firstMember_ < smallestPage || !std::has_single_bit(firstMember_))
    throw FormatError{"its page size is not a power of two"};
  end_ = header.number(4);
  for (Cursor blocks = file.slice(end_, header.number(2) * blockSize); !blocks.atEnd();) {
    auto block = blocks.take(blockSize);
    for (uint8_t position : block.first(bucketCount)) {
      if (!position)
        continue;
      Cursor entry(block.subspan(position * 2));
      std::string_view name = entry.countedText();
      index_.try_emplace(name, entry.number(2) * firstMember_);
    }
  }
  if (file.slice(firstMember_, 1).byte() == LibraryEnd)
    end_ = firstMember_;
}

Member Library::takeOmfMember(size_t &offset) const {
  Member member;
  Cursor in(file_.subspan(offset, end_ - offset));
  for (unsigned type = 0; type != MODEND;) {
    const uint8_t *start = in.rest().data();
    Record record = takeRecord(in);
    type = record.type & ~1;
    if (type == COMENT && record.body.take(2)[1] == libraryModuleClass) {
      member.name = record.body.countedText();
      continue;
    }
    if (type == THEADR || type == LHEADR)
      member.name = llvm::sys::path::stem(record.body.countedText(), llvm::sys::path::Style::windows).str() + ".obj";
    member.bytes.insert(member.bytes.end(), start, in.rest().data());
  }
  offset = llvm::alignTo(in.rest().data() - file_.data(), firstMember_);
  if (offset < end_ && file_[offset] == LibraryEnd)
    offset = end_;
  return member;
}

Bytes Library::writeOmfLibrary(std::span<const Member> members) {
  std::vector<Export> exports = exportsOf(members);
  std::vector<Bytes> modules;
  for (const Member &member : members)
    modules.push_back(withName(member));

  unsigned pageSize = pageSizeFor(modules);
  Bytes file(pageSize);
  std::vector<unsigned> pages;
  for (const Bytes &module : modules) {
    pages.push_back(file.size() / pageSize);
    file.append_range(module);
    file.resize(llvm::alignTo(file.size(), pageSize));
  }
  size_t dictionaryOffset = llvm::alignTo(file.size() + 4, blockSize);
  file.push_back(LibraryEnd);
  appendNumber(file, dictionaryOffset - file.size() - 2, 2);
  file.resize(dictionaryOffset);

  std::vector<Entry> entries;
  for (const Export &entry : exports)
    entries.emplace_back(entry.name, pages[entry.member]);
  file.append_range(buildDictionary(entries));

  Bytes header{LibraryHeader};
  appendNumber(header, pageSize - 3, 2);
  appendNumber(header, dictionaryOffset, 4);
  appendNumber(header, (file.size() - dictionaryOffset) / blockSize, 2);
  header.push_back(caseSensitive);
  std::ranges::copy(header, file.begin());
  return file;
}

} // namespace segue::linker
