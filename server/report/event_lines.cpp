#include "report/event_lines.hpp"

#include "core/enum_names.hpp"
#include "replay/names.hpp"
#include "report/json.hpp"
#include "report/result.hpp"

namespace riposte::report {
namespace {

using report::to_json;

template <class Thousandths>
Json to_json(const std::array<Thousandths, 3>& v) {
  const auto part = [](std::int64_t value) { return to_json(Decimal{value * (Decimal::scale / 1000)}); };
  return {part(v[0]), part(v[1]), part(v[2])};
}

/// A recording from a later release may have one that is not known here.
template <class Enum>
std::string_view word_for(std::uint32_t value) {
  return value < enum_names<Enum>.size() ? enum_names<Enum>[value] : "unknown";
}

/// One event's keys, apart from its tick.
class EventKeys {
 public:
  EventKeys(const Event& event, const wire::Description& description, const wire::Names& names)
      : event_(event),
        description_(description),
        unit_(name_of(event.unit, names)),
        other_(name_of(event.other, names)) {}

  Json all() const {
    Json line = by_kind();
    if (event_.layer > 0) line["layer"] = event_.layer;
    return line;
  }

 private:
  const std::string& state_id(std::uint32_t index) const { return description_.states.at(index).id; }
  const std::string& skill() const { return description_.skills.at(event_.subject - 1); }
  const std::string& projectile() const { return description_.projectiles.at(event_.projectile - 1).id; }

  Json contact(const char* kind) const {
    Json line{{"event", kind}, {"attacker", unit_}, {"victim", other_}};
    if (event_.kind != EventKind::parry) line["damage"] = event_.amount;
    if (event_.kind == EventKind::hit) line["crit"] = event_.crit;
    if (event_.projectile == 0) {
      line["state"] = state_id(event_.subject);
    } else {
      line.update({{"projectile", projectile()}, {"id", number(event_.thing)}});
    }
    line["point"] = to_json(event_.point);
    line["normal"] = to_json(event_.normal);
    if (event_.from > 0) line["part"] = description_.parts.at(event_.from - 1);
    if (event_.hit_effect > 0) line["hit_effect"] = description_.hit_effects.at(event_.hit_effect - 1);
    return line;
  }

  Json of_effect(const char* kind, const Json& more = Json::object()) const {
    Json line{
        {"event", kind}, {"unit", other_}, {"effect", description_.effects.at(event_.subject - 1)}, {"source", unit_}};
    line.update(more);
    return line;
  }

  Json of_attachment(const char* kind, const Json& more = Json::object()) const {
    Json line{{"event", kind},
              {"unit", other_},
              {"parent", unit_},
              {"attachment", description_.attachments.at(event_.subject - 1).id}};
    line.update(more);
    return line;
  }

  Json of_projectile(const char* kind, const Json& more) const {
    Json line{{"event", kind},
              {"unit", unit_},
              {"projectile", projectile()},
              {"id", number(event_.thing)},
              {"point", to_json(event_.point)}};
    line.update(more);
    return line;
  }

  /// With `key` only if the event has another unit.
  Json with_other(Json line, const char* key) const {
    if (event_.other != UnitId::none) line[key] = other_;
    return line;
  }

