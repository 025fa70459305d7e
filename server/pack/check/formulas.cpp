#include <map>

#include "pack/check/checks.hpp"
#include "pack/check/known_names.hpp"
#include "pack/check/row_check.hpp"
#include "pack/load/read_formulas.hpp"

namespace riposte::pack {
namespace {

/// Names that a formula tells apart only by their spelling: those that stand alone, or those that follow a unit.
class NameSpace {
 public:
  template <std::size_t size>
  NameSpace(const std::array<BuiltIn, size>& built_ins, std::span<const std::string_view> more) {
    for (const BuiltIn& each : built_ins) built_in_.emplace(each.name);
    built_in_.insert(more.begin(), more.end());
  }

  void reserve(std::string_view name) { built_in_.emplace(name); }
  void take(std::string name, std::string_view table) { owners_.emplace(std::move(name), table); }

  void claim(const RowCheck& row) {
    const std::string_view column = row->table->columns.front().name;
    const std::string id(row->text(column));
    if (!is_plain_name(id))
      return row.refuse_if(true, column,
                           "cannot be named in a formula: use letters, digits and _, and start with a letter");
    // A later release may have a built-in name that a stored pack has taken.
    row.refuse_if(!row->origin->is_stored && built_in_.contains(ascii_lower(id)), column,
                  "is a name that formulas have already");
    const std::string_view owner = owners_.emplace(id, row->table->name).first->second;
    row.refuse_if(owner != row->table->name, column, fmt::format("is already a name in the table {}", owner));
  }

 private:
  std::set<std::string, std::less<>> built_in_;
  std::map<std::string, std::string_view> owners_;
};

void check_within(const RowCheck& row, std::string_view column, const Row& bounds) {
  const Decimal value = row->decimal(column);
  row.refuse_if(bounds.is_valid && row->has(column) && (value < bounds.decimal("min") || value > bounds.decimal("max")),
                column, fmt::format("is not in the range {} to {}", bounds.text("min"), bounds.text("max")));
}

void check_stat(const RowCheck& row, Findings& findings) {
  const std::string_view id = row->text("id");
  check_within(row, "base", *row);
  row.refuse_if(id != ascii_lower(id), "id", "must be in small letters, as the names of columns are");
  row.refuse_if(id.starts_with(client_prefix) || find_table("attributes")->find(id), "id",
                "cannot be a further column of attributes");
  const Sheet& attributes = row.sheets()["attributes"];
  for (const Row& each : attributes.rows) {
    if (each.is_valid && attributes.table->find(id)) check_within({row.sheets(), each, findings}, id, *row);
  }
}

/// Clients draw and predict with such a variable.
void refer_to_shared(const RowCheck& row, std::string_view column) {
  const auto is_shared = [](const Row& variable) {
    return variable.text("scope") == "match" && variable.text("seen_by") == "all";
  };
  row.refer(column, is_shared, "must be a variable of the match that is seen by all");
}

void check_variable(const RowCheck& row) {
  refer_to_shared(row, "follows");
  row.only_if(row.is("scope", "match"), {"follows"}, "its scope is match");
  row.only_if(row.sets("follows"), {"rate"}, "it follows another variable");
  row.refuse_if(row.is("follows", row->text("id")), "follows", "is the variable itself");
  check_within(row, "start", *row);
  row.refuse_if(row.is("resets", "life") && !row.is("scope", "unit"), "resets", "is only for a variable of each unit");
  row.refuse_if(row.is("seen_by", "owner") && row.is("scope", "match"), "seen_by",
                "is only for a variable of each unit or team");
}

void check_modifiers(const Sheets& sheets, Findings& findings) {
  if (sheets["stats"].incomplete) return;
  KnownNames attributes("an attribute that can be changed, nor an id in stats");
  for (const std::string_view name : enum_names<sim::Stat>) attributes.add(name);
  for (const Row& stat : sheets["stats"].rows) attributes.add(stat.text("id"));
  for (const char* table : {"growth", "modifiers"}) {
    for (const Row& row : sheets[table].rows) attributes.check(row, "attribute", row.text("attribute"), findings);
  }
}

}  // namespace

void check_formulas(const Sheets& sheets, Findings& findings) {
  NameSpace plain(plain_names, other_plain_names);
  NameSpace members(unit_members, other_unit_members);
  for (const std::string_view name : function_names) plain.reserve(name);
  for (const Row& resource : sheets["resources"].rows) {
    members.take(resource.cells.front(), "resources");
    members.take("max_" + resource.cells.front(), "resources");
  }
  const auto each = [&](std::string_view table, auto check) {
    for (const Row& row : sheets[table].rows) {
      if (row.is_valid) check(RowCheck(sheets, row, findings));
    }
  };
  each("constants", [&](const RowCheck& row) { plain.claim(row); });
  each("level_curves", [&](const RowCheck& row) { plain.claim(row); });
  each("stats", [&](const RowCheck& row) {
    members.claim(row);
    check_stat(row, findings);
  });
  each("variables", [&](const RowCheck& row) {
    (row.is("scope", "match") ? plain : members).claim(row);
    check_variable(row);
  });
  each("zones", [](const RowCheck& row) { refer_to_shared(row, "scale"); });
  each("solids", [](const RowCheck& row) {
    refer_to_shared(row, "variable");
    row.only_if(row.sets("variable"), {"move_x", "move_y", "move_z"}, "it has a variable");
  });
  check_modifiers(sheets, findings);
}

}  // namespace riposte::pack
