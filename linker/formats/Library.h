// Libraries of objects: OMF's own format for OMF objects, and `ar` archives for ELF.
#pragma once

#include <expected>
#include <span>
#include <string_view>

#include <llvm/ADT/StringMap.h>

#include "linker/Target.h"

namespace segue::linker {

/// An object of either format. With a target, it must be of the format that the target uses.
std::expected<Object, std::string> readObject(std::span<const uint8_t> file, const Target *target);

struct Member {
  std::string name;
  Bytes bytes;
};

/// A view of a library file. Opening one reads only its index of symbols.
class Library {
public:
  enum class Kind : uint8_t { Omf, Archive };

  static std::optional<Kind> kindOf(std::span<const uint8_t> file);
  static std::expected<Library, std::string> open(std::span<const uint8_t> file);
  static std::expected<Bytes, std::string> write(Kind kind, std::span<const Member> members);

  Kind kind() const { return kind_; }
  /// Where the member that defines a symbol starts.
  std::optional<uint32_t> find(llvm::StringRef symbol) const;
  std::expected<Member, std::string> memberAt(uint32_t offset) const;
  std::expected<std::vector<Member>, std::string> members() const;

private:
  struct Export {
    std::string name;
    size_t member;
  };
  static std::vector<Export> exportsOf(std::span<const Member> members);

  // Each format's half. These throw FormatError. Taking a member moves `offset` to the next, or to `end_`.
  void openOmf();
  Member takeOmfMember(size_t &offset) const;
  static Bytes writeOmfLibrary(std::span<const Member> members);
  void openArchive();
  Member takeArchiveMember(size_t &offset) const;
  static Bytes writeArchive(std::span<const Member> members);

  Member takeMember(size_t &offset) const;

  Kind kind_ = Kind::Omf;
  std::span<const uint8_t> file_;
  size_t firstMember_ = 0; ///< In OMF, also the size of a page.
  size_t end_ = 0;         ///< Of the members.
  std::string_view longNames_;
  llvm::StringMap<uint32_t> index_;
};

} // namespace segue::linker
