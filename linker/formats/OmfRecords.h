// The records that OMF objects and libraries are made of.
#pragma once

#include "linker/formats/Binary.h"

namespace segue::linker::omf {

/// Most types have an odd twin, whose offsets have 32 bits.
enum RecordType : uint8_t {
  THEADR = 0x80,
  LHEADR = 0x82,
  COMENT = 0x88,
  MODEND = 0x8A,
  EXTDEF = 0x8C,
  TYPDEF = 0x8E,
  PUBDEF = 0x90,
  LINNUM = 0x94,
  LNAMES = 0x96,
  SEGDEF = 0x98,
  GRPDEF = 0x9A,
  FIXUPP = 0x9C,
  LEDATA = 0xA0,
  LIDATA = 0xA2,
  COMDEF = 0xB0,
  BAKPAT = 0xB2,
  LEXTDEF = 0xB4,
  LPUBDEF = 0xB6,
  LCOMDEF = 0xB8,
  LLNAMES = 0xCA,
  VERNUM = 0xCC,
  VENDEXT = 0xCE,
  LibraryHeader = 0xF0,
  LibraryEnd = 0xF1,
};

/// How a fix-up names its frame or target. A target can only be one of the first three.
enum Method : uint8_t { BySegment = 0, ByGroup = 1, ByExternal = 2, ByLocation = 4, ByTarget = 5 };

inline constexpr uint8_t farCommon = 0x61, nearCommon = 0x62;
inline constexpr uint8_t groupMember = 0xFF;
inline constexpr uint8_t unlistedComment = 0x40;
inline constexpr uint8_t libraryModuleClass = 0xA3;

/// Segue's comments are in a class left to users. They hold the signature, a Note and its items.
inline constexpr uint8_t segueClass = 0xC5;
inline constexpr std::string_view segueSignature = "Segue";
enum Note : uint8_t {
  Version = 'V',   ///< A byte, then the ABI.
  Droppable = 'D', ///< Segment indices.
  Weak = 'W'       ///< Symbol names.
};

struct Record {
  uint8_t type;
  Cursor body;
};

/// Checks the record's length and checksum.
Record takeRecord(Cursor &file);
void appendRecord(Bytes &file, uint8_t type, std::span<const uint8_t> body);
void appendName(Bytes &body, std::string_view name);

} // namespace segue::linker::omf
