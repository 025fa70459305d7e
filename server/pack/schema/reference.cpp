#include "pack/schema/reference.hpp"

#include <fmt/format.h>

#include "pack/load/cells.hpp"

namespace riposte::pack {
namespace {

std::string reference_text(const Column& column) {
  std::string text = fmt::format("id in `{}`", column.refers);
  for (const std::string_view word : column.words) text += fmt::format(", `{}`", word == "@" ? "@group" : word);
  return text;
}

std::string values_text(const Column& column) {
  constexpr std::string_view formula_link = "[formula](rules/formulas.md)";
  const std::string in_play = column.place ? fmt::format(", or a {}", formula_link) : "";
  switch (column.type) {
    case Type::id: return column.refers.empty() ? "id" : reference_text(column);
    case Type::name: return "name";
    case Type::names:
      return column.words.empty() ? "names between spaces"
                                  : fmt::format("any of `{}`", fmt::join(column.words, "`, `"));
    case Type::steps: return "steps between spaces";
    case Type::text: return "text";
    case Type::file: return fmt::format("[path](content/looks.md#files) of a `{}`", fmt::join(column.words, "`, `"));
    case Type::choice:
      return fmt::format("`{}`{}", fmt::join(column.words, "`, `"), column.is_open ? ", or an id in `stats`" : "");
    case Type::condition: return "[condition](rules/formulas.md#conditions)";
    case Type::formula: return std::string(formula_link);
    case Type::trigger: return "[trigger](rules/core.md#transitions)";
    case Type::decimal: return range_text(column) + in_play;
    case Type::whole: return "whole, " + range_text(column) + in_play;
    default: return "0 or 1";
  }
}

std::string grid(std::string_view heading, const Table& table) {
  std::string text = fmt::format("| {} | Values | Default | Meaning |\n| --- | --- | --- | --- |\n", heading);
  for (const Column& column : table.columns) {
    text += fmt::format("| `{}` | {} | {} | {} |\n", column.name, values_text(column),
                        column.required ? "required" : column.fallback, column.about);
  }
  return text;
}

}  // namespace

std::string note_on(const Column& column) {
  std::string note = fmt::format("{}\nValues: {}.", column.about, values_text(column));
  if (column.required) note += "\nRequired.";
  if (!column.fallback.empty()) note += fmt::format("\nBlank: {}.", column.fallback);
  // A link keeps its words.
  for (std::size_t at = note.find("]("); at != std::string::npos; at = note.find("]("))
    note.erase(at, note.find(')', at) + 1 - at);
  std::erase_if(note, [](char mark) { return mark == '`' || mark == '['; });
  return note;
}

std::string reference_page() {
  std::string page =
      "# Tables\n\n"
      "Every table and column of a pack. `riposte content tables` prints this page.\n"
      "[Content](content/packs.md) says how tables are stored and checked, and [Rules](rules/core.md) what they "
      "do.\n"
      "Any number but a key may be [worked out from constants](rules/formulas.md#constants). Where a column "
      "says\n"
      "that it takes a formula, that may also read the fight.\n";
  for (const Table& table : all_tables()) {
    page += fmt::format("\n## {}\n\n{}", table.name, table.about);
    for (std::size_t i = 0; i < table.key_columns; ++i) {
      page += fmt::format("{}`{}`", i == 0 ? " One row for each " : " and ", table.columns[i].name);
    }
    page += table.key_columns > 0 ? ".\n\n" : "\n\n";
    page += grid("Column", table);
    if (table.name == setting_keys().name) page += '\n' + grid("Key", setting_keys());
  }
  return page;
}

}  // namespace riposte::pack