  Json by_kind() const {
    using enum EventKind;
    const Event& e = event_;
    switch (e.kind) {
      case state: return {{"event", "state"}, {"unit", unit_}, {"from", state_id(e.from)}, {"to", state_id(e.subject)}};
      case cue: {
        Json line{{"event", "cue"}, {"unit", unit_}, {"name", description_.cues.at(e.subject)}};
        if (e.amount != 0) line["switch"] = e.amount > 0 ? "on" : "off";
        return line;
      }
      case hit: return contact("hit");
      case guard: return contact("guard");
      case parry: return contact("parry");
      case guard_break: return {{"event", "guard_break"}, {"unit", unit_}};
      case death: return {{"event", "death"}, {"unit", unit_}, {"killer", other_}};
      case respawn: return {{"event", "respawn"}, {"unit", unit_}};
      case overflow: {
        Json line{{"event", "overflow"}, {"pool", word_for<Pool>(e.subject)}, {"lost", e.amount}};
        if (e.unit != UnitId::none) line["unit"] = unit_;
        return line;
      }
      case start: return {{"event", "start"}};
      case wave: return {{"event", "wave"}, {"wave", e.amount}};
      case spawn:
        return with_other({{"event", "spawn"}, {"unit", unit_}, {"type", description_.unit_types.at(e.subject).id}},
                          "master");
      case vanish: return {{"event", "vanish"}, {"unit", replay::name_by_type(e, description_)}};
      case result: return {{"event", "result"}, {"winner", e.amount < 0 ? Json() : Json(e.amount)}};
      case refusal:
        return {{"event", "refusal"},
                {"unit", unit_},
                {"state", state_id(e.subject)},
                {"reason", word_for<Reason>(e.from)}};
      case release: return with_other({{"event", "release"}, {"unit", unit_}, {"skill", skill()}}, "target");
      case interrupt: return {{"event", "interrupt"}, {"unit", unit_}, {"skill", skill()}};
      case effect: return of_effect("effect", {{"stacks", e.amount}});
      case effect_end: return of_effect("effect_end", {{"cause", word_for<EffectEndReason>(e.from)}});
      case immune: return of_effect("immune");
      case damage: return of_effect("damage", {{"amount", e.amount}});
      case heal: return of_effect("heal", {{"amount", e.amount}});
      case absorb: return of_effect("absorb", {{"amount", e.amount}});
      case resource:
        return {{"event", "resource"},
                {"unit", unit_},
                {"resource", description_.resources.at(e.subject - 1)},
                {"amount", to_json(Decimal{e.amount})}};
      case level: return {{"event", "level"}, {"unit", unit_}, {"level", e.amount}};
      case launch: return of_projectile("launch", {{"heading", to_json(e.normal)}});
      case impact:
        return with_other(
            of_projectile("impact", {{"normal", to_json(e.normal)}, {"outcome", word_for<ImpactKind>(e.from)}}),
            "victim");
      case item:
        return {{"event", "item"},
                {"unit", unit_},
                {"act", word_for<ItemAction>(e.from)},
                {"item", description_.items.at(e.subject - 1).id},
                {"count", e.amount}};
      case assist: return {{"event", "assist"}, {"unit", unit_}, {"victim", other_}};
      case score: return {{"event", "score"}, {"team", e.from}, {"points", e.amount}};
      case round: return {{"event", "round"}, {"round", e.amount}};
      case round_end: return {{"event", "round_end"}, {"round", e.amount}};
      case team: return {{"event", "team"}, {"unit", unit_}, {"team", e.amount}};
      case loadout:
        return {{"event", "loadout"},
                {"unit", unit_},
                {"loadout", description_.loadouts.at(e.subject - 1).id},
                {"answer", word_for<LoadoutOutcome>(e.from)}};
      case zone:
        return {{"event", e.amount > 0 ? "enter" : "exit"},
                {"unit", unit_},
                {"zone", description_.zones.at(e.subject - 1)}};
      case division_by_zero:
        return {{"event", "division_by_zero"}, {"unit", unit_}, {"cell", description_.formulas.at(e.subject - 1)}};
      case part_break:
        return {
            {"event", "break"}, {"unit", other_}, {"part", description_.parts.at(e.subject - 1)}, {"attacker", unit_}};
      case attach: return of_attachment("attach");
      case detach: return of_attachment("detach", {{"cause", word_for<DetachReason>(e.from)}});
      case bounce: return {{"event", "bounce"}, {"unit", unit_}, {"off", word_for<Surface>(e.from)}};
      case fall: return {{"event", "fall"}, {"unit", unit_}, {"damage", e.amount}, {"attacker", other_}};
      case pause: return {{"event", "pause"}, {"ticks", e.amount}};
    }
    return {{"event", "unknown"}, {"kind", number(e.kind)}};
  }

