#include "core/enum_names.hpp"
#include "pack/check/checks.hpp"
#include "pack/check/known_names.hpp"
#include "pack/check/row_check.hpp"
#include "pack/load/rule_rows.hpp"

namespace riposte::pack {
namespace {

KnownNames names_in_column(const Sheet& sheet, std::string_view column, std::string what) {
  KnownNames names(std::move(what));
  for (const Row& row : sheet.rows) names.add(row.text(column));
  return names;
}

void check_mode(const RowCheck& row) {
  row.refuse_if(row.is("kind", "deathmatch") && row->decimal("respawn").raw == 0 && row->decimal("time_limit").raw == 0,
                "kind", "needs a respawn or a time_limit, or it may never end");
  if (row.sheets()["waves"].incomplete || row.sheets()["rule_acts"].incomplete) return;
  const bool has_waves = !row.sheets()["waves"].starting_with(row->text("id")).empty();
  if (row.is("kind", "custom")) {
    const auto may_call_wave = [](const Row& act) { return !act.is_valid || act.text("act") == "wave"; };
    return row.refuse_if(
        has_waves && std::ranges::none_of(row.sheets()["rule_acts"].starting_with(row->text("id")), may_call_wave),
        "kind", "has no use for its rows in the table waves, unless a rule has the act wave");
  }
  row.refuse_if(has_waves != row.is("kind", "waves"), "kind",
                has_waves ? "has no use for its rows in the table waves" : "needs rows in the table waves");
}

/// For a variable, a timer or a loadout that `row` names in `column`.
void check_is_of_mode(const RowCheck& row, std::string_view column, std::string_view table) {
  for (const Row& named :
       row->has(column) ? row.sheets()[table].starting_with(row->text(column)) : std::span<const Row>()) {
    row.refuse_if(named.has("mode") && named.text("mode") != row->text("mode"), column,
                  "belongs to the mode " + in_quotes(named.text("mode")));
  }
}

class RuleChecker {
 public:
  RuleChecker(const Sheets& sheets, Findings& findings)
      : sheets_(sheets),
        findings_(findings),
        zones_(names_in_column(sheets["zones"], "zone", "a zone of any arena")),
        routes_(names_in_column(sheets["patrol_stops"], "route", "a route of any arena")),
        cues_(names_in_column(sheets["cues"], "name", "a cue of any state or act")) {
    for (const Row& act : sheets["rule_acts"].rows) cues_.add(act.text("cue"));
  }

  void check_rule(const RowCheck& row) const {
    const std::size_t acts = sheets_["rule_acts"].starting_with(row->text("mode"), row->text("id")).size();
    row.refuse_if(acts == 0, "id", "does nothing: it needs a row in rule_acts");
    row.refuse_if(acts > max_rows_per_ability, "id",
                  fmt::format("has {} acts, and the most is {}", acts, max_rows_per_ability));
    const auto has_no_limit = [](const Row& mode) { return mode.decimal("time_limit").raw == 0; };
    row.refuse_if(row.is("occasion", "time_up") &&
                      std::ranges::any_of(sheets_["modes"].starting_with(row->text("mode")), has_no_limit),
                  "occasion", "never comes, since the mode has no time_limit");
    const std::string_view list = subject_list_of(occasion_of(*row));
    row.only_if(!list.empty(), {"subject"},
                "the occasion is of a zone, a timer, a variable, an item or the like: use when");
    if (list.empty() || !row->has("subject")) return;
    if (list == "parts")
      return names_in_column(sheets_["hurtboxes"], "part", "a part in the table hurtboxes")
          .check(*row, "subject", row->text("subject"), findings_);
    if (list == "zones" || list == "cues")
      return (list == "zones" ? zones_ : cues_).check(*row, "subject", row->text("subject"), findings_);
    if (sheets_[list].starting_with(row->text("subject")).empty())
      names_in_column(sheets_[list], "id", fmt::format("in the table {}", list))
          .check(*row, "subject", row->text("subject"), findings_);
    if (sheets_[list].table->find("mode")) check_is_of_mode(row, "subject", list);
    for (const Row& subject : sheets_[list].starting_with(row->text("subject"))) check_can_come(row, list, subject);
  }

