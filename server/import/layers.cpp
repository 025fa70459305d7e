#include "import/layers.hpp"

#include <algorithm>
#include <map>

#include "core/text.hpp"
#include "pack/load/cells.hpp"
#include "pack/load/source_cells.hpp"

namespace riposte::import {
namespace {

using Identity = std::vector<std::string>;

/// The keys of a track or a curve, and the stops of a route, make sense only together.
std::size_t identity_columns(const pack::Table& table) {
  if (table.name == "track_keys" || table.name == "curve_keys" || table.name == "patrol_stops" ||
      table.name == "level_curves")
    return table.key_columns - 1;
  if (table.key_columns > 0) return table.key_columns;
  return table.find("state") || table.name == "zones" ? 2 : 1;
}

/// A source's table, with its columns by name.
class Part {
 public:
  Part(const pack::Table& described, pack::SourceTable& table) : described_(described), table_(table) {
    for (std::size_t place = 0; place < table.header.cells.size(); ++place)
      places_.emplace(pack::header_name(table.header.cells[place]), place);
    places_.erase("");
  }

  std::vector<pack::SourceRow>& rows() const { return table_.rows; }

  Identity identity(const pack::SourceRow& row) const {
    return identity_of(described_, [&](std::string_view column) { return cell(row, column); });
  }

  bool is_replaced_by_import(const pack::SourceRow& row, const pack::SourceTable& imported) const {
    return cell(row, "arena") == imported.imported_arena && !cell(row, "node").empty();
  }

  /// Gives `row` the cells of `below`'s `old` row in the columns that this table was written without.
  void inherit(pack::SourceRow& row, const Part& below, const pack::SourceRow& old) {
    for (const auto& entry : below.places_) {
      const std::string& column = entry.first;
      const bool is_known =
          described_.find(column) || column.starts_with(pack::client_prefix) || pack::may_be_stat(described_, column);
      if (places_.contains(column) || !is_known) continue;
      const std::size_t place = place_for(column);
      row.cells.resize(std::max(row.cells.size(), place + 1));
      row.cells[place] = below.cell(old, column);
    }
    row.faulty = row.faulty || old.faulty;
  }

 private:
  std::string_view cell(const pack::SourceRow& row, std::string_view column) const {
    const auto found = places_.find(column);
    return found != places_.end() && found->second < row.cells.size() ? trimmed(row.cells[found->second]) : "";
  }

  std::size_t place_for(const std::string& column) {
    if (const auto found = inherited_.find(column); found != inherited_.end()) return found->second;
    // A stray cell under no header must not be taken for one of the new column.
    std::vector<std::string>& header = table_.header.cells;
    for (const pack::SourceRow& row : table_.rows) header.resize(std::max(header.size(), row.cells.size()));
    header.push_back(column);
    table_.inherited_columns.push_back(column);
    return inherited_[column] = header.size() - 1;
  }

  const pack::Table& described_;
  pack::SourceTable& table_;
  std::map<std::string, std::size_t, std::less<>> places_;
  std::map<std::string, std::size_t, std::less<>> inherited_;
};

void lay_over(const pack::Table& described, pack::SourceTable& upper, std::vector<pack::SourceTable>& lower) {
  Part above(described, upper);
  std::map<Identity, pack::SourceRow*> given;
  for (pack::SourceRow& row : above.rows()) given.emplace(above.identity(row), &row);
  const bool inherits = identity_columns(described) == described.key_columns;
  for (pack::SourceTable& table : lower) {
    if (table.name != upper.name) continue;
    const Part below(described, table);
    std::erase_if(table.rows, [&](const pack::SourceRow& old) {
      if (!upper.imported_arena.empty()) return below.is_replaced_by_import(old, upper);
      const auto found = given.find(below.identity(old));
      if (found == given.end()) return false;
      if (!inherits) return true;
      above.inherit(*found->second, below, old);
      given.erase(found);  // If the lower layer has the id twice, that is still to be reported.
      return true;
    });
  }
}

}  // namespace

Identity identity_of(const pack::Table& table, const std::function<std::string_view(std::string_view)>& cell) {
  Identity identity;
  for (const pack::Column& column : std::span(table.columns).first(identity_columns(table))) {
    const std::string_view text = cell(column.name);
    const auto read = pack::read_cell(column, text);
    identity.emplace_back(read ? std::string_view(*read) : text);
  }
  return identity;
}

void drop_spare_tracks(std::vector<pack::SourceTable>& tables, std::set<std::string> tracks) {
  if (tracks.empty()) return;
  for (const std::string& track : pack::values_in(tables, "hurtboxes", "track")) tracks.erase(track);
  for (pack::SourceTable& table : tables) {
    if (table.name != "track_keys" || !table.is_generated || tracks.empty()) continue;
    std::erase_if(table.rows, [&](const pack::SourceRow& row) {
      return tracks.contains(std::string(cell_of(table, row, "track")));
    });
  }
}

void add_layer(pack::Source& source, pack::Source layer) {
  std::set<std::string> tracks = pack::values_in(source.tables, "hurtboxes", "track");
  for (pack::SourceTable& table : layer.tables) {
    const pack::Table* described = pack::find_table(table.name);
    if (described != nullptr && !source.tables.empty()) lay_over(*described, table, source.tables);
  }
  std::ranges::move(layer.tables, std::back_inserter(source.tables));
  drop_spare_tracks(source.tables, std::move(tracks));
  std::ranges::move(layer.level_finders, std::back_inserter(source.level_finders));
  std::ranges::move(layer.folders, std::back_inserter(source.folders));
  std::ranges::move(layer.problems, std::back_inserter(source.problems));
}

}  // namespace riposte::import
