#include "utils/simulator/HostFiles.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <filesystem>

namespace segue::simulator {

namespace fs = std::filesystem;

struct HostFiles::OpenFile {
  explicit OpenFile(Device device, int descriptor = -1) : device(device), descriptor(descriptor) {}
  OpenFile(const OpenFile &) = delete;
  ~OpenFile() {
    if (descriptor >= 0)
      ::close(descriptor);
  }

  Device device;
  int descriptor;
};

namespace {

// An exact match wins, then the alphabetically first match in any case, then the name as given.
fs::path findIgnoringCase(const fs::path &directory, const std::string &name) {
  std::error_code error;
  if (fs::exists(directory / name, error))
    return directory / name;
  fs::path best;
  for (const fs::directory_entry &entry : fs::directory_iterator(directory, error))
    if (llvm::StringRef(name).equals_insensitive(entry.path().filename().string()) &&
        (best.empty() || entry.path() < best))
      best = entry.path();
  if (error)
    throw OsError::PathNotFound;
  return best.empty() ? directory / name : best;
}

// Whether a path is a symbolic link to anything but a file in or below the current directory.
bool leadsOutside(const fs::path &path) {
  std::error_code error;
  if (!fs::is_symlink(path, error))
    return false;
  const fs::path inside = fs::canonical(path, error).lexically_relative(fs::current_path(error));
  return inside.empty() || *inside.begin() == "..";
}

// The host's current directory is the root of every drive.
fs::path hostPath(std::string name) {
  if (name.size() >= 2 && name[1] == ':')
    name.erase(0, 2);
  std::ranges::replace(name, '\\', '/');
  fs::path path = ".";
  for (const fs::path &part : fs::path(name).relative_path().lexically_normal()) {
    if (part == "..")
      throw OsError::PathNotFound;
    path = findIgnoringCase(path, part.string());
    if (leadsOutside(path))
      throw OsError::AccessDenied;
  }
  return path;
}

HostFiles::Device deviceNamed(const std::string &name) {
  const std::string upper = llvm::StringRef(name).upper();
  if (upper == "CON" || upper == "CON:")
    return HostFiles::Device::Console;
  if (upper == "NUL" || upper == "NUL:")
    return HostFiles::Device::Null;
  return HostFiles::Device::None;
}

OsError lastHostError() { return errno == ENOENT ? OsError::FileNotFound : OsError::AccessDenied; }

u32 transferred(ssize_t count) {
  if (count < 0)
    throw OsError::AccessDenied;
  return u32(count);
}

u32 readConsoleLine(std::span<u8> buffer) {
  std::fflush(stdout);
  u32 count = 0;
  for (int c = 0; c != '\n' && count < buffer.size() && (c = std::getchar()) != EOF;)
    buffer[count++] = u8(c);
  return count;
}

u32 writeStream(std::FILE *stream, std::span<const u8> bytes) {
  if (stream != stdout)
    std::fflush(stdout);
  return bytes.empty() ? 0 : u32(std::fwrite(bytes.data(), 1, bytes.size(), stream));
}

} // namespace

HostFiles::HostFiles(std::initializer_list<Device> standardDevices) {
  for (Device device : standardDevices)
    handles_[freeHandle()] = std::make_shared<OpenFile>(device);
}

unsigned HostFiles::open(const std::string &name, unsigned mode) {
  if (mode > 2)
    throw OsError::InvalidAccess;
  return openWithFlags(name, std::array{O_RDONLY, O_WRONLY, O_RDWR}[mode]);
}

unsigned HostFiles::create(const std::string &name) { return openWithFlags(name, O_RDWR | O_CREAT | O_TRUNC); }

unsigned HostFiles::openWithFlags(const std::string &name, int flags) {
  const unsigned handle = freeHandle();
  const Device device = deviceNamed(name);
  int descriptor = -1;
  if (device == Device::None) {
    const fs::path path = hostPath(name);
    std::error_code ignored;
    if (fs::is_directory(path, ignored))
      throw OsError::AccessDenied;
    descriptor = ::open(path.c_str(), flags, 0666);
    if (descriptor < 0)
      throw lastHostError();
  }
  handles_[handle] = std::make_shared<OpenFile>(device, descriptor);
  return handle;
}

void HostFiles::close(unsigned handle) {
  file(handle);
  handles_[handle].reset();
}

unsigned HostFiles::duplicate(unsigned handle) {
  const unsigned copy = freeHandle();
  duplicateOnto(handle, copy);
  return copy;
}

void HostFiles::duplicateOnto(unsigned handle, unsigned target) {
  if (target >= handles_.size())
    throw OsError::InvalidHandle;
  handles_[target] = file(handle);
}

HostFiles::Device HostFiles::device(unsigned handle) const { return file(handle)->device; }

u32 HostFiles::read(unsigned handle, std::span<u8> buffer) {
  switch (device(handle)) {
  case Device::None: return transferred(::read(file(handle)->descriptor, buffer.data(), buffer.size()));
  case Device::Null: return 0;
  default: return readConsoleLine(buffer);
  }
}

u32 HostFiles::write(unsigned handle, std::span<const u8> bytes) {
  switch (device(handle)) {
  case Device::None: return transferred(::write(file(handle)->descriptor, bytes.data(), bytes.size()));
  case Device::Console: return writeStream(stdout, bytes);
  case Device::ErrorConsole: return writeStream(stderr, bytes);
  default: return u32(bytes.size());
  }
}

u32 HostFiles::seek(unsigned handle, i32 offset, unsigned origin) {
  if (origin > 2)
    throw OsError::InvalidFunction;
  if (device(handle) != Device::None)
    return 0;
  const off_t position = ::lseek(file(handle)->descriptor, offset, std::array{SEEK_SET, SEEK_CUR, SEEK_END}[origin]);
  if (position < 0)
    throw OsError::SeekFailed;
  return u32(position);
}

u32 HostFiles::size(unsigned handle) const {
  if (device(handle) != Device::None)
    return 0;
  const int descriptor = file(handle)->descriptor;
  const off_t position = ::lseek(descriptor, 0, SEEK_CUR);
  const off_t end = ::lseek(descriptor, 0, SEEK_END);
  ::lseek(descriptor, position, SEEK_SET);
  return u32(end);
}

void HostFiles::truncate(unsigned handle) {
  if (device(handle) == Device::None && ::ftruncate(file(handle)->descriptor, seek(handle, 0, 1)) != 0)
    throw OsError::AccessDenied;
}

int HostFiles::readCharacter() {
  u8 character = 0;
  return read(0, {&character, 1}) ? character : -1;
}

bool HostFiles::inputWaiting() {
  const int character = readCharacter();
  if (character < 0)
    return false;
  if (device(0) == Device::None)
    seek(0, -1, 1);
  else
    std::ungetc(character, stdin);
  return true;
}

void HostFiles::writeCharacter(u8 character) { write(1, {&character, 1}); }

bool HostFiles::exists(const std::string &name) {
  std::error_code ignored;
  return fs::exists(hostPath(name), ignored);
}

u16 HostFiles::attributes(const std::string &name) {
  constexpr u16 directory = 0x10, archive = 0x20;
  if (!exists(name))
    throw OsError::FileNotFound;
  std::error_code ignored;
  return fs::is_directory(hostPath(name), ignored) ? directory : archive;
}

void HostFiles::remove(const std::string &name) {
  if (::unlink(hostPath(name).c_str()) != 0)
    throw lastHostError();
}

void HostFiles::rename(const std::string &from, const std::string &to) {
  if (exists(to))
    throw OsError::AccessDenied;
  if (std::rename(hostPath(from).c_str(), hostPath(to).c_str()) != 0)
    throw lastHostError();
}

unsigned HostFiles::freeHandle() const {
  for (unsigned handle = 0; handle < handles_.size(); ++handle)
    if (!handles_[handle])
      return handle;
  throw OsError::TooManyOpenFiles;
}

const std::shared_ptr<HostFiles::OpenFile> &HostFiles::file(unsigned handle) const {
  if (handle >= handles_.size() || !handles_[handle])
    throw OsError::InvalidHandle;
  return handles_[handle];
}

} // namespace segue::simulator
