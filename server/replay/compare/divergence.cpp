#include "replay/compare/divergence.hpp"

#include <set>

namespace riposte::replay {
namespace {

/// How long after an event its like still counts as the same one, come late.
constexpr int partner_seconds = 2;

/// Between the same units, and of the same sort.
bool are_akin(const Event& a, const Event& b) {
  return (a.kind == b.kind || (is_contact(a.kind) && is_contact(b.kind))) && a.unit == b.unit && a.other == b.other &&
         a.layer == b.layer;
}

bool are_alike(const Event& a, const Event& b) {
  return are_akin(a, b) && a.subject == b.subject && a.projectile == b.projectile;
}

wire::Names merged(wire::Names first, const wire::Names& second) {
  first.insert(second.begin(), second.end());
  return first;
}

/// Calls `visit` on each record of either list that the other does not have just so.
template <class Record, class Visit>
void for_each_differing(const std::vector<Record>& first, const std::vector<Record>& second, Visit visit) {
  for (const Record& record : first) {
    const Record* other = wire::find_in(second, record.id);
    if (other == nullptr || *other != record) visit(record);
  }
  for (const Record& record : second) {
    if (wire::find_in(first, record.id) == nullptr) visit(record);
  }
}

/// Less the variables and timers that the other pack lacks. Adding one is no difference until it makes one.
wire::VisibleWorld shared_part_of(wire::VisibleWorld world, const IdRemap& to_other) {
  const auto is_unshared = [&](const auto& held) { return to_other.variables(held.variable) == IdMap::missing; };
  for (wire::VisibleUnit& unit : world.units) std::erase_if(unit.variables, is_unshared);
  std::erase_if(world.scoreboard.variables, is_unshared);
  std::erase_if(world.scoreboard.timers,
                [&](const wire::VisibleTimer& each) { return to_other.timers(each.timer) == IdMap::missing; });
  return world;
}

}  // namespace

std::optional<Tick> Divergence::first_tick() const {
  std::set<Tick> ticks;
  if (event) ticks.insert(event->tick);
  if (view) ticks.insert(view->was.tick);
  if (field) ticks.insert(field->tick);
  if (variable) ticks.insert(variable->tick);
  return ticks.empty() ? std::nullopt : std::optional(*ticks.begin());
}

Comparer::Comparer(const wire::Description& was, const wire::Description& now, int tick_rate)
    : id_remap_(was, now),
      back_(now, was),
      partner_ticks_(partner_seconds * tick_rate),
      divergence_{std::make_shared<const wire::Description>(was), std::make_shared<const wire::Description>(now)} {}

void Comparer::add_events(Tick tick, std::span<const Event> was, std::span<const Event> now,
                          const wire::Names& was_names, const wire::Names& now_names) {
  if (divergence_.event) {
    if (tick - divergence_.event->tick <= partner_ticks_) find_partner(*divergence_.event, was, now);
    return;
  }
  while (!was.empty() && !now.empty() && id_remap_(was.front()) == now.front()) {
    was = was.subspan(1);
    now = now.subspan(1);
  }
  if (was.empty() && now.empty()) return;

  EventDivergence found{.tick = tick, .names = merged(now_names, was_names)};
  const bool is_new = !now.empty() && std::ranges::none_of(was, [&](const Event& old) {
    return are_alike(id_remap_(old), now.front());
  });
  const bool is_gone = !was.empty() && std::ranges::none_of(now, [&](const Event& fresh) {
    return are_alike(id_remap_(was.front()), fresh);
  });
  const bool is_pair =
      !was.empty() && !now.empty() && is_new == is_gone && (!is_new || are_akin(was.front(), now.front()));
  if (is_pair || is_new) found.now = now.front();
  if (is_pair || !is_new) found.was = was.front();
  divergence_.event = std::move(found);
}

void Comparer::find_partner(EventDivergence& lone, std::span<const Event> was, std::span<const Event> now) const {
  for (const Event& old : was) {
    if (!lone.was && lone.now && are_alike(id_remap_(old), *lone.now)) lone.was = old;
  }
  for (const Event& fresh : now) {
    if (!lone.now && lone.was && are_alike(id_remap_(*lone.was), fresh)) lone.now = fresh;
  }
}

void Comparer::add_views(const wire::VisibleWorld& whole_was, const wire::VisibleWorld& whole_now,
                         const wire::Names& was_names, const wire::Names& now_names) {
  if (divergence_.view) return;
  const wire::VisibleWorld was = shared_part_of(whole_was, id_remap_);
  const wire::VisibleWorld now = shared_part_of(whole_now, back_);
  const wire::VisibleWorld translated = id_remap_(was);
  if (translated == now) return;
  std::set<UnitId> units;
  for_each_differing(translated.units, now.units, [&](const wire::VisibleUnit& unit) { units.insert(unit.id); });
  for_each_differing(translated.things, now.things,
                     [&](const wire::VisibleThing& thing) { units.insert(thing.owner); });
  divergence_.view = {was, now, merged(now_names, was_names), {units.begin(), units.end()}};
}

void Comparer::add_endings(Tick tick, const wire::Scoreboard& was, const wire::Scoreboard& now,
                           const wire::Names& names) {
  if (divergence_.first_tick()) return;
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::int64_t> recorded;
  for (const wire::BoardVariable& held : was.variables)
    recorded[{id_remap_.variables(held.variable), held.owner}] = held.value;
  for (const wire::BoardVariable& held : now.variables) {
    const auto old = recorded.find({held.variable, held.owner});
    if (old == recorded.end() || old->second == held.value) continue;
    const wire::Variable& variable = divergence_.now_ids->variables.at(held.variable - 1);
    const bool is_named = variable.scope == wire::VariableScope::unit && names.contains(UnitId{held.owner});
    divergence_.variable = {tick,
                            variable,
                            is_named ? names.at(UnitId{held.owner}) : std::to_string(held.owner),
                            {old->second},
                            {held.value}};
    return;
  }
}

}  // namespace riposte::replay