  void check_act(const RowCheck& row) const {
    const Row* rule = rule_of(*row, sheets_);
    if (rule == nullptr) {
      KnownNames rules("a rule of the mode " + in_quotes(row->text("mode")));
      for (const Row& each : sheets_["rules"].starting_with(row->text("mode"))) rules.add(each.text("id"));
      return rules.check(*row, "rule", row->text("rule"), findings_);
    }
    zones_.check(*row, "zone", row->text("zone"), findings_);
    routes_.check(*row, "route", row->text("route"), findings_);
    check_is_of_mode(row, "variable", "variables");
    check_is_of_mode(row, "timer", "timers");
    check_columns(row);
    check_recipient(row, *rule);
    row.refuse_if(row.is("act", "wave") && sheets_["waves"].starting_with(row->text("mode")).empty(), "act",
                  "needs rows in the table waves");
    row.refuse_if(row.is("act", "ai") && !row.sets("ai") && !row.sets("route"), "act", "needs the column ai or route");
    const bool is_counted = !row.is("act", "set") && !row.is("act", "add");
    row.refuse_if(is_counted && !row->decimal("value").is_whole(), "value", "is not a whole number");
  }

 private:
  void check_can_come(const RowCheck& row, std::string_view list, const Row& subject) const {
    const auto starts_it = [&](const Row& act) {
      return act.text("act") == "timer" && act.text("timer") == subject.text("id");
    };
    if (!subject.is_valid) return;
    row.refuse_if(list == "timers" && !subject.has("delay") &&
                      std::ranges::none_of(sheets_["rule_acts"].starting_with(row->text("mode")), starts_it),
                  "subject", "never goes off: it has no delay, and no act of this mode starts it");
    row.refuse_if(list == "effects" && !subject.may_be_positive("duration") && !subject.flag("endless"), "subject",
                  "is instant, and this occasion is only for effects that last");
  }

  static void check_columns(const RowCheck& row) {
    const std::vector<std::string_view> taken =
        words(columns_of_act(enum_named<sim::RuleActKind>(row->text("act")).value_or(sim::RuleActKind::round)));
    for (const Column& column : std::span(row->table->columns).subspan(row->table->index_of("recipient"))) {
      const bool is_needed = std::ranges::count(taken, fmt::format("!{}", column.name)) > 0;
      const bool has_use = is_needed || column.name == "when" || std::ranges::count(taken, column.name) > 0;
      row.refuse_if(is_needed && !row.sets(column.name), "act", fmt::format("needs the column {}", column.name));
      row.refuse_if(!has_use && row.sets(column.name), column.name,
                    fmt::format("has no use with the act {}", row->text("act")));
    }
    row.refer(
        "variable", [&](const Row& variable) { return !row.sets("team") || variable.text("scope") == "team"; },
        "is not a team's, so the column team has no use");
  }

  void check_recipient(const RowCheck& row, const Row& rule) const {
    const Meanings meanings = place_of_rule(rule).meanings;
    const std::string occasion = fmt::format("the occasion {} has no", rule.text("occasion"));
    row.refuse_if(row.is("recipient", "target") && (meanings & with::target) == 0, "recipient",
                  "is no one: " + occasion + " target");
    row.refuse_if(row.is("act", "respawn") && rule.text("occasion") == "death" && !row.sets("recipient"), "act",
                  "needs a recipient here: the dead unit is the target, and a blank would be its killer");
    if ((meanings & with::source) != 0) return;
    row.refuse_if(row.is("recipient", "source"), "recipient", "is no one: " + occasion + " source");
    const bool is_for_team =
        row.is("act", "score") || row.is("act", "end") || row.is("act", "spawn") || row.is("act", "side");
    row.refuse_if(
        !row.sets("recipient") && needs_recipient(*row, sheets_), "act",
        fmt::format("needs {}, since {} source", is_for_team ? "a team" : "to be told whose or where", occasion));
  }

  const Sheets& sheets_;
  Findings& findings_;
  KnownNames zones_;
  KnownNames routes_;
  KnownNames cues_;
};

}  // namespace

void check_modes(const Sheets& sheets, Findings& findings) {
  for (const Row& mode : sheets["modes"].rows) {
    if (mode.is_valid) check_mode({sheets, mode, findings});
  }
  // What is missing may be what a rule names.
  if (std::ranges::any_of(sheets.all, &Sheet::incomplete)) return;
  const RuleChecker checker(sheets, findings);
  for (const Row& rule : sheets["rules"].rows) {
    if (rule.is_valid) checker.check_rule({sheets, rule, findings});
  }
  for (const Row& act : sheets["rule_acts"].rows) {
    if (act.is_valid) checker.check_act({sheets, act, findings});
  }
}

}  // namespace riposte::pack
