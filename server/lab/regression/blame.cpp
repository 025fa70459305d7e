#include "lab/regression/blame.hpp"

#include "pack/diff/usage.hpp"
#include "replay/playback/what_if_player.hpp"
#include "sim/state/derived_stats.hpp"

namespace riposte::lab {
namespace {

using pack::Subjects;
using report::Json;

/// Units that are followed. A change that shows in more at once shows in these too.
constexpr std::size_t most_involved = 16;

/// When each thing of a pack was last in use by the units that are followed.
class UseHistory {
 public:
  explicit UseHistory(const sim::Definitions& definitions) : definitions_(definitions) {}

  void add(const sim::World& world, const std::set<UnitId>& followed) {
    now_ = world.tick;
    use("arenas", definitions_.arenas[world.arena].id);
    use("modes", definitions_.modes[world.mode].id);
    for (const UnitId id : followed) {
      if (const sim::Unit* unit = world.find(id)) add(*unit);
    }
    for (const sim::Projectile& projectile : world.projectiles) {
      if (!followed.contains(projectile.source.unit)) continue;
      use("projectiles", definitions_.projectiles[projectile.type].id);
      use("skills", definitions_.skills[projectile.source.skill].id);
    }
  }

  /// `event` has this pack's indices, or `IdMap::missing`. `unit` is its own, if that is still there.
  void add(const Event& event, const sim::Unit* unit) {
    using enum EventKind;
    use("projectiles", definitions_.projectiles, event.projectile);
    const bool has_state =
        event.kind == state || event.kind == refusal || (is_contact(event.kind) && event.projectile == 0);
    if (has_state && event.subject < definitions_.states.size()) {
      const sim::State& entered = definitions_.states.at(event.subject);
      use(entered);
      if (const sim::SlottedSkill* slotted = unit == nullptr ? nullptr : sim::skill_in(*unit, entered.slot))
        use("skills", definitions_.skills[slotted->skill].id);
    }
    if (event.kind == release || event.kind == interrupt) use("skills", definitions_.skills, event.subject);
    if (event.kind == item) use("items", definitions_.items, event.subject);
    if (event.kind == spawn) use("units", definitions_.unit_types, event.subject);
    if (replay::is_of_effect(event.kind)) use("effects", definitions_.effects, event.subject);
  }

  Subjects since(std::int64_t tick) const {
    Subjects subjects;
    for (const auto& entry : last_used_) {
      if (entry.second - Tick{} >= tick) subjects.insert(entry.first);
    }
    return subjects;
  }

 private:
  void add(const sim::Unit& unit) {
    use("units", definitions_.unit_types[unit.type].id);
    use("ai", definitions_.ais[unit.ai.profile].id);
    for (const sim::Machine& machine : sim::machines_of(unit)) {
      use(definitions_.states[machine.state]);
      use("skills", definitions_.skills[machine.use.skill].id);
    }
    for (const sim::Status& status : unit.statuses) {
      use("effects", definitions_.effects[status.effect].id);
      use("skills", definitions_.skills[status.source.skill].id);
    }
    for (const sim::ItemStack& stack : unit.inventory) use("items", definitions_.items[stack.item].id);
  }

  void use(const sim::State& state) {
    use("states", state.moveset + '/' + state.id);
    use("movesets", state.moveset);
  }
  template <class Defined>
  void use(const char* table, const std::vector<Defined>& list, std::uint32_t place) {
    if (place < list.size()) use(table, list[place].id);
  }
  void use(const char* table, const std::string& id) {
    if (!id.empty()) last_used_[{table, id}] = now_;
  }

