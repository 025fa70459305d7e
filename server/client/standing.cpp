#include "client/standing.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "sim/collision/zone.hpp"

namespace riposte::client {
namespace {

double from_ten_thousandths(std::int64_t value) { return static_cast<double>(value) / Decimal::scale; }

/// From 1, or 0 if `list` has no such id.
template <class Item>
std::uint32_t ordinal_of(std::string_view id, const std::vector<Item>& list) {
  const auto found = std::ranges::find(list, id, &Item::id);
  return found == list.end() ? 0 : static_cast<std::uint32_t>(found - list.begin() + 1);
}

std::optional<double> value_among(const std::vector<wire::VisibleVariable>& held, std::uint32_t variable) {
  const auto found = std::ranges::find(held, variable, &wire::VisibleVariable::variable);
  return found == held.end() ? std::nullopt : std::optional(from_ten_thousandths(found->value));
}

}  // namespace

std::optional<double> Standing::match_variable(std::string_view id) const {
  return on_board(variable_number(id, wire::VariableScope::match), 0);
}

std::optional<double> Standing::team_variable(std::string_view id, std::uint16_t team) const {
  const std::uint32_t variable = variable_number(id, wire::VariableScope::team);
  if (const std::optional<double> shown = on_board(variable, team)) return shown;
  const std::optional<wire::Own>& own = session_->own();
  const wire::VisibleUnit* self = session_->own_unit();
  return own && self != nullptr && self->team == team ? value_among(own->variables, variable) : std::nullopt;
}

std::optional<double> Standing::unit_variable(std::string_view id, UnitId unit) const {
  const std::uint32_t variable = variable_number(id, wire::VariableScope::unit);
  if (const wire::VisibleUnit* seen = session_->world().find(unit)) {
    if (const std::optional<double> shown = value_among(seen->variables, variable)) return shown;
  }
  const std::optional<wire::Own>& own = session_->own();
  return own && own->unit == unit ? value_among(own->variables, variable) : std::nullopt;
}

std::optional<double> Standing::seconds_left(std::string_view timer, std::optional<double> tick) const {
  const wire::VisibleWorld& world = session_->world();
  const auto running = std::ranges::find(world.scoreboard.timers, ordinal_of(timer, session_->description().timers),
                                         &wire::VisibleTimer::timer);
  if (running == world.scoreboard.timers.end()) return std::nullopt;
  return std::max(0.0, number(running->ends) - tick.value_or(number(world.tick))) / session_->welcome().tick_rate;
}

bool Standing::has_tag(const wire::VisibleUnit& unit, std::string_view tag) const {
  const std::vector<std::string>& tags = session_->description().tags;
  const auto index = static_cast<std::uint32_t>(std::ranges::find(tags, tag) - tags.begin());
  if (index == tags.size()) return false;
  if (index < wire::masked_tags) return ((unit.tags >> index) & 1U) != 0;
  return std::ranges::find(unit.more_tags, index, &wire::VisibleTag::tag) != unit.more_tags.end();
}

std::vector<Zone> Standing::zones() const {
  const wire::Description& description = session_->description();
  const std::uint32_t arena = ordinal_of(session_->welcome().arena, description.arenas);
  std::vector<Zone> zones;
  if (arena == 0) return zones;
  for (const wire::ZoneShape& shape : description.arenas.at(arena - 1).zones) {
    const std::optional<double> given = shape.scale == 0 ? 1.0 : on_board(shape.scale, 0);
    const double scale = std::clamp(given.value_or(1), 0.0, from_ten_thousandths(sim::most_zone_scale.raw));
    zones.push_back({.id = description.zones.at(shape.zone - 1),
                     .shape = shape.shape,
                     .base = {shape.base[0], shape.base[1], shape.base[2]},
                     .yaw = shape.yaw,
                     .size = {shape.size[0] * scale, shape.size[1], shape.size[2] * scale},
                     .scale = given ? std::optional(scale) : std::nullopt});
  }
  return zones;
}

std::vector<const wire::Loadout*> Standing::loadouts() const {
  std::vector<const wire::Loadout*> offered;
  for (const wire::Loadout& each : session_->description().loadouts) {
    if (std::ranges::find(each.modes, session_->welcome().mode) != each.modes.end()) offered.push_back(&each);
  }
  return offered;
}

const wire::Loadout* Standing::loadout() const {
  const std::optional<wire::Own>& own = session_->own();
  return numbered_loadout(own ? own->loadout : 0);
}

const wire::Loadout* Standing::next_loadout() const {
  const std::optional<wire::Own>& own = session_->own();
  return numbered_loadout(own ? own->next_loadout : 0);
}

Result<Bytes> Standing::choose_message(std::string_view loadout) const {
  if (session_->status() != Status::playing || session_->welcome().seat == 0)
    return Error{"only a client that is playing in a seat can choose a loadout"};
  std::string offered;
  for (const wire::Loadout* each : loadouts()) {
    if (each->id == loadout)
      return wire::encode(
          wire::Choose{session_->welcome().epoch, ordinal_of(loadout, session_->description().loadouts)});
    offered += (offered.empty() ? "" : ", ") + each->id;
  }
  return Error{"this match has no loadout " + in_quotes(loadout) + "; it offers " +
               (offered.empty() ? "none" : offered)};
}

std::uint32_t Standing::variable_number(std::string_view id, wire::VariableScope scope) const {
  const std::vector<wire::Variable>& variables = session_->description().variables;
  const std::uint32_t variable = ordinal_of(id, variables);
  return variable != 0 && variables.at(variable - 1).scope == scope ? variable : 0;
}

std::optional<double> Standing::on_board(std::uint32_t variable, std::uint32_t owner) const {
  for (const wire::BoardVariable& held : session_->world().scoreboard.variables) {
    if (held.variable == variable && held.owner == owner) return from_ten_thousandths(held.value);
  }
  return std::nullopt;
}

const wire::Loadout* Standing::numbered_loadout(std::uint32_t ordinal) const {
  return ordinal == 0 ? nullptr : &session_->description().loadouts.at(ordinal - 1);
}

}  // namespace riposte::client
