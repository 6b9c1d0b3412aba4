// File handles and file names as DOS and GEMDOS see them, mapped onto the host's current directory.
#pragma once

#include <array>
#include <memory>
#include <span>

#include "utils/simulator/Basics.h"

namespace segue::simulator {

/// A failed system call, thrown by the services and turned into an error return.
/// The values are those of DOS; GEMDOS derives its own from them.
enum class OsError : u16 {
  InvalidFunction = 1,
  FileNotFound = 2,
  PathNotFound = 3,
  TooManyOpenFiles = 4,
  AccessDenied = 5,
  InvalidHandle = 6,
  ArenaDestroyed = 7,
  OutOfMemory = 8,
  InvalidBlock = 9,
  InvalidAccess = 12,
  SeekFailed = 33,
  FileExists = 80,
};

class HostFiles {
public:
  enum class Device { None, Console, ErrorConsole, Null };

  /// The first handles are opened on `standardDevices`.
  explicit HostFiles(std::initializer_list<Device> standardDevices);

  unsigned open(const std::string &name, unsigned mode); // 0 read, 1 write, 2 both.
  unsigned create(const std::string &name);
  void close(unsigned handle);
  unsigned duplicate(unsigned handle);
  void duplicateOnto(unsigned handle, unsigned target);
  Device device(unsigned handle) const;

  /// The console yields at most one line a call, however the host delivers its input.
  u32 read(unsigned handle, std::span<u8> buffer);
  u32 write(unsigned handle, std::span<const u8> bytes);
  u32 seek(unsigned handle, i32 offset, unsigned origin); // 0 start, 1 here, 2 end.
  u32 size(unsigned handle) const;
  void truncate(unsigned handle);

  int readCharacter(); // From handle 0; negative at the end of input.
  bool inputWaiting();
  void writeCharacter(u8 character); // To handle 1.

  static bool exists(const std::string &name);
  static u16 attributes(const std::string &name);
  static void remove(const std::string &name);
  static void rename(const std::string &from, const std::string &to);

private:
  struct OpenFile;

  unsigned openWithFlags(const std::string &name, int flags);
  unsigned freeHandle() const;
  const std::shared_ptr<OpenFile> &file(unsigned handle) const;

  std::array<std::shared_ptr<OpenFile>, 64> handles_;
};

} // namespace segue::simulator
