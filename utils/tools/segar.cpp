#include "linker/Librarian.h"
#include "utils/driver/Tool.h"

int main(int argc, char **argv) {
  using namespace segue;
  driver::Tool::run("segar", argc, argv, [](driver::Tool &tool) {
    std::vector<std::string> arguments;
    bool parsed = tool.parse(linker::librarianUsage(), {}, [&](llvm::StringRef word) { arguments.emplace_back(word); });
    return parsed && linker::runLibrarian(arguments, tool.diags()) ? 0 : 1;
  });
}
