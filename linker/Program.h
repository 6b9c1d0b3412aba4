// The state of one link, and the phases that work on it, each in a file of its own.
#pragma once

#include <deque>

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/StringMap.h>

#include "linker/Linker.h"
#include "linker/Script.h"
#include "linker/formats/Library.h"

namespace segue::linker {

struct Segment;
struct Unit;

/// Where a definition comes from. An earlier source wins over a later one.
enum class Source : uint8_t { Program, Library, Script, Runtime };

/// What the link makes of a piece.
struct Placement {
  Unit *unit = nullptr;
  const Piece *piece = nullptr;
  bool live = false;
  bool startIsTaken = false; ///< A near pointer holds the address of its first byte.
  Segment *segment = nullptr;
  uint32_t address = 0;
};

/// The definition that a name has so far.
struct Definition {
  Unit *unit = nullptr;
  const Symbol *symbol = nullptr;
  bool isCommon = false;

  explicit operator bool() const { return unit; }
  /// Null unless the symbol is in a piece.
  Placement *placement() const;
};

/// An object that takes part.
struct Unit {
  Object object;
  Source source = Source::Program;
  bool needed = false;
  std::vector<Placement> placements; ///< By piece.
  std::vector<Definition *> names;   ///< By symbol. Null for a local one.

  Definition definitionOf(uint32_t symbol) {
    return names[symbol] ? *names[symbol] : Definition{this, &object.symbols[symbol]};
  }
  /// Null for a group, a number or a name that nothing defines.
  Placement *placementOf(Reference reference);
  /// The symbol that an offset in a piece belongs to, or else the segment, and the file.
  std::string describe(const Placement &placement, uint32_t offset = 0) const;
};

struct Group {
  std::string name;
  std::vector<Segment *> segments; ///< In address order.
  uint32_t frame = 0;
};

/// A run of pieces in the output. On a segmented target they share a frame.
struct Segment {
  std::string name, className;
  const Rule *rule = nullptr;
  std::vector<Placement *> pieces;
  Group *group = nullptr;
  uint32_t reserved = 0; ///< Its least size.
  uint64_t start = 0, end = 0;
  uint64_t stored = 0; ///< Where its bytes are in the image. The start, unless it is copied from there.
  uint32_t frame = 0;

  uint64_t size() const { return end - start; }
  uint32_t usualFrame() const { return group ? group->frame : frame; }
  bool isCode() const { return llvm::StringRef(className).ends_with_insensitive("CODE"); }
  bool sharesFrameWith(const Segment &other) const { return this == &other || (group && group == other.group); }
};

struct LoadedLibrary {
  std::string path;
  Source source;
  Library library;
  llvm::DenseMap<uint32_t, Unit *> loaded; ///< By offset. Null for a member that could not be read.
};

/// A mistake can repeat thousands of times. Each phase shows this many.
inline constexpr unsigned errorLimit = 20;

struct Program {
  const Target &target;
  Job job;
  Diagnostics &diags;
  std::string abi; ///< The target's, or else the first object's.
  Script script;
  bool scriptIsBuiltIn = false;
  Format format;

  std::deque<Unit> units;
  std::vector<LoadedLibrary> libraries; ///< By source, then as given.
  llvm::StringMap<Definition> names;
  /// Holds the script's symbols in the rules' order, each address as an empty piece.
  Unit *scriptUnit = nullptr;
  Placement *entryPiece = nullptr;
  uint32_t entryOffset = 0;
  bool entryIsFromObject = false; ///< From `END label` rather than by name.
  /// How many segment addresses the script's relocator may have to adjust. 0 if it is not linked.
  uint32_t selfRelocations = 0;

  std::deque<Segment> segments;    ///< In the script's order.
  std::deque<Segment> looseFrames; ///< Empty ones, for symbols between segments.
  llvm::StringMap<Group> groups;   ///< By upper-case name.
  Segment *stack = nullptr;
  uint32_t origin = 0; ///< The address of the image's first byte.
};

// Inputs.cpp

/// Reads the job's objects and opens its libraries, the default ones too.
void loadInputs(Program &program);
void loadStartFile(Program &program);
/// Loads the library member that defines a name, unless as good a source has. Returns it if it was not loaded before.
Unit *loadMemberFor(Program &program, llvm::StringRef name);
/// Every file that the link may read.
std::vector<std::string> inputPaths(const Program &program);

// Symbols.cpp

/// Enters the object's definitions, reporting duplicates and a foreign ABI.
Unit &addUnit(Program &program, Object object, Source source);
void defineScriptSymbols(Program &program);

// Marking.cpp

/// Finds the entry and all that it needs, loading library members on the way, and reports what is undefined.
void markLivePieces(Program &program);

// Segments.cpp

/// The rule that takes a piece, if any.
const Rule *ruleFor(const Script &script, const Placement &placement);
/// Sorts the live pieces into segments, and the segments into groups.
void formSegments(Program &program);

// Layout.cpp

/// Gives everything an address.
void layOut(Program &program);

// Limits.cpp

/// Reports segments and groups that are too large or overlap.
void checkLimits(Program &program);

// Relocation.cpp

Image buildImage(Program &program);

// Map.cpp

std::string writeMap(const Program &program);

} // namespace segue::linker
