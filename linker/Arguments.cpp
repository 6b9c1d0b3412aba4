// The linker's options, spelt as GNU ld and gcc spell them.
#include "linker/Linker.h"

namespace segue::linker {
namespace {

struct Option {
  std::initializer_list<std::string_view> spellings;
  std::string_view value; ///< What follows it, for the help. Empty if nothing does.
  std::string_view help;  ///< Empty to leave it out of the help.
  /// Returns whether the value is good.
  bool (*apply)(Job &, const std::string &);
};

template <std::string Job::*member> bool setText(Job &job, const std::string &value) {
  job.*member = value;
  return true;
}
template <std::vector<std::string> Job::*member> bool addText(Job &job, const std::string &value) {
  (job.*member).push_back(value);
  return true;
}
template <bool setting, bool Job::*...members> bool setFlags(Job &job, const std::string &) {
  ((job.*members = setting), ...);
  return true;
}
bool addLibrary(Job &job, const std::string &name) {
  job.inputs.emplace_back(InputLibrary{name});
  return true;
}
bool setStackSize(Job &job, const std::string &size) {
  job.stackSize = parseSize(size);
  return job.stackSize.has_value();
}

constexpr Option options[] = {
    {{"-o", "--output"}, "FILE", "The program to write; its extension picks the format", setText<&Job::output>},
    {{"-T", "--script"}, "FILE", "A YAML script in place of the built-in one", setText<&Job::script>},
    {{"-L", "--library-path"}, "FOLDER", "Where -l looks", addText<&Job::libraryFolders>},
    {{"-l", "--library"}, "NAME", "Link NAME.lib or libNAME.a", addLibrary},
    {{"-Map", "--Map", "--map"}, "FILE", "Write a map", setText<&Job::map>},
    {{"-M", "--print-map"},
     "",
     "Print a map",
     [](Job &job, const std::string &) { return setText<&Job::map>(job, "-"); }},
    {{"-e", "--entry"}, "SYMBOL", "Start there", setText<&Job::entry>},
    {{"-u", "--undefined"}, "SYMBOL", "Keep it, loading it from a library if need be", addText<&Job::keptSymbols>},
    {{"-mstack-size", "--stack"}, "BYTES", "", setStackSize},
    {{"-nostartfiles"}, "", "Leave out the start-up code", setFlags<false, &Job::useStartFile>},
    {{"-nodefaultlibs"}, "", "Leave out the C library", setFlags<false, &Job::useDefaultLibraries>},
    {{"-nostdlib"}, "", "Leave out both", setFlags<false, &Job::useStartFile, &Job::useDefaultLibraries>},
    {{"--gc-sections"}, "", "Drop unused functions and data (the default)", setFlags<true, &Job::dropUnused>},
    {{"--no-gc-sections"}, "", "Keep them", setFlags<false, &Job::dropUnused>},
    // These describe every link.
    {{"-s", "-static", "--start-group", "--end-group", "-(", "-)"}, "", "", setFlags<true>},
};

/// Takes an option's value from the rest of its argument, or else from the next one.
std::optional<std::string> match(const Option &option, std::string_view spelling,
                                 std::span<const std::string> &arguments) {
  llvm::StringRef rest = arguments.front();
  if (!rest.consume_front(spelling))
    return std::nullopt;
  if (rest.empty() && !option.value.empty() && arguments.size() > 1) {
    arguments = arguments.subspan(1);
    return arguments.front();
  }
  if (rest.empty() || (!option.value.empty() && (spelling.size() == 2 || rest.consume_front("="))))
    return rest.str();
  return std::nullopt;
}

void parseOption(std::span<const std::string> &arguments, Job &job, Diagnostics &diags) {
  for (const Option &option : options)
    for (std::string_view spelling : option.spellings)
      if (std::optional<std::string> value = match(option, spelling, arguments)) {
        if (value->empty() != option.value.empty() || !option.apply(job, *value))
          diags.error("{} must be followed by {}", spelling, option.value);
        return;
      }
  diags.error("unknown linker option '{}'", arguments.front()).note("'segld --help' lists the options");
}

} // namespace

bool parseArguments(std::span<const std::string> arguments, Job &job, Diagnostics &diags) {
  unsigned errors = diags.errorCount();
  for (; !arguments.empty(); arguments = arguments.subspan(1)) {
    if (arguments.front().starts_with('-'))
      parseOption(arguments, job, diags);
    else
      job.inputs.emplace_back(InputFile{arguments.front()});
  }
  return diags.errorCount() == errors;
}

std::string argumentHelp() {
  std::string text;
  for (const Option &option : options)
    if (!option.help.empty())
      text += format("  {:24}{}\n", format("{} {}", *option.spellings.begin(), option.value), option.help);
  return text;
}

} // namespace segue::linker
