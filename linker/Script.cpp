// Reads a script strictly: a key that is misspelt or given twice would otherwise change a program in silence.
#include "linker/Script.h"

#include <bit>

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSet.h>
#include <yaml-cpp/yaml.h>

#include "linker/Linker.h"

namespace segue::linker {
namespace {

constexpr size_t largestScript = 1 << 20;

class Parser {
public:
  Parser(unsigned file, Diagnostics &diags) : file_(file), diags_(diags) {}

  SourceLocation locate(YAML::Mark mark) const {
    return {file_, std::min<uint32_t>(std::max(mark.column, 0) + 1, SourceLocation::maxColumn),
            static_cast<uint32_t>(std::max(mark.line, 0) + 1)};
  }

  Script parse(const YAML::Node &root) {
    unsigned errors = diags_.errorCount();
    auto keys = fields({root, locate(root.Mark()), "a script"},
                       {"format", "entry", "relocator", "origin", "segments", "groups", "stack", "symbols"});
    if (auto *value = keys.find("format"))
      script_.format = word(*value);
    if (auto *value = keys.find("entry"))
      script_.entry = word(*value);
    if (auto *value = keys.find("relocator"))
      script_.relocator = word(*value);
    if (auto *value = keys.find("stack"))
      script_.stack = word(*value);
    if (auto *value = keys.find("origin"))
      script_.origin = number(*value);
    if (auto *value = keys.find("segments"))
      for (const Value &item : list(*value))
        parseRule(item);
    if (auto *value = keys.find("groups"))
      for (const Value &group : entries(*value))
        script_.groups.push_back({group.key, patterns(group)});
    if (auto *value = keys.find("symbols"))
      for (const Value &symbol : entries(*value))
        script_.constants.emplace_back(symbolName({symbol.key, symbol.where}), number(symbol));
    if (diags_.errorCount() == errors)
      checkWhole(locate(root.Mark()));
    return std::move(script_);
  }

private:
  /// A node with its key, for messages. A value that is left out has no place of its own, so it has its key's.
  struct Value {
    YAML::Node node;
    SourceLocation where;
    std::string key;
    SourceLocation keyWhere;
  };
  struct Fields {
    std::vector<Value> values;

    const Value *find(std::string_view key) const {
      auto found = std::ranges::find(values, key, &Value::key);
      return found == values.end() ? nullptr : &*found;
    }
  };

  std::vector<Value> entries(const Value &map) {
    std::vector<Value> values;
    if (!map.node.IsMap()) {
      diags_.error(map.where, "{} must be a mapping, with 'key: value' entries", quoted(map));
      return values;
    }
    llvm::StringMap<SourceLocation> seen;
    for (const auto &entry : map.node) {
      SourceLocation where = locate(entry.first.Mark());
      const std::string &key = entry.first.Scalar();
      if (auto [first, isNew] = seen.try_emplace(key, where); isNew)
        values.push_back({entry.second, entry.second.IsNull() ? where : locate(entry.second.Mark()), key, where});
      else
        diags_.error(where, "'{}' is given twice; remove one", key).note(first->second, "the first is here");
    }
    return values;
  }

  static std::string quoted(const Value &value) { return value.keyWhere ? "'" + value.key + "'" : value.key; }

  Fields fields(const Value &map, std::initializer_list<llvm::StringRef> known) {
    Fields result{entries(map)};
    for (const Value &value : result.values)
      if (!llvm::is_contained(known, value.key))
        diags_.error(value.keyWhere, "unknown key '{}' in {}", value.key, quoted(map))
            .note("the keys are {}", llvm::join(known, ", "));
    return result;
  }

  std::vector<Value> list(const Value &value) {
    std::vector<Value> items;
    if (!value.node.IsSequence())
      diags_.error(value.where, "{} must be a list", quoted(value));
    else
      for (const YAML::Node &item : value.node)
        items.push_back({item, item.IsNull() ? value.where : locate(item.Mark()), "an entry of " + quoted(value)});
    return items;
  }

