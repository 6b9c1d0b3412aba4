// Finding and reading objects and libraries.
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

#include "linker/Files.h"
#include "linker/Program.h"

namespace segue::linker {
namespace {

namespace fs = llvm::sys::fs;

void reportUnusable(Program &program, const std::string &name, const std::string &reason) {
  program.diags.error("cannot link '{}': {}", name, reason).note("build it again from its source, for this target");
}

Unit *loadObject(Program &program, const std::string &name, std::span<const uint8_t> file, Source source) {
  auto object = readObject(file, &program.target);
  if (!object) {
    reportUnusable(program, name, object.error());
    return nullptr;
  }
  object->name = name;
  return &addUnit(program, std::move(*object), source);
}

void loadFile(Program &program, const std::string &path, Source objectSource, Source librarySource) {
  auto file = readFile(path, program.diags);
  if (!file)
    return;
  if (!Library::kindOf(*file)) {
    loadObject(program, path, *file, objectSource);
  } else if (auto library = Library::open(*file)) {
    program.libraries.push_back({path, librarySource, std::move(*library), llvm::DenseMap<uint32_t, Unit *>()});
  } else {
    reportUnusable(program, path, library.error());
  }
}

std::string runtimeFolder(const Program &program) {
  return program.job.resourceFolder + '/' + program.target.runtimeFolder;
}

/// A file of this name, or failing that of this name in another letter case.
std::optional<std::string> findInFolder(const std::string &folder, const std::string &name) {
  if (fs::is_regular_file(folder + '/' + name))
    return folder + '/' + name;
  std::optional<std::string> best;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error))
    if (llvm::sys::path::filename(entry->path()).equals_insensitive(name) && (!best || entry->path() < *best))
      best = entry->path();
  return best;
}

std::vector<std::string> fileNamesFor(const Target &target, const std::string &name) {
  if (name.starts_with(':'))
    return {name.substr(1)};
  if (target.elfMachine)
    return {"lib" + name + ".a", name + ".lib"};
  return {name + ".lib", "lib" + name + ".lib", "lib" + name + ".a"};
}

std::optional<std::string> findLibrary(const Program &program, const std::string &name) {
  std::vector<std::string> folders = program.job.libraryFolders;
  if (name != "c")
    folders.push_back(runtimeFolder(program));
  for (const std::string &folder : folders)
    for (const std::string &file : fileNamesFor(program.target, name))
      if (auto path = findInFolder(folder, file))
        return path;
  return std::nullopt;
}

void loadLibrary(Program &program, const std::string &name) {
  if (auto path = findLibrary(program, name))
    return loadFile(program, *path, Source::Program, Source::Library);
  if (name == "c" || name == "m") {
    program.job.useDefaultLibraries = true;
    return;
  }
  const auto &folders = program.job.libraryFolders;
  program.diags.error("cannot find the library for -l{}", name)
      .note("there is no {} in {}; name its folder with -L", llvm::join(fileNamesFor(program.target, name), " or "),
            folders.empty() ? "the runtime's folder" : llvm::join(folders, ", "));
}

} // namespace

void loadInputs(Program &program) {
  for (Input &input : program.job.inputs) {
    if (auto *object = std::get_if<Object>(&input))
      addUnit(program, std::move(*object), Source::Program);
    else if (auto *file = std::get_if<InputFile>(&input))
      loadFile(program, file->path, Source::Program, Source::Library);
    else
      loadLibrary(program, std::get<InputLibrary>(input).name);
  }
  // A program in assembly needs none of these, and one in C will miss its start file.
  for (const std::string &name : program.target.defaultLibraries)
    if (std::string path = runtimeFolder(program) + '/' + name; program.job.useDefaultLibraries && fs::exists(path))
      loadFile(program, path, Source::Runtime, Source::Runtime);
}

void loadStartFile(Program &program) {
  if (program.job.useStartFile && !program.target.startFile.empty())
    loadFile(program, runtimeFolder(program) + '/' + program.target.startFile, Source::Runtime, Source::Runtime);
}

Unit *loadMemberFor(Program &program, llvm::StringRef name) {
  Definition known = program.names.lookup(name);
  for (LoadedLibrary &library : program.libraries) {
    if (known && known.unit->source <= library.source)
      break;
    std::optional<uint32_t> offset = library.library.find(name);
    if (!offset)
      continue;
    auto [slot, isNew] = library.loaded.try_emplace(*offset);
    if (!isNew)
      continue;
    if (auto member = library.library.memberAt(*offset))
      slot->second = loadObject(program, format("{}({})", library.path, member->name), member->bytes, library.source);
    else
      reportUnusable(program, library.path, member.error());
    return slot->second;
  }
  return nullptr;
}

std::vector<std::string> inputPaths(const Program &program) {
  std::vector paths{program.job.script, runtimeFolder(program) + '/' + program.target.startFile};
  for (const std::string &name : program.target.defaultLibraries)
    paths.push_back(runtimeFolder(program) + '/' + name);
  for (const Input &input : program.job.inputs) {
    if (const auto *file = std::get_if<InputFile>(&input))
      paths.push_back(file->path);
    else if (const auto *library = std::get_if<InputLibrary>(&input))
      paths.push_back(findLibrary(program, library->name).value_or(""));
  }
  return paths;
}

std::string abiOfInputs(const Job &job) {
  Diagnostics quiet("", llvm::nulls());
  for (const Input &input : job.inputs)
    if (const auto *named = std::get_if<InputFile>(&input))
      if (auto file = readFile(named->path, quiet))
        if (auto object = readObject(*file, nullptr); object && !object->abi.empty())
          return object->abi;
  return "";
}

} // namespace segue::linker
