#include "report/event_lines.hpp"

#include "report/json.hpp"

namespace riposte::report {
namespace {

Json name_of(UnitId unit, const wire::Names& names) {
  const auto found = names.find(unit);
  return found == names.end() ? Json() : Json(found->second);
}

Json to_json(Decimal value) {
  return value.is_whole() ? Json(value.whole_part()) : Json(static_cast<double>(value.raw) / Decimal::scale);
}

Json details(const Event& event, const wire::Description& description, const wire::Names& names) {
  const Json unit = name_of(event.unit, names);
  const Json other = name_of(event.other, names);
  const auto state = [&](std::uint32_t index) { return description.states.at(index).id; };
  switch (event.kind) {
    case EventKind::state:
      return {{"event", "state"}, {"unit", unit}, {"from", state(event.from)}, {"to", state(event.subject)}};
    case EventKind::cue: return {{"event", "cue"}, {"unit", unit}, {"name", description.cues.at(event.subject)}};
    case EventKind::hit:
      return {{"event", "hit"},         {"attacker", unit},   {"victim", other},
              {"damage", event.amount}, {"crit", event.crit}, {"state", state(event.subject)}};
    case EventKind::guard:
      return {{"event", "guard"}, {"attacker", unit}, {"victim", other}, {"state", state(event.subject)}};
    case EventKind::death: return {{"event", "death"}, {"unit", unit}, {"killer", other}};
    case EventKind::respawn: return {{"event", "respawn"}, {"unit", unit}};
    case EventKind::overflow:
      return {{"event", "overflow"},
              {"pool", event.subject == number(Pool::units) ? "units" : "touches"},
              {"lost", event.amount}};
  }
  return {{"event", "unknown"}, {"kind", number(event.kind)}};
}

}  // namespace

std::string to_line(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

std::string event_line(const Event& event, const wire::Description& description, const wire::Names& names) {
  Json line{{"tick", number(event.tick)}};
  line.update(details(event, description, names));
  return to_line(line);
}

std::string end_line(const replay::Ending& ending, const wire::Description& description, const wire::Names& names) {
  Json units = Json::array();
  for (const replay::FinalUnit& unit : ending.units) {
    units.push_back({{"name", name_of(unit.id, names)},
                     {"state", description.states.at(unit.state).id},
                     {"hp", unit.hp},
                     {"position", {to_json(unit.position[0]), to_json(unit.position[1]), to_json(unit.position[2])}},
                     {"yaw", to_json(unit.yaw)}});
  }
  return to_line(
      {{"tick", number(ending.tick)}, {"event", "end"}, {"hash", to_hex(ending.hash)}, {"units", std::move(units)}});
}

}  // namespace riposte::report
