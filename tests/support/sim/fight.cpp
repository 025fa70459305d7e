#include "support/sim/fight.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "core/ensure.hpp"
#include "core/text.hpp"
#include "lab/scenario/play.hpp"
#include "replay/format/views.hpp"
#include "replicate/view.hpp"
#include "report/event_lines.hpp"
#include "report/json.hpp"
#include "sim/state/keyframe.hpp"
#include "sim/state/world_hash.hpp"
#include "sim/step.hpp"

namespace riposte::test {
namespace {

double to_double(Decimal value) { return static_cast<double>(value.raw) / Decimal::scale; }

std::string to_json(const Fighter& f) {
  const std::string place =
      f.roams ? "" : fmt::format(R"(,"position":[{}],"yaw":{})", fmt::join(f.position, ","), f.yaw);
  return fmt::format(R"({{"name":"{}","unit":"{}","team":{}{}{}{}}})", f.name, f.unit, f.team, place,
                     f.more.empty() ? "" : ",", f.more);
}

Fight& add_input(Fight& fight, int tick, const std::string& unit, const std::string& act) {
  fight.inputs.push_back(fmt::format(R"({{"tick":{},"unit":"{}",{}}})", tick, unit, act));
  return fight;
}

void play_again_from_keyframes(const lab::Scenario& scenario, const std::vector<sim::World>& worlds,
                               const std::vector<Event>& events) {
  const sim::Definitions& definitions = scenario.content->definitions;
  std::vector<Event> again(events.begin(), std::ranges::upper_bound(events, Tick{}, {}, &Event::tick));
  for (std::size_t tick = 1; tick < worlds.size(); ++tick) {
    auto world = sim::restore(sim::save(worlds[tick - 1]), definitions);
    if (!world) throw std::runtime_error(world.error().message);
    const auto commands = scenario.commands.find(static_cast<Tick>(tick));
    sim::Stepper stepper;
    const auto happened =
        stepper.step(*world, definitions, commands == scenario.commands.end() ? sim::Commands{} : commands->second);
    again.insert(again.end(), happened.begin(), happened.end());
    if (sim::hash(*world) != sim::hash(worlds[tick])) {
      throw std::runtime_error(
          fmt::format("with rows reversed and the world restored, {} differs on tick {}",
                      sim::first_difference(*world, worlds[tick]).value_or(sim::Difference{}).field, tick));
    }
  }
  ensure(again == events, "with rows reversed and the world restored, the events are the same");
}

}  // namespace

Outcome::Outcome(lab::Scenario scenario, wire::Names names, std::vector<sim::World> worlds, std::vector<Event> events)
    : scenario_(std::move(scenario)),
      names_(std::move(names)),
      worlds_(std::move(worlds)),
      events_(std::move(events)) {}

template <class Describe>
Lines Outcome::lines(EventKind kind, Describe describe) const {
  Lines found;
  for (const Event& event : events_) {
    if (event.kind != kind) continue;
    if (const std::string text = describe(event); !text.empty())
      found.push_back(fmt::format("{} {}", number(event.tick), text));
  }
  return found;
}

Lines Outcome::states(const std::string& unit) const {
  return lines(EventKind::state, [&](const Event& e) {
    return names_.at(e.unit) == unit ? scenario_.content->description.states.at(e.subject).id : "";
  });
}

Lines Outcome::hits() const {
  return lines(EventKind::hit, [&](const Event& e) {
    return fmt::format("{}>{} {}{}", names_.at(e.unit), names_.at(e.other), e.amount, e.crit ? " crit" : "");
  });
}

Lines Outcome::victims() const {
  Lines found;
  for (const Event& event : events_) {
    if (event.kind == EventKind::hit) found.push_back(names_.at(event.other));
  }
  return found;
}

Lines Outcome::guards() const {
  return lines(EventKind::guard, [&](const Event& e) {
    return fmt::format("{}>{}{}", names_.at(e.unit), names_.at(e.other),
                       e.amount > 0 ? fmt::format(" {}", e.amount) : "");
  });
}

Lines Outcome::parries() const {
  return lines(EventKind::parry,
               [&](const Event& e) { return fmt::format("{}>{}", names_.at(e.unit), names_.at(e.other)); });
}

Lines Outcome::calls() const {
  Lines found;
  for (const Event& e : events_) {
    if (e.kind == EventKind::start) found.push_back(fmt::format("{} start", number(e.tick)));
    if (e.kind == EventKind::wave) found.push_back(fmt::format("{} wave {}", number(e.tick), e.amount));
    if (e.kind == EventKind::result)
      found.push_back(
          fmt::format("{} {}", number(e.tick), e.amount < 0 ? "draw" : fmt::format("team {} wins", e.amount)));
  }
  return found;
}

std::vector<int> Outcome::ticks_of(EventKind kind) const {
  std::vector<int> ticks;
  for (const Event& event : events_) {
    if (event.kind == kind) ticks.push_back(static_cast<int>(event.tick));
  }
  return ticks;
}

const Event& Outcome::first(EventKind kind) const {
  return events_.at(static_cast<std::size_t>(std::ranges::find(events_, kind, &Event::kind) - events_.begin()));
}

wire::VisibleWorld Outcome::seen(int tick) const {
  replay::ViewDecoder decoder;
  const Bytes encoded = replay::encode_view(replicate::view_of(world(tick), content().definitions));
  ensure(decoder.restart(replay::view_fields()) && decoder.take(Tick{}, encoded), "the view can be read");
  const wire::VisibleWorld& view = decoder.view();
  ensure(content().description.covers(view), "a client would take the view");
  return view;
}

wire::VisibleUnit Outcome::seen(const std::string& name, int tick) const {
  return *seen(tick).find(unit(name, tick).id);
}

wire::Own Outcome::own(const std::string& name, std::optional<int> tick) const {
  return replicate::own_view_of(unit(name, tick), world(tick), content().definitions);
}

Lines Outcome::log(const std::string& event, const std::string& keys) const {
  Lines found;
  for (const Event& each : events_) {
    ensure(content().description.covers(each), "a client would take the event");
    const auto line = report::Json::parse(report::event_line(each, content().description, names_));
    if (line["event"] != event) continue;
    Lines values;
    for (const std::string_view key : words(keys)) {
      const report::Json value = line.value(std::string(key), report::Json("-"));
      values.push_back(value.is_string() ? value.get<std::string>() : value.dump());
    }
    found.push_back(fmt::format("{}", fmt::join(values, " ")));
  }
  return found;
}

Lines Outcome::deaths() const {
  return lines(EventKind::death, [&](const Event& e) {
    return names_.at(e.unit) + (e.other == UnitId::none ? "" : " by " + names_.at(e.other));
  });
}

Lines Outcome::cues() const {
  return lines(EventKind::cue, [&](const Event& e) {
    return fmt::format("{} {}", names_.at(e.unit), scenario_.content->description.cues.at(e.subject));
  });
}

const sim::Unit& Outcome::unit(const std::string& name, std::optional<int> tick) const {
  const auto named = std::ranges::find(names_, name, &wire::Names::value_type::second);
  ensure(named != names_.end(), "the fight has such a unit");
  return *world(tick).find(named->first);
}

Point Outcome::position(const std::string& name, std::optional<int> tick) const {
  const Vec3& at = unit(name, tick).position;
  return {to_double(at.x.to_decimal()), to_double(at.y.to_decimal()), to_double(at.z.to_decimal())};
}

double Outcome::yaw(const std::string& name, std::optional<int> tick) const {
  return to_double(unit(name, tick).yaw.to_decimal());
}

Fight& Fight::press(int tick, const std::string& unit, const std::string& button) {
  return add_input(*this, tick, unit, fmt::format(R"("press":"{}")", button));
}
Fight& Fight::hold(int tick, const std::string& unit, const std::string& button) {
  return add_input(*this, tick, unit, fmt::format(R"("hold":"{}")", button));
}
Fight& Fight::release(int tick, const std::string& unit, const std::string& button) {
  return add_input(*this, tick, unit, fmt::format(R"("release":"{}")", button));
}
Fight& Fight::move(int tick, const std::string& unit, double x, double z) {
  return add_input(*this, tick, unit, fmt::format(R"("move":[{},{}])", x, z));
}

Fight& Fight::aim(int tick, const std::string& unit, double yaw, double pitch) {
  return add_input(*this, tick, unit, fmt::format(R"("aim":[{},{}])", yaw, pitch));
}

std::string Fight::json(int tick_rate) const {
  Lines units{to_json(a), to_json(b)};
  for (const Fighter& other : others) units.push_back(to_json(other));
  if (spawn_reversed) std::ranges::reverse(units);
  return fmt::format(R"({{"seed":{},"tick_rate":{},"ticks":{},"units":[{}],"inputs":[{}]{}{}}})", seed, tick_rate,
                     std::lround(seconds * tick_rate), fmt::join(units, ","), fmt::join(inputs, ","),
                     more.empty() ? "" : ",", more);
}

lab::Scenario Fight::scenario(int tick_rate) const {
  auto parsed = lab::parse_scenario(
      json(tick_rate), "fight",
      mesh.triangles.empty() ? tables.pack() : Tables(tables).set_level("test", mesh.bytes()).pack());
  if (!parsed) throw std::runtime_error(parsed.error().message);
  return *std::move(parsed);
}

Outcome Fight::play(int tick_rate) const {
  lab::Scenario script = scenario(tick_rate);
  std::vector<sim::World> worlds;
  std::vector<Event> events;
  wire::Names names;  // Of all who were ever there.
  const auto played = lab::play(script, {.on_tick = [&](const lab::Played& so_far, std::span<const Event> happened) {
                                  worlds.push_back(so_far.world);
                                  names.insert(so_far.names.begin(), so_far.names.end());
                                  events.insert(events.end(), happened.begin(), happened.end());
                                }});
  ensure(static_cast<bool>(played), "a fight with no recording cannot fail");

  Fight mirrored = *this;
  mirrored.tables = tables.reversed();
  std::ranges::reverse(mirrored.inputs);
  play_again_from_keyframes(mirrored.scenario(tick_rate), worlds, events);
  return {std::move(script), std::move(names), std::move(worlds), std::move(events)};
}

}  // namespace riposte::test
