// What a plugin tells the linker about a target, and the laid-out program that it gets back to write as a file.
#pragma once

#include <expected>
#include <span>
#include <string_view>
#include <utility>

#include "linker/Object.h"

namespace segue::linker {

/// A place in the program. Both members are linear addresses; on a flat target the frame is 0.
struct Address {
  uint32_t linear = 0;
  uint32_t frame = 0;

  uint32_t offset() const { return linear - frame; }
};

/// A program with its fix-ups applied.
struct Image {
  uint32_t origin = 0; ///< The address of the first byte.
  Bytes bytes;
  uint32_t codeSize = 0;   ///< How many of the bytes come before the end of the last segment of class CODE.
  uint32_t memorySize = 0; ///< With the segments that are not loaded.
  std::optional<Address> entry;
  std::optional<Address> stackTop;
  /// The fields that the loader must adjust, in ascending order.
  std::vector<uint32_t> relocations;
};

/// A kind of executable file.
struct Format {
  /// What happens to addresses when the program is loaded.
  enum class Loading : uint8_t {
    InPlace,        ///< Nothing: it runs where it was linked.
    AnySegment,     ///< It moves by paragraphs and is not adjusted, so it cannot hold a segment's address.
    AdjustSegments, ///< The paragraph of the image's first byte is added to Segment fields.
    AdjustAddresses ///< The address of the image's first byte is added to Offset32 fields.
  };

  std::string_view name; ///< As in a script's `format`.
  Loading loading = Loading::InPlace;
  /// The file, or why there can be none and what to do about it.
  std::expected<Bytes, std::string> (*write)(const Image &) = nullptr;
  /// The bytes that the loader puts before the image, in the same block of memory.
  uint32_t prefixSize = 0;
  /// What to do about a segment address, if the format cannot hold one.
  std::string_view segmentCure;
  /// The origin that a script for this format must have, and what to say if it has another.
  std::optional<uint32_t> origin;
  std::string_view originCure;
};

/// The meaning of one of the target's ELF relocation types.
struct RelocationKind {
  uint32_t elfType = 0;
  Field field = Field::Offset32;
  bool relative = false;
};

/// One target in one configuration, such as a memory model.
struct Target {
  bool segmented = false;
  bool bigEndian = false;
  /// What objects must have in Object::abi. Empty if they need only agree with each other.
  std::string abi;

  uint16_t elfMachine = 0; ///< 0 if the target's objects are OMF.
  std::span<const RelocationKind> relocations;

  /// Besides `binary`, which every target has.
  std::span<const Format> formats;
  /// Lower-case extensions of the output file, with the format that each puts in place of the built-in script's.
  std::vector<std::pair<std::string_view, std::string_view>> extensions;
  std::string script; ///< The built-in one.

  /// Where the runtime is, below the tools' resource folder, such as "i8086-dos/small".
  std::string runtimeFolder;
  /// Linked first, unless the program has an entry point of its own. May be empty.
  std::string startFile;
  std::vector<std::string> defaultLibraries;

  /// What to do when a segment of a class, or a group, is too large, and when a reference cannot reach.
  struct Cures {
    std::string_view code;
    std::string_view data;
    std::string_view reach;
  } cures;
};

} // namespace segue::linker
