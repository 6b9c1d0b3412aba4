#include "targets/api/Loader.h"

#include <algorithm>
#include <cstdlib>
#include <dlfcn.h>

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>

#include "ir/Paths.h"
#include "targets/api/Plugin.h"

namespace segue::targets {
namespace {

bool offers(const Plugin *plugin, std::string_view target) { return std::ranges::contains(plugin->targets, target); }

std::vector<std::string> namesOf(const std::vector<const Plugin *> &plugins) {
  std::vector<std::string> names;
  for (const Plugin *plugin : plugins)
    names.insert(names.end(), plugin->targets.begin(), plugin->targets.end());
  std::ranges::sort(names);
  names.erase(llvm::unique(names), names.end());
  return names;
}

} // namespace

Loader::Loader(std::string ownFolder, Diagnostics &diags) : diags_(diags) {
  // An empty entry is skipped, and does not mean the current folder as it does in PATH.
  if (const char *path = std::getenv("SEGUE_PLUGIN_PATH"))
    for (const llvm::StringRef folder : llvm::split(path, ':'))
      if (!folder.empty())
        folders_.push_back(folder.str());
  folders_.push_back(std::move(ownFolder));
}

const Plugin *Loader::open(const std::string &path, Severity severity) const {
  void *library = dlopen(path.c_str(), RTLD_LAZY | RTLD_LOCAL);
  const auto *plugin = static_cast<const Plugin *>(library ? dlsym(library, "seguePlugin") : nullptr);
  if (plugin && std::string_view(plugin->buildId) == SEGUE_BUILD_ID)
    return plugin;
  const std::string cause =
      !library  ? segue::format("cannot be loaded ({})", dlerror())
      : !plugin ? "is not a Segue plugin"
                : segue::format("is for build {} of Segue, but this is build {}", plugin->buildId, SEGUE_BUILD_ID);
  diags_.report(severity, {}, segue::format("'{}' {}; rebuild or remove it", path, cause));
  return nullptr;
}

std::vector<const Plugin *> Loader::openAll() const {
  std::vector<const Plugin *> plugins;
  for (const std::string &folder : folders_) {
    std::vector<std::string> paths;
    std::error_code error;
    for (llvm::sys::fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error))
      if (entry->path().ends_with(".so"))
        paths.push_back(entry->path());
    std::ranges::sort(paths);
    for (const std::string &path : paths)
      if (const Plugin *plugin = open(path, Severity::Warning); plugin && !std::ranges::contains(plugins, plugin))
        plugins.push_back(plugin);
  }
  return plugins;
}

std::unique_ptr<Target> Loader::load(const TargetOptions &options) const {
  const llvm::StringRef cpu =
      llvm::StringRef(options.name).take_while([](char c) { return llvm::isAlnum(c) || c == '_'; });
  for (const std::string &folder : folders_) {
    const std::string path = joinPath(folder, cpu.str() + ".so");
    if (!llvm::sys::fs::exists(path))
      continue;
    const Plugin *plugin = open(path, Severity::Error);
    if (!plugin)
      return nullptr;
    if (offers(plugin, options.name))
      return plugin->makeTarget(options, diags_);
  }
  const std::vector<const Plugin *> plugins = openAll();
  for (const Plugin *plugin : plugins)
    if (offers(plugin, options.name))
      return plugin->makeTarget(options, diags_);
  const auto report = diags_.error("no plugin offers the target '{}'", options.name);
  if (plugins.empty())
    report.note("there is no plugin in '{}'; reinstall Segue, or set SEGUE_PLUGIN_PATH", folders_.back());
  else
    report.note("the targets are {}", llvm::join(namesOf(plugins), ", "));
  return nullptr;
}

std::vector<std::string> Loader::targetNames() const { return namesOf(openAll()); }

std::string Loader::help() const {
  std::string text;
  for (const Plugin *plugin : openAll())
    text += segue::format("\nOptions for {}:\n{}", llvm::join(namesOf({plugin}), " and "), plugin->help);
  return text;
}

} // namespace segue::targets
