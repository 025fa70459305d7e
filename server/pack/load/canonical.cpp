#include "pack/load/canonical.hpp"

#include <algorithm>
#include <map>

#include "pack/limits.hpp"

namespace riposte::pack {
namespace {

void put_text(Bytes& out, std::string_view text) {
  put_varint(out, text.size());
  out.insert(out.end(), text.begin(), text.end());
}

std::optional<std::string> take_text(ByteView& in) {
  const auto size = take_varint(in);
  if (!size || *size > in.size()) return std::nullopt;
  const ByteView text = in.first(*size);
  in = in.subspan(*size);
  return std::string(text.begin(), text.end());
}

bool restates_default(const Sheet& sheet, const Row& row) {
  if (sheet.table->name != "settings") return false;
  const auto has_it = [&](const Column& key) { return key.name == row.cells[0] && key.fallback == row.cells[1]; };
  return std::ranges::any_of(setting_keys().columns, has_it) &&
         std::all_of(row.cells.begin() + 2, row.cells.end(), [](const std::string& cell) { return cell.empty(); });
}

Bytes write_row(const Sheet& sheet, const Row& row) {
  std::map<std::string_view, std::string_view> cells;
  for (std::size_t i = 0; i < row.cells.size(); ++i) {
    if (!row.cells[i].empty()) cells[sheet.column_name(i)] = row.cells[i];
  }
  Bytes out;
  put_varint(out, cells.size());
  for (const auto& [column, text] : cells) {
    put_text(out, column);
    put_text(out, text);
  }
  return out;
}

bool take_row(ByteView& in, SourceTable& table) {
  const auto count = take_varint(in);
  if (!count || *count > max_columns) return false;
  SourceRow row{.number = table.rows.size() + 1};
  std::vector<std::string>& columns = table.header.cells;
  for (std::uint64_t i = 0; i < *count; ++i) {
    const auto column = take_text(in);
    auto text = take_text(in);
    if (!column || !text) return false;
    const auto place = static_cast<std::size_t>(std::ranges::find(columns, *column) - columns.begin());
    if (place == max_columns) return false;
    if (place == columns.size()) columns.push_back(*column);
    row.cells.resize(columns.size());
    row.cells[place] = std::move(*text);
  }
  table.rows.push_back(std::move(row));
  return true;
}

bool take_table(ByteView& in, SourceTable& table) {
  auto name = take_text(in);
  const auto count = take_varint(in);
  if (!name || !count || *count > max_table_rows) return false;
  table.name = std::move(*name);
  for (std::uint64_t i = 0; i < *count; ++i) {
    if (!take_row(in, table)) return false;
  }
  return true;
}

}  // namespace

Bytes write_canonical(const Sheets& sheets) {
  std::map<std::string_view, std::vector<Bytes>> tables;
  for (const Sheet& sheet : sheets.all) {
    for (const Row& row : sheet.rows) {
      if (!restates_default(sheet, row)) tables[sheet.table->name].push_back(write_row(sheet, row));
    }
  }
  Bytes out;
  for (auto& [name, rows] : tables) {
    put_text(out, name);
    put_varint(out, rows.size());
    std::ranges::sort(rows, std::ranges::lexicographical_compare);
    for (const Bytes& row : rows) out.insert(out.end(), row.begin(), row.end());
  }
  return out;
}

Source read_canonical(ByteView bytes, const std::string& file) {
  Source source{.may_lack_levels = true};
  while (!bytes.empty()) {
    if (source.tables.size() == all_tables().size() ||
        !take_table(bytes, source.tables.emplace_back(SourceTable{.file = file, .is_stored = true}))) {
      return {.problems = {{.file = file, .message = "its pack is malformed"}}};
    }
  }
  return source;
}

}  // namespace riposte::pack
