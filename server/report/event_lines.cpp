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

template <class Thousandths>
Json to_json(const std::array<Thousandths, 3>& v) {
  const auto part = [](std::int64_t value) { return to_json(Decimal{value * (Decimal::scale / 1000)}); };
  return {part(v[0]), part(v[1]), part(v[2])};
}

Json contact(const char* kind, const Event& event, const wire::Description& description, const wire::Names& names) {
  Json line{{"event", kind}, {"attacker", name_of(event.unit, names)}, {"victim", name_of(event.other, names)}};
  if (event.kind != EventKind::parry) line["damage"] = event.amount;
  if (event.kind == EventKind::hit) line["crit"] = event.crit;
  line["state"] = description.states.at(event.subject).id;
  line["point"] = to_json(event.point);
  line["normal"] = to_json(event.normal);
  if (event.effect > 0) line["effect"] = description.effects.at(event.effect - 1);
  return line;
}

Json details(const Event& event, const wire::Description& description, const wire::Names& names) {
  const Json unit = name_of(event.unit, names);
  const auto state = [&](std::uint32_t index) { return description.states.at(index).id; };
  switch (event.kind) {
    case EventKind::state:
      return {{"event", "state"}, {"unit", unit}, {"from", state(event.from)}, {"to", state(event.subject)}};
    case EventKind::cue: {
      Json line{{"event", "cue"}, {"unit", unit}, {"name", description.cues.at(event.subject)}};
      if (event.amount != 0) line["switch"] = event.amount > 0 ? "on" : "off";
      return line;
    }
    case EventKind::hit: return contact("hit", event, description, names);
    case EventKind::guard: return contact("guard", event, description, names);
    case EventKind::parry: return contact("parry", event, description, names);
    case EventKind::guard_break: return {{"event", "guard_break"}, {"unit", unit}};
    case EventKind::death: return {{"event", "death"}, {"unit", unit}, {"killer", name_of(event.other, names)}};
    case EventKind::respawn: return {{"event", "respawn"}, {"unit", unit}};
    case EventKind::overflow:
      return {{"event", "overflow"},
              {"pool", event.subject == number(Pool::units) ? "units" : "touches"},
              {"lost", event.amount}};
    case EventKind::start: return {{"event", "start"}};
    case EventKind::wave: return {{"event", "wave"}, {"wave", event.amount}};
    case EventKind::spawn:
      return {{"event", "spawn"}, {"unit", unit}, {"type", description.unit_types.at(event.subject).id}};
    case EventKind::result: return {{"event", "result"}, {"winner", event.amount < 0 ? Json() : Json(event.amount)}};
  }
  return {{"event", "unknown"}, {"kind", number(event.kind)}};
}

Json to_json(const wire::Scoreboard& board, const wire::Names& names) {
  const char* outcome = board.winner ? "win" : "draw";
  Json scores = Json::array();
  for (const wire::TeamScore& score : board.scores) scores.push_back({{"team", score.team}, {"points", score.points}});
  Json figures = Json::array();
  for (const wire::UnitFigures& f : board.figures) {
    figures.push_back({{"name", name_of(f.unit, names)},
                       {"kills", f.kills},
                       {"deaths", f.deaths},
                       {"hits", f.hits},
                       {"guards", f.guards},
                       {"damage_dealt", f.damage_dealt},
                       {"damage_taken", f.damage_taken}});
  }
  return {{"outcome", board.phase == wire::Phase::over ? outcome : "unfinished"},
          {"winner", board.winner ? Json(*board.winner) : Json()},
          {"wave", board.wave},
          {"scores", std::move(scores)},
          {"figures", std::move(figures)}};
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
  Json line{
      {"tick", number(ending.tick)}, {"event", "end"}, {"hash", to_hex(ending.hash)}, {"units", std::move(units)}};
  if (ending.scoreboard.phase != wire::Phase::no_mode) line["result"] = to_json(ending.scoreboard, names);
  return to_line(line);
}

}  // namespace riposte::report
