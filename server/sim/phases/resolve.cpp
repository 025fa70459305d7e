#include <algorithm>

#include "sim/combat/contacts.hpp"
#include "sim/combat/hit_stop.hpp"
#include "sim/effects/effects.hpp"
#include "sim/items/inventory.hpp"

// Contacts apply together. All are judged before any unit dies or changes state, so no one gains from spawn order.

namespace riposte::sim {
namespace {

void for_each_unit_involved(const Turn& turn, void (*visit)(const Turn&, std::span<const Involvement>)) {
  const std::vector<Involvement>& involvements = turn.scratch.involvements;
  for (auto first = involvements.begin(); first != involvements.end();) {
    const auto last = std::ranges::upper_bound(first, involvements.end(), first->place, {}, &Involvement::place);
    visit(turn, {first, last});
    first = last;
  }
}

void apply_contacts(const Turn& turn) {
  std::vector<Contact>& contacts = turn.scratch.contacts;
  if (contacts.empty()) return;
  std::vector<Involvement>& involvements = turn.scratch.involvements;
  involvements.clear();
  for (std::uint32_t i = 0; i < contacts.size(); ++i) {
    judge(turn, contacts[i]);
    if (contacts[i].hitbox != nullptr) involvements.push_back({contacts[i].attacker, i});
    involvements.push_back({contacts[i].victim, i});
  }
  remember_touches(turn);
  std::ranges::sort(involvements);
  for_each_unit_involved(turn, wear_guard);
  for_each_unit_involved(turn, settle);
  bury(turn);
}

void kill_the_fallen(const Turn& turn) {
  if (!turn.arena.is_deadly()) return;
  for (Unit& unit : turn.world.units) {
    if (!unit.alive() || unit.position.y > turn.arena.kill_height) continue;
    unit.hp = 0;
    const Unit* killer = turn.world.find(unit.struck_by);
    die(turn, unit, killer == nullptr ? Source{} : source_of(*killer, turn.definitions), false);
  }
}

}  // namespace

void resolve(const Turn& turn) {
  apply_contacts(turn);
  if (turn.is_live) {
    age_statuses(turn);
    run_errands(turn);
    share_pickups(turn);
  }
  apply_effects(turn, true);
  kill_the_fallen(turn);
  bury(turn);
  start_hit_stops(turn);
}

}  // namespace riposte::sim