  Word word(const Value &value) {
    if (value.node.Scalar().empty())
      diags_.error(value.where, "{} must be a name", quoted(value));
    return {value.node.Scalar(), value.where};
  }

  uint32_t number(const Value &value) {
    std::optional<uint32_t> result = parseSize(value.node.Scalar());
    if (!result)
      diags_.error(value.where, "{} must be a number below 4096M, such as 512, 0x200 or 8K", quoted(value));
    return result.value_or(1);
  }

  bool flag(const Value &value) {
    bool result = false;
    if (!YAML::convert<bool>::decode(value.node, result))
      diags_.error(value.where, "{} must be true or false", quoted(value));
    return result;
  }

  std::optional<Pattern> pattern(const Value &value) {
    std::optional<Pattern> result = Pattern::parse(word(value));
    if (!result)
      diags_.error(value.where, "'{}' is not a valid pattern; close each '[' with ']'", value.node.Scalar());
    return result;
  }

  /// One pattern, or a list of them.
  std::vector<Pattern> patterns(const Value &value) {
    std::vector<Pattern> result;
    for (const Value &item : value.node.IsSequence() ? list(value) : std::vector{value})
      if (auto parsed = pattern(item))
        result.push_back(std::move(*parsed));
    return result;
  }

  Word symbolName(Word name) {
    if (auto [first, isNew] = symbols_.try_emplace(name.text, name.where); !isNew)
      diags_.error(name.where, "symbol '{}' is defined twice; rename one", name.text)
          .note(first->second, "the first is here");
    return name;
  }

  void parseRule(const Value &item) {
    Fields keys =
        fields(item, {"name", "class", "group", "input", "entry", "address", "align", "size", "shrink-to", "grow-to",
                      "limit", "load", "copy", "keep", "guard", "optional", "relocations", "symbols"});
    Rule &rule = script_.rules.emplace_back();
    rule.where = item.where;
    auto read = [&](std::string_view key, auto &member, auto reader) {
      if (const Value *value = keys.find(key))
        member = std::invoke(reader, this, *value);
    };
    Word name;
    read("name", name, &Parser::word);
    rule.name = name.text;
    read("class", rule.className, &Parser::pattern);
    read("group", rule.group, &Parser::pattern);
    read("input", rule.inputs, &Parser::patterns);
    read("entry", rule.takesEntry, &Parser::flag);
    read("address", rule.address, &Parser::number);
    read("align", rule.alignment, &Parser::number);
    read("size", rule.size, &Parser::number);
    read("shrink-to", rule.shrinkTo, &Parser::number);
    read("grow-to", rule.growTo, &Parser::number);
    read("limit", rule.limit, &Parser::number);
    read("load", rule.load, &Parser::flag);
    read("copy", rule.copy, &Parser::flag);
    read("keep", rule.keep, &Parser::flag);
    read("guard", rule.guard, &Parser::flag);
    read("optional", rule.optional, &Parser::flag);
    read("relocations", rule.listsRelocations, &Parser::flag);
    if (const Value *symbols = keys.find("symbols"))
      parseRuleSymbols(*symbols, rule);
    if (item.node.IsMap())
      checkRule(rule, keys);
  }

  void parseRuleSymbols(const Value &symbols, Rule &rule) {
    std::initializer_list<llvm::StringRef> facts{"start", "end", "size", "paragraphs", "footprint", "stored"};
    for (const Value &value : fields(symbols, facts).values)
      if (const auto *fact = llvm::find(facts, value.key); fact != facts.end())
        rule.symbols.emplace_back(static_cast<Rule::Fact>(fact - facts.begin()), symbolName(word(value)));
  }

