#include "import/sheets/layout.hpp"

#include <algorithm>
#include <set>

#include "core/fixed.hpp"
#include "import/sheets/shorthand.hpp"
#include "pack/limits.hpp"

namespace riposte::import {
namespace {

using pack::Refusal;

bool is_free_text(const pack::Column* column) {
  return column == nullptr || column->type == pack::Type::text || column->type == pack::Type::name ||
         column->type == pack::Type::names;
}

/// Any one word could be a constant, but is more likely a label.
bool is_plainly_fit(const pack::Column& column, const std::string& text) {
  const auto read = pack::read_cell(column, text);
  return read && (!pack::is_formula(column, *read) || pack::has_operator(text));
}

bool is_only_marks(std::string_view text) { return !text.empty() && text.find_first_not_of('#') == std::string::npos; }

/// Such as #ff8800, or #1.
bool is_colour_or_rank(std::string_view text) {
  const std::size_t digits = std::min(text.find_first_not_of("0123456789abcdefABCDEF", 1), text.size()) - 1;
  return (digits > 0 && text[1] <= '9') || (digits + 1 == text.size() && (digits == 3 || digits == 6 || digits == 8));
}

/// The first of those that name the most columns.
std::size_t find_header(const pack::Table& table, const Grid& grid) {
  const auto top = std::span(grid.rows).first(std::min(grid.rows.size(), pack::max_title_rows + 1));
  const auto best = std::ranges::max_element(top, {}, [&](const GridRow& row) { return columns_named(table, row); });
  return static_cast<std::size_t>(best - top.begin());
}

}  // namespace

bool is_note(std::string_view text) {
  return (text.starts_with('#') || text.starts_with("\uFF03")) && !pack::is_spreadsheet_error(text);
}

std::size_t columns_named(const pack::Table& table, const GridRow& row) {
  std::set<std::string> names;
  for (const GridCell& cell : row.cells) {
    std::string name = pack::header_name(cell.text);
    if (table.find(name) || name.starts_with(pack::client_prefix) || is_shorthand(table, name)) names.insert(name);
  }
  return names.size();
}

Layout::Layout(const pack::Table& table, const Grid& grid)
    : table_(table), grid_(grid), header_(find_header(table, grid)), notation_(grid.separator) {
  for (const GridCell& cell : header().cells) {
    const std::string name = pack::header_name(cell.text);
    const auto column = std::ranges::find(table.columns, name, &pack::Column::name);
    const pack::Column* unlisted = pack::may_be_stat(table, name) && !is_note(name) ? &pack::stat_column() : nullptr;
    headings_.push_back({name, column == table.columns.end() ? unlisted : &*column, is_note(name)});
  }
  for (const GridRow& row : std::span(grid.rows).subspan(header_ + 1)) {
    if (is_data(row)) data_.push_back(&row);
  }
  for (const GridRow* row : data_) {
    for (std::size_t place = 0; place < row->cells.size(); ++place) {
      if (row->cells[place].text.find_first_of(".,\xEF") != std::string::npos && numeric_column(*row, place))
        notation_.learn(row->cells[place]);
    }
  }
}

std::optional<std::size_t> Layout::place_of(std::string_view name) const {
  const auto found = std::ranges::find(headings_, name, &Heading::name);
  if (found == headings_.end()) return std::nullopt;
  return static_cast<std::size_t>(found - headings_.begin());
}

std::string_view Layout::text_in(const GridRow& row, std::string_view name) const {
  const std::size_t place = place_of(name).value_or(row.cells.size());
  return place < row.cells.size() ? std::string_view(row.cells[place].text) : "";
}

/// A setting's value is like its key, and an amount of an attribute like that attribute.
std::optional<pack::Column> Layout::numeric_column(const GridRow& row, std::size_t place) const {
  const pack::Column* column = place < headings_.size() ? headings_[place].column : nullptr;
  if (column != nullptr && table_.name == "settings" && column->name == "value") {
    const auto key = pack::setting_keys().find(word_in(row, "key"));
    column = key ? &pack::setting_keys().columns[*key] : nullptr;
  }
  if (column == nullptr || !pack::is_numeric(column->type)) return std::nullopt;
  pack::Column numeric = *column;
  if (const std::string attribute = word_in(row, "attribute"); !attribute.empty()) {
    const auto& attributes = pack::find_table("attributes")->columns;
    const auto found = std::ranges::find(attributes, attribute, &pack::Column::name);
    numeric.is_percentage =
        found != attributes.end() && found->is_percentage && word_in(row, "operation") != "multiply";
  }
  return numeric;
}

Result<std::string, Refusal> Layout::read(const GridRow& row, std::size_t place) const {
  const GridCell& cell = row.cells[place];
  if (cell.text.empty() || (place < headings_.size() && headings_[place].is_note)) return std::string();
  if (cell.kind == CellKind::date)
    return Refusal{"is a date, which the spreadsheet made of what was typed; format the cell, and type it again"};
  if (cell.kind == CellKind::unsaved)
    return Refusal{"is a formula with no saved value; open the workbook in a spreadsheet, recalculate it and save it"};
  if (cell.kind == CellKind::error) return Refusal{"is a spreadsheet's error, where a value should be"};
  const std::optional<pack::Column> column = numeric_column(row, place);
  return column ? notation_.read(*column, cell) : cell.text;
}

/// Those that hold a number, a choice or a trigger, as their columns ask. A title or a description has none.
std::size_t Layout::checked_cells(const GridRow& row) const {
  std::size_t count = 0;
  for (std::size_t place = 0; place < std::min(row.cells.size(), headings_.size()); ++place) {
    const pack::Column* column = headings_[place].column;
    if (is_free_text(column) || column->type == pack::Type::id || row.cells[place].text.empty()) continue;
    const auto text = read(row, place);
    count += text && is_plainly_fit(*column, *text) ? 1U : 0U;
  }
  return count;
}

bool Layout::reads_well(const GridRow& row) const {
  for (std::size_t place = 0; place < headings_.size(); ++place) {
    const pack::Column* column = headings_[place].column;
    if (column == nullptr) continue;
    const auto text = place < row.cells.size() ? read(row, place) : std::string();
    if (!text || (text->empty() ? column->required : !is_plainly_fit(*column, *text))) return false;
  }
  return true;
}

bool Layout::is_data(const GridRow& row) const {
  const auto is_header_again = [](const GridCell& cell, const Heading& heading) {
    return pack::header_name(cell.text) == heading.name;
  };
  if (headings_.size() > 1 && std::ranges::equal(row.cells, headings_, is_header_again)) return false;
  // A table that was pasted from a chat or a README may bring its code fence.
  if (row.cells.size() == 1 && row.cells[0].text.starts_with("```")) return false;
  for (std::size_t place = 0; place < row.cells.size(); ++place) {
    const std::string& text = row.cells[place].text;
    const Heading& heading = place < headings_.size() ? headings_[place] : Heading{};
    if (text.empty()) continue;
    if (is_only_marks(text) && (place == 0 || heading.is_note) && is_free_text(heading.column)) return false;
    if (is_note(text) && (heading.name.empty() || !is_free_text(heading.column))) {
      // A number too wide for its column can be saved as ####.
      return is_only_marks(text) && text.size() > 2 && heading.column != nullptr &&
             pack::is_numeric(heading.column->type);
    }
    if (place == 0 && heading.is_note && is_note(text) && !is_colour_or_rank(text)) return false;
    if (heading.is_note) continue;
    // Free text may start with # too, so the rest of the row decides.
    const bool stands_alone = place + 1 == row.cells.size();
    return !is_note(text) || is_colour_or_rank(text) || checked_cells(row) > 0 || (!data_.empty() && !stands_alone);
  }
  return false;
}

/// A title may have a number beside it, but is words. Labels for the columns name nothing that other rows name.
bool Layout::is_stray(const GridRow& row) const {
  if (!reads_well(row) || !is_data(row)) return false;
  const auto filled = std::ranges::count_if(row.cells, [](const GridCell& cell) { return !cell.text.empty(); });
  const bool has_words = std::ranges::any_of(row.cells, [](const GridCell& cell) {
    return std::ranges::any_of(cell.text, [](char byte) { return byte == ' ' || (byte & 0x80) != 0; });
  });
  if (checked_cells(row) > 0 && (filled > 2 || !has_words)) return true;
  return filled > 1 && std::ranges::any_of(table_.columns, [&](const pack::Column& column) {
           const std::string_view id = text_in(row, column.name);
           const auto names_it = [&](const GridRow* other) { return text_in(*other, column.name) == id; };
           return !column.refers.empty() && !id.empty() && id != column.name && std::ranges::any_of(data_, names_it);
         });
}

/// A sum under a table is a fitting row too. A row may really be called `total`, so its numbers must add up as well.
bool Layout::ends_in_totals() const {
  static const std::set<std::string> labels{"total", "totals", "grand total", "sum", "summe",
                                            "合计",  "总计",   "合計",        "합계"};
  if (data_.size() < 3) return false;
  const GridRow& last = *data_.back();
  if (std::ranges::none_of(last.cells, [](const GridCell& cell) { return labels.contains(ascii_lower(cell.text)); }))
    return false;
  for (std::size_t place = 0; place < last.cells.size(); ++place) {
    const auto number_in = [&](const GridRow* row) -> Wide {
      const auto text = place < row->cells.size() && numeric_column(*row, place) ? read(*row, place) : std::string();
      return text ? parse_decimal(*text).value_or(Decimal{}).raw : 0;
    };
    Wide sum = 0;
    for (const GridRow* row : std::span(data_).first(data_.size() - 1)) sum += number_in(row);
    if (sum != 0 && sum == number_in(&last)) return true;
  }
  return false;
}

pack::SourceTable Layout::to_table(pack::Problems& problems) const {
  pack::SourceTable table{grid_.file, grid_.table, {header().number}};
  for (const GridCell& cell : header().cells) table.header.cells.push_back(is_note(cell.text) ? "" : cell.text);
  // Sorting a sheet can carry its header down among its rows.
  for (const GridRow& row : std::span(grid_.rows).first(header_)) {
    if (is_stray(row)) {
      problems.push_back({grid_.file, grid_.table, row.number, "", "",
                          "looks like a row of the table, but is above its header; move it down, or start it with #"});
    }
  }
  if (ends_in_totals()) {
    problems.push_back({grid_.file, grid_.table, data_.back()->number, "", "",
                        "looks like a row of totals; start it with #, or if it is data, move it up"});
  }
  table.rows.reserve(data_.size());
  for (const GridRow* row : data_) {
    pack::SourceRow& made = table.rows.emplace_back(pack::SourceRow{row->number});
    made.cells.resize(row->cells.size());
    for (std::size_t place = 0; place < row->cells.size(); ++place) {
      auto text = read(*row, place);
      if (text) {
        made.cells[place] = *std::move(text);
        continue;
      }
      const bool is_headed = place < headings_.size() && !headings_[place].name.empty();
      problems.push_back({grid_.file, grid_.table, row->number,
                          is_headed ? headings_[place].name : std::to_string(place + 1), row->cells[place].text,
                          text.error().message});
      made.faulty = true;
    }
  }
  return table;
}

void add_table(const Grid& grid, pack::Source& source) {
  if (!grid.fault.empty()) source.problems.push_back({grid.file, grid.table, grid.fault_row, "", "", grid.fault});
  const pack::Table* described = pack::find_table(grid.table);
  pack::SourceTable table{grid.file, grid.table};
  const bool is_all_notes =
      std::ranges::all_of(grid.rows, [](const GridRow& row) { return is_note(row.cells[0].text); });
  if (described != nullptr && !grid.rows.empty()) {
    const Layout layout(*described, grid);
    if (!is_all_notes || columns_named(*described, layout.header()) > 0) table = layout.to_table(source.problems);
  }
  table.incomplete = !grid.fault.empty();
  const auto says_so = [](const GridRow& row) {
    return std::ranges::any_of(row.cells,
                               [](const GridCell& cell) { return ascii_lower(cell.text).starts_with(no_rows_note); });
  };
  table.lacks_rows = table.rows.empty() && std::ranges::none_of(grid.rows, says_so);
  std::vector<pack::SourceTable> transitions = take_shorthand(table, source.problems);
  source.tables.push_back(std::move(table));
  std::ranges::move(transitions, std::back_inserter(source.tables));
}

}  // namespace riposte::import
