#include <set>

#include "pack/load/cells.hpp"
#include "pack/load/readings.hpp"
#include "study/warnings.hpp"

namespace riposte::study {
namespace {

using pack::Row;

/// Tables and ids.
using Named = std::set<std::pair<std::string_view, std::string_view>>;

/// A row that belongs to another, as a skill's costs do, is no use of it; and nor is a row's use of itself.
Named named_by_rows(const pack::Pack& pack) {
  Named named;
  for (const pack::Sheet& sheet : pack.sheets().all) {
    const pack::Table& table = *sheet.table;
    const std::string_view owner = table.owner();
    for (const pack::Column& column : std::span(table.columns).subspan(1)) {
      if (column.refers.empty()) continue;
      for (const Row& row : sheet.rows) {
        if (column.refers != owner || row.text(column.name) != row.cells[0])
          named.emplace(column.refers, row.text(column.name));
      }
    }
  }
  for (const Row& row : pack["transitions"].rows) {
    const pack::TriggerText trigger = pack::split_trigger(row.text("trigger"));
    if (trigger.kind == sim::TriggerKind::sequence) named.emplace("sequences", trigger.subject);
  }
  return named;
}

}  // namespace

void warn_of_unused(const pack::Pack& pack, pack::Findings& findings) {
  const Named named = named_by_rows(pack);
  // Units, arenas and modes are chosen by whoever starts a match.
  for (const std::string_view table : {"attributes", "resources", "movesets", "sequences", "track_keys", "curve_keys",
                                       "skills", "projectiles", "effects", "items", "ai"}) {
    pack::for_each_run(pack[table], [&](std::span<const Row> rows) {
      const Row& row = *std::ranges::min_element(rows, {}, &Row::number);
      if (!named.contains({table, row.cells[0]}))
        findings.add(row, row.table->columns.front().name, "is unused: no other row names it");
    });
  }
  std::set<std::string_view> slots;
  for (const Row& state : pack["states"].rows) slots.insert(state.text("slot"));
  for (const Row& row : pack["unit_skills"].rows) {
    if (!slots.contains(row.text("slot"))) findings.add(row, "slot", "is unused: no state has this slot");
  }
}

}  // namespace riposte::study
