#include "utils/driver/Tool.h"

#include <bit>
#include <cstdio>
#include <cstdlib>
#include <dlfcn.h>
#include <sys/mman.h>
#include <ucontext.h>

#include <llvm/Support/CommandLine.h>
#include <llvm/Support/Error.h>
#include <llvm/Support/Path.h>

#include "ir/Paths.h"
#include "linker/Linker.h"
#include "targets/api/Loader.h"

namespace segue::driver {
namespace {

constexpr std::string_view version = "0.1.0";
constexpr std::string_view defaultTarget = "i8086-dos";

/// Only the pages that are touched cost anything. A thread would do too, but would slow every `malloc`.
void runOnDeepStack(llvm::function_ref<void()> work) {
  constexpr size_t size = size_t(1) << 30;
  void *stack =
      mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
  if (stack == MAP_FAILED)
    return work();
  ucontext_t caller;
  ucontext_t deep;
  getcontext(&deep);
  deep.uc_stack = {.ss_sp = stack, .ss_size = size};
  deep.uc_link = &caller;
  void (*start)(llvm::function_ref<void()> *) = [](llvm::function_ref<void()> *body) { (*body)(); };
  makecontext(&deep, reinterpret_cast<void (*)()>(start), 1, &work);
  swapcontext(&caller, &deep);
}

/// It lies beside the core library, in the build tree and in any prefix.
std::string findResourceFolder() {
  Dl_info core{};
  dladdr(version.data(), &core);
  llvm::SmallString<128> folder(llvm::sys::path::parent_path(core.dli_fname));
  llvm::sys::path::remove_dots(folder, true);
  return joinPath(folder.str(), "segue");
}

llvm::StringRef nameOf(const Option &option) {
  const size_t end = option.syntax.find_first_of("= <");
  return option.syntax.substr(0, option.syntax.contains('=') && option.syntax[end] == '=' ? end + 1 : end);
}

const Option *findOption(std::span<const Option> options, llvm::StringRef argument) {
  const Option *best = nullptr;
  for (const Option &option : options) {
    if (argument.size() < 2 || option.syntax[1] != argument[1])
      continue;
    const llvm::StringRef name = nameOf(option);
    const bool takesValue = name.size() != option.syntax.size();
    if ((takesValue ? argument.starts_with(name) : argument == name) && (!best || name.size() > nameOf(*best).size()))
      best = &option;
  }
  return best;
}

} // namespace

Tool::Tool(std::string name, int argc, char **argv)
    : name_(std::move(name)),
      diags_(name_),
      resourceFolder_(findResourceFolder()),
      targetOptions_{.name = std::string(defaultTarget)} {
  llvm::BumpPtrAllocator arena;
  llvm::SmallVector<const char *> arguments(argv + 1, argv + argc);
  for (const char *argument : arguments)
    if (*argument == '@')
      responseFiles_.emplace_back(argument + 1);
  if (!responseFiles_.empty())
    if (llvm::Error error =
            llvm::cl::ExpansionContext(arena, llvm::cl::TokenizeGNUCommandLine).expandResponseFiles(arguments))
      diags_.error("{}", llvm::toString(std::move(error)));
  arguments_.assign(arguments.begin(), arguments.end());
}

void Tool::run(std::string name, int argc, char **argv, llvm::function_ref<int(Tool &)> body) {
  Tool tool(std::move(name), argc, argv);
  if (!tool.diags_.failed())
    runOnDeepStack([&] { tool.exit(body(tool)); });
  tool.exit();
}

void Tool::exit(int status) {
  llvm::outs().flush();
  if (const std::error_code error = llvm::outs().error())
    diags_.error("cannot write to standard output: {}", error.message());
  std::fflush(nullptr);
  std::_Exit(diags_.failed() ? 1 : status);
}

bool Tool::parse(std::string_view usage, std::span<const Option> options,
                 llvm::function_ref<void(llvm::StringRef)> other) {
  std::vector<Option> all(options.begin(), options.end());
  all.append_range(targetRows_);
  all.push_back({"--version", "Show the version", [&](llvm::StringRef) { printVersion(llvm::outs()), exit(); }});
  all.push_back({"--help", "Show this text", [&](llvm::StringRef) { printHelp(usage, all), exit(); }});
  for (size_t i = 0; i < arguments_.size(); ++i) {
    const llvm::StringRef argument = arguments_[i];
    const Option *option = findOption(all, argument);
    if (!option)
      other(argument);
    else if (argument != nameOf(*option) || !option->syntax.contains(' '))
      option->apply(argument.drop_front(nameOf(*option).size()));
    else if (++i < arguments_.size())
      option->apply(arguments_[i]);
    else
      diags_.error("'{}' needs a value, as in '{}'", argument, option->syntax);
  }
  return !diags_.failed();
}

bool Tool::rejectsOption(llvm::StringRef argument) {
  const bool isOption = argument.starts_with('-') && argument != "-";
  if (isOption)
    diags_.error("unknown option '{}'; '{} --help' lists the options", argument, name_);
  return isOption;
}

void Tool::takeTargetOptions() {
  const auto setName = [this](llvm::StringRef name) { targetOptions_.name = name; };
  targetRows_ = {
      {"--target=NAME", "The processor and system to build for", setName},
      {"--target NAME", "", setName},
      {"--print-targets", "List the targets",
       [this](llvm::StringRef) {
         for (const std::string &name : targets::Loader(resourceFolder_, diags_).targetNames())
           llvm::outs() << name << '\n';
         exit();
       }},
      {"-m<option>", "", [this](llvm::StringRef option) { targetOptions_.machine.push_back("-m" + option.str()); }},
      {"-mstack-size=N", "Give the program N bytes of stack",
       [this](llvm::StringRef size) {
         targetOptions_.stackSize = linker::parseSize(size);
         if (!targetOptions_.stackSize.value_or(0))
           diags_.error("'-mstack-size={}' needs a number of bytes, such as 4096 or 16K", size);
       }},
  };
}

std::unique_ptr<targets::Target> Tool::loadTarget() {
  return targets::Loader(resourceFolder_, diags_).load(targetOptions_);
}

void Tool::printVersion(llvm::raw_ostream &out) const { out << name_ << " (Segue) " << version << '\n'; }

void Tool::printHelp(std::string_view usage, std::span<const Option> options) {
  llvm::outs() << "Usage: " << name_ << ' ' << usage << "\n\nOptions:\n";
  for (const Option &option : options)
    if (!option.help.empty())
      llvm::outs() << segue::format("  {:<23} {}\n", option.syntax, option.help);
  llvm::outs() << segue::format("  {:<23} {}\n", "@FILE", "Read more arguments from FILE");
  if (!targetRows_.empty())
    llvm::outs() << targets::Loader(resourceFolder_, diags_).help();
}

} // namespace segue::driver
