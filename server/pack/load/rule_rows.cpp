#include "pack/load/rule_rows.hpp"

#include "core/enum_names.hpp"

namespace riposte::pack {
namespace {

Meanings meanings_of(sim::Occasion occasion) {
  using enum sim::Occasion;
  switch (occasion) {
    case damage: return with::two_units | with::hit;
    case death:
    case break_: return with::two_units | with::skill | with::crit | with::damage;
    case release: return with::two_units | with::skill;
    case assist:
    case attach:
    case detach:
    case effect:
    case effect_end: return with::two_units;
    case change: return with::one_unit | with::team;
    case score: return with::match | with::team;
    default: return occasion >= start ? with::match : with::one_unit;
  }
}

}  // namespace

sim::Occasion occasion_of(const Row& rule) {
  return enum_named<sim::Occasion>(rule.text("occasion")).value_or(sim::Occasion::damage);
}

std::string_view subject_list_of(sim::Occasion occasion) {
  using enum sim::Occasion;
  switch (occasion) {
    case loadout: return "loadouts";
    case exit:
    case enter: return "zones";
    case take:
    case drop:
    case use: return "items";
    case release: return "skills";
    case effect:
    case effect_end: return "effects";
    case cue: return "cues";
    case break_: return "parts";
    case attach:
    case detach: return "attachments";
    case change: return "variables";
    case timer: return "timers";
    default: return "";
  }
}

Place place_of_rule(const Row& rule) {
  return {rule.has("occasion") ? meanings_of(occasion_of(rule)) | with::counts : with::everything, rule.text("mode")};
}

Place place_of_act(const Row& act, const Sheets& sheets) {
  const Row* rule = rule_of(act, sheets);
  Place place = rule == nullptr ? Place{with::everything} : place_of_rule(*rule);
  if (act.text("recipient") == "each") place.meanings |= with::each;
  return place;
}

const Row* rule_of(const Row& act, const Sheets& sheets) {
  const std::span<const Row> rules = sheets["rules"].starting_with(act.text("mode"), act.text("rule"));
  return rules.empty() || !act.has("rule") ? nullptr : &rules.front();
}

std::string_view columns_of_act(sim::RuleActKind kind) {
  using enum sim::RuleActKind;
  switch (kind) {
    case set:
    case add: return "!variable value team recipient";
    case score:
    case side: return "value team recipient";
    case effect: return "!effect recipient";
    case give:
    case remove: return "!item value recipient";
    case drop: return "!item value time recipient";
    case place: return "!item value time zone recipient";
    case clear: return "!item";
    case spawn: return "!unit value team level ai route zone recipient";
    case respawn: return "time recipient";
    case ai: return "ai route recipient";
    case team: return "!team recipient";
    case timer: return "!timer time";
    case stop_timer: return "!timer";
    case cue: return "!cue recipient";
    case end: return "team recipient";
    case pause: return "value time";
    default: return "time";
  }
}

bool needs_recipient(const Row& act, const Sheets& sheets) {
  const Row* rule = rule_of(act, sheets);
  const bool has_team = act.has("team") || (rule != nullptr && (place_of_rule(*rule).meanings & with::team) != 0);
  const std::span<const Row> variable = sheets["variables"].starting_with(act.text("variable"));
  return needs_recipient(enum_named<sim::RuleActKind>(act.text("act")).value_or(sim::RuleActKind::cue),
                         enum_named<sim::VariableScope>(variable.empty() ? "" : variable.front().text("scope"))
                             .value_or(sim::VariableScope::match),
                         has_team, act.has("zone"));
}

bool needs_recipient(sim::RuleActKind kind, sim::VariableScope scope, bool has_team, bool has_zone) {
  using enum sim::RuleActKind;
  switch (kind) {
    case set:
    case add: return scope == sim::VariableScope::unit || (scope == sim::VariableScope::team && !has_team);
    case score:
    case side:
    case spawn:
    case end: return !has_team;
    case place: return !has_zone;
    case clear:
    case wave:
    case timer:
    case stop_timer:
    case cue:
    case pause:
    case round: return false;
    default: return true;
  }
}

}  // namespace riposte::pack
