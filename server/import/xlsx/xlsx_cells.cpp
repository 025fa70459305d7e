#include "import/xlsx/xlsx_cells.hpp"

#include <chrono>

#include <fmt/core.h>

#include "core/text.hpp"
#include "io/parse_number.hpp"

namespace riposte::import {
namespace {

constexpr std::size_t letters = 26;
constexpr std::size_t escape_size = 7;

/// The code in an `_xHHHH_` at the start of `text`.
std::optional<unsigned> escape_at(std::string_view text) {
  if (text.size() < escape_size || !text.starts_with("_x") || text[escape_size - 1] != '_') return std::nullopt;
  return io::parse_number<unsigned>(text.substr(2, 4), 16);
}

void append_unescaped(std::string_view text, std::string& to) {
  while (!text.empty()) {
    const std::optional<unsigned> code = escape_at(text);
    to += code ? pugi::as_utf8(std::wstring(1, static_cast<wchar_t>(*code))) : std::string(1, text.front());
    text.remove_prefix(code ? escape_size : 1);
  }
}

/// Plain, or in runs of different fonts. The phonetic guides beside them are not part of it.
std::string text_of(pugi::xml_node string) {
  std::string text;
  for (const pugi::xml_node part : string) {
    const std::string_view name = local_name(part.name());
    if (name == "t" || name == "r") append_unescaped((name == "t" ? part : child_named(part, "t")).text().get(), text);
  }
  return std::string(trimmed(text));
}

bool is_built_in_date(unsigned format) {
  return (format >= 14 && format <= 22) || (format >= 27 && format <= 36) || (format >= 45 && format <= 47) ||
         (format >= 50 && format <= 58);
}

}  // namespace

std::optional<Place> parse_place(std::string_view text) {
  const std::size_t count = text.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ");
  if (count == 0 || count > 3) return std::nullopt;
  std::size_t column = 0;
  for (const char letter : text.substr(0, count))
    column = column * letters + static_cast<std::size_t>(letter - 'A' + 1);
  const auto row = io::parse_number<std::size_t>(text.substr(count));
  return row ? std::optional(Place{*row, column - 1}) : std::nullopt;
}

std::vector<Area> merged_areas(pugi::xml_node worksheet) {
  std::vector<Area> areas;
  for (const pugi::xml_node merge : children_named(child_named(worksheet, "mergeCells"), "mergeCell")) {
    const std::string_view range = merge.attribute("ref").value();
    const auto first = parse_place(range.substr(0, range.find(':')));
    const auto last = parse_place(range.substr(range.find(':') + 1));
    if (first && last) areas.push_back({*first, *last});
  }
  return areas;
}

std::string escaped_for_cell(std::string_view text) {
  std::string escaped;
  for (; !text.empty(); text.remove_prefix(1)) {
    const auto byte = static_cast<unsigned char>(text.front());
    const bool is_control = byte < ' ' && byte != '\n' && byte != '\t';
    escaped += is_control || escape_at(text) ? fmt::format("_x{:04X}_", byte) : std::string(1, text.front());
  }
  return escaped;
}

void CellReader::read_book(pugi::xml_node workbook) {
  counts_from_1904_ = child_named(workbook, "workbookPr").attribute("date1904").as_bool();
  is_uncalculated_ = child_named(workbook, "calcPr").attribute("fullCalcOnLoad").as_bool();
}

void CellReader::read_strings(pugi::xml_node table) {
  for (const pugi::xml_node string : children_named(table, "si")) strings_.push_back(text_of(string));
}

/// Quoted, escaped and bracketed parts of a format are only shown, apart from elapsed time such as `[h]`.
CellReader::CellFormat CellReader::look_of(std::string_view code) {
  std::string symbols;
  for (std::size_t at = 0; at < code.size(); ++at) {
    if (code[at] == '"' || code[at] == '[') {
      const std::size_t end = std::min(code.find(code[at] == '"' ? '"' : ']', at + 1), code.size());
      if (code[at] == '[' && code.find_first_not_of("hmsHMS", at + 1) == end) symbols += 'h';
      at = end;
    } else if (code[at] == '\\' || code[at] == '_' || code[at] == '*') {
      ++at;
    } else {
      symbols += code[at];
    }
  }
  // Some languages' word for the general format is written out.
  symbols = replaced(ascii_lower(symbols), "standard", "");
  if (symbols.find_first_of("dmyhs") != std::string::npos) return CellFormat::date;
  return symbols.find('%') == std::string::npos ? CellFormat::plain : CellFormat::percentage;
}

void CellReader::read_styles(pugi::xml_node styles) {
  std::map<unsigned, CellFormat> formats{{9, CellFormat::percentage}, {10, CellFormat::percentage}};
  for (const pugi::xml_node format : children_named(child_named(styles, "numFmts"), "numFmt"))
    formats[format.attribute("numFmtId").as_uint()] = look_of(format.attribute("formatCode").value());
  for (const pugi::xml_node style : children_named(child_named(styles, "cellXfs"), "xf")) {
    const unsigned format = style.attribute("numFmtId").as_uint();
    looks_.push_back(
        formats.try_emplace(format, is_built_in_date(format) ? CellFormat::date : CellFormat::plain).first->second);
  }
}

/// A spreadsheet shows 15 digits, and those after are the noise of binary fractions.
GridCell CellReader::read_number(std::string_view text, std::size_t style) const {
  using namespace std::chrono;
  const std::optional<double> value = io::parse_number<double>(text);
  if (!value) return {std::string(text)};
  const CellFormat look = style < looks_.size() ? looks_[style] : CellFormat::plain;
  if (look == CellFormat::percentage) return {fmt::format("{:.15g}%", *value * 100), CellKind::number};
  if (look == CellFormat::plain) return {fmt::format("{:.15g}", *value), CellKind::number};
  // Before March 1900 the count is one out, and a small number is a time of day anyway.
  if (const bool is_day = *value > 60 && *value < 3e6; !is_day) return {fmt::format("{:.15g}", *value), CellKind::date};
  const sys_days start = counts_from_1904_ ? 1904y / January / 1 : 1899y / December / 30;
  const year_month_day date = start + days(static_cast<int>(*value));
  return {fmt::format("{}-{:02}-{:02}", static_cast<int>(date.year()), static_cast<unsigned>(date.month()),
                      static_cast<unsigned>(date.day())),
          CellKind::date};
}

GridCell CellReader::read(pugi::xml_node cell) const {
  const std::string_view type = cell.attribute("t").value();
  if (type == "inlineStr" && !child_named(cell, "is").empty()) return {text_of(child_named(cell, "is"))};
  const pugi::xml_node saved = child_named(cell, "v");
  const std::string_view value = trimmed(saved.text().get());
  if (const pugi::xml_node formula = child_named(cell, "f"); !formula.empty()) {
    // Libraries that cannot calculate save nothing, or else 0 and a request to calculate on loading.
    const bool is_unsaved = type == "str" ? saved.empty() : value.empty();
    if (is_unsaved || (is_uncalculated_ && value == "0"))
      return {std::string("=") + formula.text().get(), CellKind::unsaved};
  }
  if (value.empty()) return {};
  if (type == "b") return {value == "0" || value == "false" ? "FALSE" : "TRUE"};
  if (type == "e" || type == "d") return {std::string(value), type == "e" ? CellKind::error : CellKind::date};
  if (type == "s") {
    const std::size_t index = io::parse_number<std::size_t>(value).value_or(strings_.size());
    return index < strings_.size() ? GridCell{strings_[index]} : GridCell{"#REF!", CellKind::error};
  }
  if (type.empty() || type == "n") return read_number(value, cell.attribute("s").as_uint());
  GridCell text;
  append_unescaped(value, text.text);
  return text;
}

}  // namespace riposte::import