  void checkRule(const Rule &rule, const Fields &keys) {
    if (!std::has_single_bit(rule.alignment) || rule.alignment > frameSize)
      diags_.error(keys.find("align")->where, "'align' must be a power of two, up to 64K");
    else if (rule.address && *rule.address % rule.alignment)
      diags_.error(keys.find("address")->where, "'address' must be a multiple of 'align'");
    if (rule.copy && (!rule.address || !rule.load))
      diags_.error(keys.find("copy")->keyWhere,
                   "'copy' needs a loaded segment, and the 'address' that it is copied to");
    if (keys.find("name")) {
      if (auto [first, isNew] = names_.try_emplace(llvm::StringRef(rule.name).upper(), rule.where); !isNew)
        diags_.error(rule.where, "segment '{}' is listed twice; remove one", rule.name)
            .note(first->second, "the first is here");
      return;
    }
    for (std::string_view key : {"size", "shrink-to", "grow-to", "entry", "relocations"})
      if (const Value *value = keys.find(key))
        diags_.error(value->keyWhere, "'{}' applies to one segment, so this entry needs a 'name'", key);
    if (keys.values.empty())
      diags_.error(rule.where, "this entry takes nothing; give it a 'name', 'class', 'group' or 'input'");
  }

  void checkWhole(SourceLocation where) {
    if (script_.format.text.empty() || script_.rules.empty())
      diags_.error(where, "the script has no '{}'", script_.format.text.empty() ? "format" : "segments")
          .note("'segld --print-script' shows one to start from");
    else if (!script_.stack.text.empty() && !script_.stackRule())
      diags_.error(script_.stack.where, "the stack '{}' is not the name of an entry of 'segments'", script_.stack.text);
    else if (!script_.relocator.text.empty() &&
             llvm::none_of(script_.rules, [](const Rule &rule) { return rule.listsRelocations && rule.load; }))
      diags_.error(script_.relocator.where, "a 'relocator' needs a loaded segment with 'relocations: true'");
  }

  unsigned file_;
  Diagnostics &diags_;
  Script script_;
  llvm::StringMap<SourceLocation> symbols_, names_;
};

} // namespace

std::optional<Pattern> Pattern::parse(Word word) {
  Pattern pattern;
  pattern.upperCase_ = std::make_shared<std::string>(llvm::StringRef(word.text).upper());
  pattern.word_ = std::move(word);
  if (llvm::errorToBool(llvm::GlobPattern::create(*pattern.upperCase_).moveInto(pattern.glob_)))
    return std::nullopt;
  return pattern;
}

Rule *Script::stackRule() {
  auto found =
      llvm::find_if(rules, [&](const Rule &rule) { return llvm::StringRef(rule.name).equals_insensitive(stack.text); });
  return stack.text.empty() || found == rules.end() ? nullptr : &*found;
}

std::optional<Script> parseScript(std::string name, std::string_view text, Diagnostics &diags) {
  if (text.size() > largestScript) {
    diags.error("'{}' has {} bytes, and a script may have {}", name, text.size(), largestScript);
    return std::nullopt;
  }
  llvm::StringRef clean = llvm::StringRef(text).split('\x1A').first;
  clean.consume_front("\xEF\xBB\xBF");
  Parser parser(diags.addFile(std::move(name), clean), diags);
  unsigned errors = diags.errorCount();
  try {
    Script script = parser.parse(YAML::Load(clean.str()));
    if (diags.errorCount() == errors)
      return script;
  } catch (const YAML::Exception &error) {
    diags.error(parser.locate(error.mark), "this is not valid YAML: {}", error.msg);
  }
  return std::nullopt;
}

std::optional<uint32_t> parseSize(llvm::StringRef text) {
  uint64_t scale = text.consume_back_insensitive("k") ? 1 << 10 : text.consume_back_insensitive("m") ? 1 << 20 : 1;
  uint32_t number = 0;
  unsigned radix = text.consume_front_insensitive("0x") ? 16 : 10;
  if (text.getAsInteger(radix, number) || number * scale > UINT32_MAX)
    return std::nullopt;
  return number * scale;
}

} // namespace segue::linker
