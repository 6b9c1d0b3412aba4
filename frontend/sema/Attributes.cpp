// The table of attributes, and what each does.
#include "frontend/sema/Attributes.h"

namespace segue::frontend {
namespace {

/// More than this cannot be had from a loader.
constexpr uint64_t maxAlignment = uint64_t{1} << 15;

struct Use {
  Expressions &expressions;
  SemaContext &context;
  const Attribute &given;
  Attributes &result;

  llvm::StringRef string() const {
    if (given.arguments.size() == 1 && given.arguments[0]->is(ExprKind::String) && given.arguments[0]->bytes[0])
      return given.arguments[0]->bytes;
    context.error(given.location, "'{}' needs one string", given.name);
    return {};
  }
};

std::string_view bare(std::string_view name) {
  const bool isWrapped = name.size() > 4 && name.starts_with("__") && name.ends_with("__");
  return isWrapped ? name.substr(2, name.size() - 4) : name;
}

void aligned(const Use &use) {
  if (use.given.arguments.empty())
    use.result.alignment = std::max(use.result.alignment, use.context.types.platform().maxAlignment);
  else
    requestAlignment(use.expressions, use.given.arguments[0], use.result);
}

void mode(const Use &use) {
  const unsigned word = use.context.types.layout().wordBits, pointer = use.context.types[TypeKind::Nullptr]->bits;
  const std::array<std::pair<std::string_view, unsigned>, 9> modes{{{"QI", 8},
                                                                    {"byte", 8},
                                                                    {"HI", 16},
                                                                    {"SI", 32},
                                                                    {"DI", 64},
                                                                    {"SF", 32},
                                                                    {"DF", 64},
                                                                    {"word", word},
                                                                    {"pointer", pointer}}};
  for (const auto &[name, bits] : modes)
    if (use.given.word && bare(use.given.word->name) == name) {
      use.result.modeBits = bits;
      return;
    }
  use.context.error(use.given.location, "the modes that Segue has are QI, HI, SI, DI, SF, DF, byte, word and pointer");
}

void format(const Use &use) {
  const llvm::ArrayRef<Expr *> numbers = use.given.arguments;
  const auto isPosition = [](const Expr *number) {
    return number->isIntegerConstant() && number->integer <= UINT8_MAX;
  };
  if (!use.given.word || numbers.size() != 2 || !llvm::all_of(numbers, isPosition)) {
    use.context.error(use.given.location, "'format' needs a style, such as 'printf', and two positions");
    return;
  }
  const std::string_view style = bare(use.given.word->name);
  if (!style.ends_with("printf") && !style.ends_with("scanf"))
    return;
  use.result.formatScans = style.ends_with("scanf");
  use.result.formatIndex = numbers[0]->integer;
  use.result.firstFormatted = numbers[1]->integer;
}

void cleanup(const Use &use) {
  Symbol *function = use.given.word ? Scopes::find(use.given.word) : nullptr;
  if (function && function->kind == SymbolKind::Function)
    use.result.cleanup = function;
  else
    use.context.error(use.given.location, "'cleanup' needs the name of a function");
}

/// Obeys the options that change what a function means. At level 0 it is taken to need both.
void optimize(const Use &use) {
  for (const Expr *argument : use.given.arguments) {
    const llvm::StringRef options = argument->is(ExprKind::String) ? argument->bytes : "";
    const bool isOff =
        options.contains("O0") || options == "0" || (argument->isIntegerConstant() && !argument->integer);
    use.result.aliasesFreely |= isOff || options.contains("no-strict-aliasing");
    use.result.wrapsOnOverflow |= isOff || options.contains("wrapv") || options.contains("no-strict-overflow");
  }
}

template <ir::Convention convention> void setConvention(const Use &use) { use.result.convention = convention; }

/// To ignore one of these would change what the program does.
void unsupported(const Use &use) {
  use.context.error(use.given.location, "Segue does not have the attribute '{}'", use.given.name);
}

struct Row {
  std::string_view name;
  void (*apply)(const Use &);
  AttributeArguments arguments = AttributeArguments::Skipped;
};

constexpr auto rows = std::to_array<Row>({
    {"noinline", [](const Use &use) { use.result.neverInline = true; }},
    {"noipa", [](const Use &use) { use.result.neverInline = use.result.retained = true; }},
    {"always_inline", [](const Use &use) { use.result.alwaysInline = true; }},
    {"gnu_inline", [](const Use &use) { use.result.gnuInline = true; }},
    {"noreturn", [](const Use &use) { use.result.neverReturns = true; }},
    {"_Noreturn", [](const Use &use) { use.result.neverReturns = true; }},
    {"returns_twice", [](const Use &use) { use.result.returnsTwice = true; }},
    {"used", [](const Use &use) { use.result.retained = true; }},
    {"retain", [](const Use &use) { use.result.retained = true; }},
    {"weak", [](const Use &use) { use.result.isWeak = true; }},
    {"unused", [](const Use &use) { use.result.maybeUnused = true; }},
    {"maybe_unused", [](const Use &use) { use.result.maybeUnused = true; }},
    {"deprecated", [](const Use &use) { use.result.deprecated = true; }},
    {"nodiscard", [](const Use &use) { use.result.mustUseResult = true; }},
    {"warn_unused_result", [](const Use &use) { use.result.mustUseResult = true; }},
    {"packed", [](const Use &use) { use.result.isPacked = true; }},
    {"may_alias", [](const Use &use) { use.result.mayAlias = true; }},
    {"section", [](const Use &use) { use.result.section = use.string(); }, AttributeArguments::Expressions},
    {"alias", [](const Use &use) { use.result.aliasOf = &use.context.names.get(use.string()); },
     AttributeArguments::Expressions},
    {"aligned", aligned, AttributeArguments::Expressions},
    {"optimize", optimize, AttributeArguments::Expressions},
    {"mode", mode, AttributeArguments::WordFirst},
    {"format", format, AttributeArguments::WordFirst},
    {"cleanup", cleanup, AttributeArguments::WordFirst},
    {"cdecl", setConvention<ir::Convention::Standard>},
    {"pascal", setConvention<ir::Convention::Pascal>},
    {"regparmcall", setConvention<ir::Convention::Register>},
    {"interrupt", setConvention<ir::Convention::Interrupt>},
    {"vector_size", unsupported},
    {"constructor", unsupported},
    {"destructor", unsupported},
    {"scalar_storage_order", unsupported},
    {"naked", unsupported},

});

/// These only promise something, or ask for what Segue does anyway.
constexpr auto hints =
    std::to_array<std::string_view>({"access",         "alloc_align",  "alloc_size",      "artificial",
                                     "assume_aligned", "cold",         "const",           "externally_visible",
                                     "fallthrough",    "flatten",      "format_arg",      "hot",
                                     "leaf",           "malloc",       "no_icf",          "no_instrument_function",
                                     "noclone",        "nonnull",      "nonstring",       "nothrow",
                                     "pure",           "reproducible", "returns_nonnull", "sentinel",
                                     "unsequenced",    "visibility"});

const Row *find(std::string_view name) {
  const auto *row = std::ranges::find(rows, bare(name), &Row::name);
  return row == rows.end() ? nullptr : row;
}

} // namespace

AttributeArguments argumentsOfAttribute(std::string_view name) {
  const Row *row = find(name);
  return row ? row->arguments : AttributeArguments::Skipped;
}

void applyAttribute(Expressions &expressions, const Attribute &attribute, Attributes &attributes) {
  if (const Row *row = find(attribute.name))
    row->apply({expressions, expressions.context(), attribute, attributes});
  else if (!isSupportedAttribute(attribute.name))
    expressions.context().warn(Warning::Attributes, attribute.location, "the attribute '{}' is ignored",
                               attribute.name);
}

void requestAlignment(Expressions &expressions, Expr *operand, Attributes &attributes) {
  const Expr *bytes = expressions.integerConstant(operand, "an alignment");
  if (!bytes || !bytes->integer)
    return;
  if (std::has_single_bit(bytes->integer) && bytes->integer <= maxAlignment)
    attributes.alignment = std::max<uint32_t>(attributes.alignment, bytes->integer);
  else
    expressions.context().error(bytes->location, "an alignment must be a power of two up to {}, not {}", maxAlignment,
                                int64_t(bytes->integer));
}

bool isSupportedAttribute(std::string_view name) {
  const Row *row = find(name);
  return row ? row->apply != unsupported : llvm::is_contained(hints, bare(name));
}

long standardAttributeDate(std::string_view name) {
  constexpr auto standard = std::to_array<std::string_view>({"deprecated", "fallthrough", "maybe_unused", "nodiscard",
                                                             "noreturn", "_Noreturn", "reproducible", "unsequenced"});
  return llvm::is_contained(standard, bare(name)) ? 202311 : 0;
}

} // namespace segue::frontend