  const Event& event_;
  const wire::Description& description_;
  Json unit_;
  Json other_;
};

Json to_json(const wire::Scoreboard& board, const wire::Description& description, const wire::Names& names) {
  Json figures = Json::array();
  for (const wire::UnitFigures& f : board.figures) {
    figures.push_back({{"name", name_of(f.unit, names)}});
    figures.back().update(figures_of(f));
  }
  Json result = standing_of(board, description);
  result["figures"] = std::move(figures);
  return result;
}

Json steps_of_rule(const sim::Explanation& explanation, const wire::Names& names) {
  sim::Working lines = explanation.working;
  for (std::size_t i = 0; i < explanation.recipients.size(); ++i) {
    if (const auto name = names.find(explanation.recipients[i]); name != names.end())
      lines[i] += ", for " + name->second;
  }
  return lines;
}

}  // namespace

Json name_of(UnitId unit, const wire::Names& names) {
  const auto found = names.find(unit);
  return found == names.end() ? Json() : Json(found->second);
}

const std::map<std::string_view, std::string_view>& event_keys() {
  static const std::map<std::string_view, std::string_view> keys{
      {"state", "unit from to"},
      {"cue", "unit name switch"},
      {"hit", "attacker victim damage crit state projectile id point normal hit_effect part"},
      {"guard", "attacker victim damage state projectile id point normal hit_effect part"},
      {"parry", "attacker victim state projectile id point normal hit_effect part"},
      {"guard_break", "unit"},
      {"death", "unit killer"},
      {"respawn", "unit"},
      {"start", ""},
      {"wave", "wave"},
      {"spawn", "unit type master"},
      {"vanish", "unit"},
      {"result", "winner"},
      {"refusal", "unit state reason"},
      {"release", "unit skill target"},
      {"interrupt", "unit skill"},
      {"effect", "unit effect source stacks"},
      {"effect_end", "unit effect source cause"},
      {"immune", "unit effect source"},
      {"damage", "unit effect source amount"},
      {"heal", "unit effect source amount"},
      {"absorb", "unit effect source amount"},
      {"resource", "unit resource amount"},
      {"level", "unit level"},
      {"launch", "unit projectile id point heading"},
      {"impact", "unit projectile id point normal outcome victim"},
      {"item", "unit act item count"},
      {"assist", "unit victim"},
      {"score", "team points"},
      {"round", "round"},
      {"round_end", "round"},
      {"team", "unit team"},
      {"loadout", "unit loadout answer"},
      {"enter", "unit zone"},
      {"exit", "unit zone"},
      {"division_by_zero", "unit cell"},
      {"break", "unit part attacker"},
      {"attach", "unit parent attachment"},
      {"detach", "unit parent attachment cause"},
      {"bounce", "unit off"},
      {"fall", "unit damage attacker"},
      {"pause", "ticks"},
      {"overflow", "pool lost unit"}};
  return keys;
}

std::vector<std::string_view> words_of(std::string_view key) {
  if (key == "pool") return {enum_names<Pool>.begin(), enum_names<Pool>.end()};
  if (key == "reason") return {enum_names<Reason>.begin(), enum_names<Reason>.end()};
  if (key == "cause") {
    std::vector<std::string_view> causes(enum_names<EffectEndReason>.begin(), enum_names<EffectEndReason>.end());
    std::ranges::copy_if(enum_names<DetachReason>, std::back_inserter(causes),
                         [](std::string_view name) { return !enum_named<EffectEndReason>(name); });
    return causes;
  }
  if (key == "off") return {enum_names<Surface>.begin(), enum_names<Surface>.end()};
  if (key == "outcome") return {enum_names<ImpactKind>.begin(), enum_names<ImpactKind>.end()};
  if (key == "act") return {enum_names<ItemAction>.begin(), enum_names<ItemAction>.end()};
  if (key == "answer") return {enum_names<LoadoutOutcome>.begin(), enum_names<LoadoutOutcome>.end()};
  if (key == "switch") return {"on", "off"};
  return {};
}

Json event_json(const Event& event, const wire::Description& description, const wire::Names& names) {
  Json line{{"tick", number(event.tick)}};
  line.update(EventKeys(event, description, names).all());
  return line;
}

std::vector<Json> explained_events(Tick tick, std::span<const Event> events,
                                   std::span<const sim::Explanation> explanations, const wire::Description& description,
                                   const wire::Names& names) {
  std::vector<Json> lines;
  auto next = explanations.begin();
  for (std::size_t place = 0; place <= events.size(); ++place) {
    Json line = place < events.size() ? event_json(events[place], description, names) : Json();
    for (; next != explanations.end() && next->event <= place; ++next) {
      if (next->rule.empty()) {
        if (!next->working.empty()) line["explain"] = next->working;
      } else {
        lines.push_back({{"tick", number(tick)},
                         {"event", "rule"},
                         {"rule", next->rule},
                         {"explain", steps_of_rule(*next, names)}});
      }
    }
    if (place < events.size()) lines.push_back(std::move(line));
  }
  return lines;
}

std::string event_line(const Event& event, const wire::Description& description, const wire::Names& names) {
  return to_line(event_json(event, description, names));
}

std::string end_line(const replay::Ending& ending, const wire::Description& description, const wire::Names& names) {
  const wire::Scoreboard& board = ending.scoreboard;
  std::map<std::uint32_t, Json> variables = variables_of(board, description, wire::VariableScope::unit);
  Json units = Json::array();
  for (const replay::FinalUnit& unit : ending.units) {
    units.push_back({{"name", name_of(unit.id, names)},
                     {"state", description.states.at(unit.state).id},
                     {"hp", unit.hp},
                     {"position", {to_json(unit.position[0]), to_json(unit.position[1]), to_json(unit.position[2])}},
                     {"yaw", to_json(unit.yaw)}});
    if (variables.contains(number(unit.id))) units.back()["variables"] = std::move(variables[number(unit.id)]);
  }
  Json line{
      {"tick", number(ending.tick)}, {"event", "end"}, {"hash", to_hex(ending.hash)}, {"units", std::move(units)}};
  if (board.phase != wire::Phase::no_mode) {
    line["result"] = to_json(board, description, names);
  } else if (const auto of_match = variables_of(board, description, wire::VariableScope::match); !of_match.empty()) {
    line["variables"] = of_match.begin()->second;
  }
  return to_line(line);
}

}  // namespace riposte::report