  const sim::Definitions& definitions_;
  Tick now_{};
  std::map<pack::Subject, Tick> last_used_;
};

/// The units of the difference on `tick`.
std::set<UnitId> involved_in(const replay::Divergence& divergence, Tick tick) {
  std::set<UnitId> units;
  if (divergence.event && divergence.event->tick == tick) {
    for (const std::optional<Event>& event : {divergence.event->was, divergence.event->now})
      units.insert({event.value_or(Event{}).unit, event.value_or(Event{}).other});
  }
  if (divergence.view && divergence.view->was.tick == tick)
    units.insert(divergence.view->units.begin(),
                 divergence.view->units.begin() +
                     static_cast<std::ptrdiff_t>(std::min(most_involved, divergence.view->units.size())));
  units.erase(UnitId::none);
  return units;
}

/// Whoever dealt with one of them in the second before is involved too, as by a blow whose push shows only later.
void add_partners(const std::filesystem::path& recording, Tick tick, int tick_rate, std::set<UnitId>& units) {
  auto reader = replay::Reader::open(recording);
  if (!reader) return;
  const Tick from = static_cast<Tick>(std::max<std::int64_t>(0, tick - Tick{} - tick_rate));
  const std::set<UnitId> first = units;
  reader->seek(from);
  for (const replay::TickRecord* record = reader->next(); record != nullptr && record->tick <= tick;
       record = reader->next()) {
    for (const Event& event : record->events) {
      if (record->tick >= from && units.size() < 2 * most_involved &&
          (first.contains(event.unit) || first.contains(event.other)))
        units.insert({event.unit, event.other});
    }
  }
  units.erase(UnitId::none);
}

/// What the `followed` have used up to `tick`, and with that, every unit that is in the match by then.
std::pair<UseHistory, UseHistory> follow(const std::filesystem::path& recording, Tick tick,
                                         const std::set<UnitId>& followed, const replay::Content& own,
                                         const replay::Content& other) {
  std::pair usages{UseHistory(other.definitions), UseHistory(other.definitions)};
  auto reader = replay::Reader::open(recording);
  auto what_if = reader ? replay::WhatIfPlayer::open(reader->header(), own, other) : reader.error();
  if (!what_if) return usages;
  const replay::IdRemap id_remap(reader->header().description, other.description);
  const sim::World& world = what_if->world();
  for (const replay::TickRecord* record = reader->next();
       record != nullptr && record->tick <= tick && what_if->play(*reader, *record); record = reader->next()) {
    usages.first.add(world, followed);
    std::vector<Event> events(what_if->events().begin(), what_if->events().end());
    std::ranges::transform(record->events, std::back_inserter(events),
                           [&](const Event& event) { return id_remap(event); });
    for (const Event& event : events) {
      if (followed.contains(event.unit) || followed.contains(event.other))
        usages.first.add(event, world.find(event.unit));
    }
  }
  std::set<UnitId> all;
  for (const sim::Unit& unit : world.units) all.insert(unit.id);
  usages.second.add(world, all);
  return usages;
}

}  // namespace

Json change_json(const pack::Change& change) {
  const char* whole = change.after == nullptr ? "removed" : "added";
  return {{"change", change.column.empty() ? whole : "changed"},
          {"cell", change.cell()},
          {"table", change.table},
          {"row", change.row},
          {"column", report::text_or_null(std::string(change.column))},
          {"was", report::text_or_null(change.was)},
          {"now", report::text_or_null(change.now)},
          {"text", pack::describe(change)}};
}

Json blame(const std::filesystem::path& recording, const replay::Divergence& divergence, const replay::Content& own,
           const replay::Content& other, const std::vector<pack::Change>& changes) {
  const int tick_rate = other.definitions.tick_rate;
  // An event may differ as the outcome of what was visible long before, or for a cause of its own.
  std::set<Tick> ticks{divergence.first_tick().value_or(Tick{})};
  if (divergence.event) ticks.insert(divergence.event->tick);
  Subjects lately;
  Subjects ever;
  Subjects of_all;
  for (const Tick tick : ticks) {
    std::set<UnitId> followed = involved_in(divergence, tick);
    add_partners(recording, tick, tick_rate, followed);
    const std::pair<UseHistory, UseHistory> usages = follow(recording, tick, followed, own, other);
    lately.merge(usages.first.since(tick - Tick{} - tick_rate));
    ever.merge(usages.first.since(0));
    of_all.merge(usages.second.since(0));
  }

  // A message names only the first few, and a pack that has grown has many new rows that change nothing.
  std::vector<const pack::Change*> ranked;
  std::ranges::transform(changes, std::back_inserter(ranked), [](const pack::Change& change) { return &change; });
  std::ranges::stable_partition(ranked, [](const pack::Change* change) { return !change->column.empty(); });

  Json suspects = Json::array();
  std::set<const pack::Change*> listed;
  const auto list = [&](Subjects subjects, pack::Reach reach, const char* use) {
    subjects = pack::reached_from(std::move(subjects), own.pack, other.pack, reach);
    for (const pack::Change* change : ranked) {
      if (!pack::bears_on(*change, subjects) || !listed.insert(change).second) continue;
      suspects.push_back(change_json(*change));
      suspects.back()["use"] = use;
    }
  };
  list(lately, pack::Reach::in_use, "then");
  list(ever, pack::Reach::in_use, "earlier");
  if (suspects.empty()) list(ever, pack::Reach::possible, "possible");
  if (suspects.empty()) list(of_all, pack::Reach::possible, "possible");
  return suspects;
}

}  // namespace riposte::lab
