#include "targets/i8086/linker/LinkTarget.h"

#include <algorithm>

#include "targets/i8086/linker/Formats.h"

namespace segue::i8086 {
namespace {

constexpr char tinyScript[] = {
#embed "scripts/tiny.yaml" suffix(, 0)
};
constexpr char smallScript[] = {
#embed "scripts/small.yaml" suffix(, 0)
};
constexpr char mediumScript[] = {
#embed "scripts/medium.yaml" suffix(, 0)
};
constexpr char compactScript[] = {
#embed "scripts/compact.yaml" suffix(, 0)
};
constexpr char largeScript[] = {
#embed "scripts/large.yaml" suffix(, 0)
};
constexpr char hugeScript[] = {
#embed "scripts/huge.yaml" suffix(, 0)
};
constexpr char freestandingScript[] = {
#embed "scripts/none.yaml" suffix(, 0)
};

constexpr std::string_view moreCode = "use -mcmodel=medium or -mcmodel=large, where each file has a code segment";
constexpr std::string_view splitFile = "split the file: each file's code must fit in one segment";
constexpr std::string_view moreNearData = "declare the largest objects 'far', or use -mcmodel=huge";
constexpr std::string_view moreFarData = "declare the largest objects 'far', or use -mfar-data=N or -mcmodel=huge";

struct Model {
  std::string_view name, script, codeCure, dataCure;
};

constexpr Model models[] = {
    {"tiny", tinyScript, moreCode, "in the tiny model code and data share 64 KB; use -mcmodel=small or a larger model"},
    {"small", smallScript, moreCode, moreNearData},
    {"medium", mediumScript, splitFile, moreNearData},
    {"compact", compactScript, moreCode, moreFarData},
    {"large", largeScript, splitFile, moreFarData},
    {"huge", hugeScript, splitFile, "move some of the objects to another file, or declare them 'far' or 'huge'"},
};

} // namespace

linker::Target linkTarget(std::string_view modelName, bool hosted) {
  const Model &model = *std::ranges::find(models, modelName, &Model::name);
  linker::Target target{
      .segmented = true,
      .abi = "-mcmodel=" + std::string(model.name),
      .formats = dosFormats(),
      .script = freestandingScript,
      .runtimeFolder = (hosted ? "i8086-dos/" : "i8086-none/") + std::string(model.name),
      .defaultLibraries = {"c.lib"},
      .cures = {model.codeCure, model.dataCure,
                "declare it 'far' wherever it is declared, or put it in the same segment or group"},
  };
  if (hosted) {
    target.extensions = {{".exe", "mz"}, {".com", "com"}};
    target.script = model.script;
    target.startFile = "crt0.obj";
  }
  return target;
}

} // namespace segue::i8086
