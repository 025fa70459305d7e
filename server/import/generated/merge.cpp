#include "import/generated/merge.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/core.h>

#include "import/layers.hpp"
#include "pack/load/cells.hpp"
#include "pack/load/source_cells.hpp"

namespace riposte::import {
namespace {

using pack::SourceRow;
using pack::SourceTable;

/// The rows of one track, state, part or id, with the table that has them.
struct RowSet {
  SourceTable* table = nullptr;
  std::vector<SourceRow*> rows;
};

using RowSets = std::map<std::vector<std::string>, RowSet>;

RowSets sets_in(SourceTable& table) {
  const pack::Table& described = *pack::find_table(table.name);
  RowSets sets;
  for (SourceRow& row : table.rows) {
    RowSet& set = sets[identity_of(described, [&](std::string_view column) { return cell_of(table, row, column); })];
    set.table = &table;
    set.rows.push_back(&row);
  }
  return sets;
}

/// Rows are taken out by being emptied, and swept up once nothing points to them.
void take_out(const RowSet& set) {
  for (SourceRow* row : set.rows) row->cells.clear();
}

void sweep(SourceTable& table) {
  std::erase_if(table.rows, [](const SourceRow& row) { return row.cells.empty(); });
}

bool has_column(const SourceTable& table, std::string_view column) {
  return std::ranges::count(table.header.cells, column) > 0;
}

/// The filled rows move to a table of their own, so that no other row gains a column: in a layer, a blank cell is not
/// the same as a column that is left out.
SourceTable fill_blanks(SourceTable& typed, SourceTable& generated) {
  SourceTable filled{typed.file, typed.name, typed.header};
  const RowSets made = sets_in(generated);
  for (const auto& [identity, own] : sets_in(typed)) {
    const auto found = made.find(identity);
    if (found == made.end()) continue;
    for (const SourceRow* row : own.rows) {
      SourceRow& copy = filled.rows.emplace_back(*row);
      for (auto& [column, text] : cells_of(generated, *found->second.rows.front())) {
        if (cell_of(filled, copy, column).empty()) set_cell(filled, copy, column, std::move(text));
      }
    }
    take_out(own);
    take_out(found->second);
  }
  return filled;
}

/// What all the typed rows say alike in the columns that the bake does not write, such as a `stop_distance`. A curve
/// would bend the new motion, and a still axis cannot go with a track.
pack::CellsByColumn cells_to_keep(const RowSet& typed, const SourceTable& generated) {
  pack::CellsByColumn cells = cells_of(*typed.table, *typed.rows.front());
  std::erase_if(cells, [&](const auto& cell) {
    const std::string& column = cell.first;
    const auto agrees = [&](const SourceRow* row) { return cell_of(*typed.table, *row, column) == cell.second; };
    return cell.second.empty() || has_column(generated, column) || column == "curve" || column.starts_with("base_") ||
           column.starts_with("tip_") || !std::ranges::all_of(typed.rows, agrees);
  });
  return cells;
}

/// Each row's cells in the columns that the bake writes, with one spelling for each value.
std::multiset<std::vector<std::string>> shapes_of(const RowSet& set, const SourceTable& generated) {
  const pack::Table& described = *pack::find_table(generated.name);
  std::multiset<std::vector<std::string>> shapes;
  for (const SourceRow* row : set.rows) {
    std::vector<std::string> shape;
    for (const pack::Column& column : described.columns) {
      const std::string_view text = has_column(generated, column.name) ? cell_of(*set.table, *row, column.name) : "";
      const auto read = text.empty() ? std::string() : pack::read_cell(column, text);
      shape.emplace_back(read ? std::string_view(*read) : text);
    }
    shapes.insert(std::move(shape));
  }
  return shapes;
}

/// Whether the typed rows of a state's `motions` give no motion of their own, but only what to add to the baked one.
bool only_adds_cells(const RowSet& typed, const SourceTable& generated) {
  const auto is_still = [&](const SourceRow* row) {
    // An export writes 0 for a blank. Alone that would mean standing still, but then there would be nothing to stop.
    const bool stops = !cell_of(*typed.table, *row, "stop_distance").empty();
    return std::ranges::all_of(std::array{"x", "y", "z", "turn"}, [&](const char* column) {
      const std::string_view text = cell_of(*typed.table, *row, column);
      return text.empty() || (stops && text == "0");
    });
  };
  return generated.name == "motions" && std::ranges::all_of(typed.rows, is_still);
}

void choose_sets(SourceTable& typed, SourceTable& generated, Winner winner, pack::Problems& warnings) {
  const RowSets made = sets_in(generated);
  std::vector<std::pair<const RowSet*, pack::CellsByColumn>> kept;
  for (const auto& [identity, own] : sets_in(typed)) {
    const auto found = made.find(identity);
    if (found == made.end()) continue;
    const bool only_adds = only_adds_cells(own, generated);
    const bool typed_wins = winner == Winner::typed && !only_adds;
    // Motions and hurtboxes are baked unasked, so typing others is a way to overrule them. A track is asked for by id.
    const bool may_be_meant = only_adds || (typed_wins && generated.name != "track_keys" && !typed.is_generated);
    if (!may_be_meant && shapes_of(own, generated) != shapes_of(found->second, generated)) {
      warnings.push_back({typed.file, typed.name, own.rows.front()->number, "", identity.back(),
                          typed_wins ? "hides what the table clips bakes for it; delete its rows here to use that"
                                     : fmt::format("is hidden by the newer rows in {}; delete its rows there or here",
                                                   generated.file)});
    }
    if (!typed_wins) kept.emplace_back(&found->second, cells_to_keep(own, generated));
    take_out(typed_wins ? found->second : own);
  }
  for (const auto& [set, cells] : kept) {
    for (SourceRow* row : set->rows) {
      for (const auto& [column, text] : cells) set_cell(generated, *row, column, text);
    }
  }
}

/// The row of `models` that an earlier import of a level has left gives way to the new one, or goes if there is none.
void drop_earlier_model(std::vector<SourceTable>& layer, const std::string& id, bool has_successor) {
  for (SourceTable& table : layer) {
    if (table.name != "models") continue;
    for (SourceRow& row : table.rows) {
      if (cell_of(table, row, "id") != id) continue;
      for (const char* column : {"file", "scale", "texture"}) set_cell(table, row, column, "");
      if (!has_successor) row.cells.clear();
    }
    sweep(table);
  }
}

void drop_earlier_markers(SourceTable& table, const std::set<std::string>& arenas) {
  const pack::Table* described = pack::find_table(table.name);
  if (described == nullptr || !described->find("node")) return;
  std::erase_if(table.rows, [&](const SourceRow& row) {
    return arenas.contains(std::string(cell_of(table, row, "arena"))) && !cell_of(table, row, "node").empty();
  });
}

/// It leaves a row that has only what the typed ones add to the baked motion, if they add anything.
void take_out_same_sets(SourceTable& whole, SourceTable& baked) {
  const RowSets made = sets_in(baked);
  std::vector<pack::CellsByColumn> additions;
  for (const auto& [identity, own] : sets_in(whole)) {
    const auto found = made.find(identity);
    if (found == made.end() || shapes_of(own, baked) != shapes_of(found->second, baked)) continue;
    pack::CellsByColumn added = cells_to_keep(own, baked);
    std::erase_if(added, [&](const auto& cell) {
      const pack::Table& described = *pack::find_table(whole.name);
      return described.find(cell.first) && described[cell.first].fallback == cell.second;
    });
    if (!added.empty() && whole.name != "motions") continue;
    if (!added.empty()) {
      added.insert(added.end(), {{"moveset", identity[0]}, {"state", identity[1]}});
      additions.push_back(std::move(added));
    }
    take_out(own);
  }
  sweep(whole);
  for (const pack::CellsByColumn& cells : additions) add_row(whole, cells).cells.resize(whole.header.cells.size());
}

void blank_same_cells(SourceTable& whole, SourceTable& baked) {
  const RowSets made = sets_in(baked);
  for (const auto& [identity, own] : sets_in(whole)) {
    const auto found = made.find(identity);
    if (found == made.end()) continue;
    for (const char* column : {"duration", "animation"}) {
      if (cell_of(whole, *own.rows.front(), column) == cell_of(baked, *found->second.rows.front(), column))
        set_cell(whole, *own.rows.front(), column, "");
    }
  }
}

void merge_table(std::vector<SourceTable>& layer, SourceTable& generated, Winner winner, pack::Problems& warnings) {
  const pack::Table* described = pack::find_table(generated.name);
  if (described == nullptr || described->find("node") || generated.rows.empty()) return;
  std::vector<SourceTable> filled;
  for (SourceTable& typed : layer) {
    if (typed.name != generated.name) continue;
    if (described->find("id")) {
      filled.push_back(fill_blanks(typed, generated));
    } else {
      choose_sets(typed, generated, winner, warnings);
    }
    sweep(typed);
    sweep(generated);
  }
  std::ranges::move(filled, std::back_inserter(layer));
}

}  // namespace

void drop_earlier_levels(std::vector<SourceTable>& layer, const std::vector<SourceTable>& imported) {
  const std::set<std::string> arenas = pack::values_in(imported, "arenas", "id");
  std::vector<std::string> models;
  for (SourceTable& table : layer) {
    drop_earlier_markers(table, arenas);
    if (table.name != "arenas") continue;
    for (SourceRow& row : table.rows) {
      const std::string id(cell_of(table, row, "id"));
      // Nobody types the hash of a level, so one that is there is an earlier import's.
      if (!arenas.contains(id) || cell_of(table, row, "level").empty()) continue;
      set_cell(table, row, "level", "");
      if (cell_of(table, row, "model") != level_model_id(id)) continue;
      set_cell(table, row, "model", "");
      models.push_back(level_model_id(id));
    }
  }
  const std::set<std::string> successors = pack::values_in(imported, "models", "id");
  for (const std::string& id : models) drop_earlier_model(layer, id, successors.contains(id));
}

pack::Problems merge_generated(std::vector<SourceTable>& layer, std::vector<SourceTable> generated, Winner winner) {
  pack::Problems warnings;
  drop_earlier_levels(layer, generated);
  const std::set<std::string> tracks = pack::values_in(generated, "hurtboxes", "track");
  for (SourceTable& table : generated) merge_table(layer, table, winner, warnings);
  std::ranges::move(generated, std::back_inserter(layer));
  drop_spare_tracks(layer, tracks);
  return warnings;
}

void take_out_baked(std::vector<SourceTable>& whole, const std::vector<SourceTable>& baked) {
  for (SourceTable made : baked) {
    SourceTable& table = *std::ranges::find(whole, made.name, &SourceTable::name);
    if (made.name == "states") {
      blank_same_cells(table, made);
    } else {
      take_out_same_sets(table, made);
    }
  }
}

}  // namespace riposte::import
