#include "report/act_reader.hpp"

#include <fmt/core.h>

#include "core/enum_names.hpp"
#include "core/text.hpp"
#include "pack/load/rule_rows.hpp"
#include "report/spawn_reader.hpp"
#include "sim/modes/zones.hpp"
#include "sim/state/variables.hpp"

namespace riposte::report {
namespace {

using sim::RuleActKind;

/// For a list of bare names.
template <class Index>
Index find_name(const JsonValue& value, const IndexedBy<Index, std::string>& names, const char* what) {
  const auto name = value.text();
  const auto found = name && !name->empty() ? std::ranges::find(names, *name) : names.end();
  if (found != names.end()) return static_cast<Index>(found - names.begin());
  if (name) value.report_unknown(what, names);
  return {};
}

/// False if it has a key that the act cannot have, or lacks one that it must.
bool check_act_keys(const JsonValue& value, RuleActKind kind, std::initializer_list<std::string_view> more) {
  std::vector<std::string_view> keys = words(pack::columns_of_act(kind));
  bool is_whole = true;
  for (std::string_view& key : keys) {
    if (!key.starts_with('!')) continue;
    key.remove_prefix(1);
    is_whole = static_cast<bool>(value[key].required()) && is_whole;
  }
  keys.insert(keys.end(), more);
  return value.has_only({"act"}, keys) && is_whole;
}

/// Before its first tick, a scenario's world has no one yet.
bool has_team(const sim::World& world, std::int32_t team) {
  const auto is_of_it = [&](const auto& each) { return each.team == team; };
  return (world.units.empty() && world.tick == Tick{}) || std::ranges::any_of(world.units, is_of_it) ||
         std::ranges::any_of(world.retired, is_of_it) || std::ranges::any_of(world.scores, is_of_it);
}

void read_act_numbers(const JsonValue& value, sim::OrderedAct& act) {
  const auto whole_in = [](const JsonValue& number, std::int64_t least, std::int64_t most) {
    const std::optional<Decimal> read = number.decimal(least, most);
    if (read && !read->is_whole()) number.report("must be a whole number");
    return read;
  };
  const bool is_counted = act.kind != RuleActKind::set && act.kind != RuleActKind::add;
  const std::int64_t least = is_counted && act.kind != RuleActKind::score ? 0 : -sim::most_points;
  act.value =
      (is_counted ? whole_in(value["value"], least, sim::most_points) : value["value"].decimal(least, sim::most_points))
          .value_or(act.value);
  const std::int64_t least_team = act.kind == RuleActKind::end ? -1 : 0;
  if (const auto team = whole_in(value["team"], least_team, std::numeric_limits<std::uint16_t>::max()))
    act.team = static_cast<std::int32_t>(team->whole_part());
  act.time = value["time"].decimal(0, sim::longest_act_seconds).value_or(Decimal{});
  act.level = static_cast<std::int32_t>(value["level"].whole(1, sim::max_level).value_or(1));
}

void read_act_names(const JsonValue& value, const sim::Definitions& definitions, const sim::World& world,
                    sim::OrderedAct& act) {
  const sim::Arena& arena = definitions.arenas[world.arena];
  act.variable = find_id(value["variable"], definitions.variables, "a variable of the pack");
  act.effect = find_id(value["effect"], definitions.effects, "an effect of the pack");
  act.item = find_id(value["item"], definitions.items, "an item of the pack");
  act.unit = find_id(value["unit"], definitions.unit_types, "a unit of the pack");
  act.ai = find_id(value["ai"], definitions.ais, "an AI of the pack");
  act.timer = find_id(value["timer"], definitions.timers, "a timer of the pack");
  act.cue = find_name(value["cue"], definitions.cues, "a cue of the pack");
  act.zone = find_name(value["zone"], definitions.zones, "a zone of the pack");
  if (const auto route = value["route"].text()) {
    const auto found = std::ranges::find(arena.routes, *route, &sim::Route::id);
    if (found == arena.routes.end()) value["route"].report_unknown("a route of the arena", sim::ids_of(arena.routes));
    act.route = static_cast<std::uint32_t>(found - arena.routes.begin() + 1);
  }
  if (act.zone != sim::ZoneIndex::none && !sim::centre_of(arena, act.zone))
    value["zone"].report("is not in this match's arena");
  if (!sim::is_in_match(definitions.variables[act.variable].mode, world))
    value["variable"].report("belongs to another mode");
  if (!sim::is_in_match(definitions.timers[act.timer].mode, world)) value["timer"].report("belongs to another mode");
}

}  // namespace

sim::OrderedAct read_act(const JsonValue& value, const sim::Definitions& definitions, const sim::World& world,
                         const FindRecipient& find_recipient, std::initializer_list<std::string_view> more) {
  sim::OrderedAct act;
  if (!value.is_object()) value.has_only({});
  const auto kind =
      value.is_object() ? value["act"].required().choice("an act", enum_names<RuleActKind>) : std::nullopt;
  if (!kind) return act;
  act.kind = static_cast<RuleActKind>(*kind);
  if (!check_act_keys(value, act.kind, more)) return act;
  read_act_numbers(value, act);
  read_act_names(value, definitions, world, act);

  const JsonValue recipient = value["recipient"];
  const sim::VariableScope scope = definitions.variables[act.variable].scope;
  act.is_for_each = recipient.verbatim() == "each";
  if (recipient && !act.is_for_each) act.recipient = find_recipient(recipient);
  if (!recipient && pack::needs_recipient(act.kind, scope, act.team.has_value(), static_cast<bool>(value["zone"])))
    value.report(pack::needs_recipient(act.kind, scope, true, false) ? "needs a recipient"
                                                                     : "needs a team or a recipient");
  if (act.team && act.variable != sim::VariableIndex::none && scope != sim::VariableScope::team)
    value["team"].report("has no use, since the variable is not a team's");
  if (act.kind == RuleActKind::end && act.team.value_or(-1) >= 0 && !has_team(world, act.team.value_or(0)))
    value["team"].report("is not in the match");
  if (act.kind == RuleActKind::ai && !value["ai"] && !value["route"]) value.report("needs an ai or a route");
  if (world.mode == sim::ModeIndex::none && sim::needs_mode(act.kind)) value["act"].report("needs a match with a mode");
  return act;
}

}  // namespace riposte::report
