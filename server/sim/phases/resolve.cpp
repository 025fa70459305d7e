#include <algorithm>
#include <numeric>

#include "sim/attachments/attachments.hpp"
#include "sim/combat/contacts.hpp"
#include "sim/combat/fall_credit.hpp"
#include "sim/combat/hit_stop.hpp"
#include "sim/effects/effects.hpp"
#include "sim/formulas/conditions.hpp"
#include "sim/items/inventory.hpp"
#include "sim/items/pickups.hpp"
#include "sim/phases/phases.hpp"

// Contacts apply together. All are judged before any unit dies or changes state, so no one gains from spawn order.

namespace riposte::sim {
namespace {

void for_each_unit_involved(const TickContext& ctx, void (*visit)(const TickContext&, std::span<const ContactRef>)) {
  const std::vector<ContactRef>& contact_refs = ctx.scratch.contact_refs;
  for (auto first = contact_refs.begin(); first != contact_refs.end();) {
    const auto last = std::ranges::upper_bound(first, contact_refs.end(), first->place, {}, &ContactRef::place);
    visit(ctx, {first, last});
    first = last;
  }
}

/// By unit, and then by contact. Where they outnumber the units, counting is far quicker than comparing.
void sort_contact_refs(const TickContext& ctx) {
  Scratch& scratch = ctx.scratch;
  scratch.contact_refs = scratch.unsorted_refs;
  if (scratch.contact_refs.size() < ctx.world.units.size()) return void(std::ranges::sort(scratch.contact_refs));
  std::vector<std::uint32_t>& starts = scratch.contact_counts;
  starts.assign(ctx.world.units.size() + 1, 0);
  for (const ContactRef& contact_ref : scratch.unsorted_refs) ++starts[contact_ref.place + 1];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  for (const ContactRef& contact_ref : scratch.unsorted_refs)
    scratch.contact_refs[starts[contact_ref.place]++] = contact_ref;
}

void apply_contacts(const TickContext& ctx) {
  std::vector<Contact>& contacts = ctx.scratch.contacts;
  if (ctx.is_predicted()) {
    const UnitId own = ctx.scratch.predicted_for;
    std::erase_if(contacts,
                  [&](const Contact& c) { return c.source().unit != own && ctx.world.units[c.victim].id != own; });
  }
  if (contacts.empty()) return;
  ctx.scratch.varied_properties.clear();
  if (std::vector<Event>& events = ctx.scratch.events; events.capacity() < events.size() + contacts.size())
    events.reserve(2 * (events.size() + contacts.size()));
  reveal_changes(ctx);
  ctx.scratch.unsorted_refs.clear();
  for (std::uint32_t i = 0; i < contacts.size(); ++i) {
    decide_hit_result(ctx, contacts[i]);
    if (contacts[i].attack->is_blade()) ctx.scratch.unsorted_refs.push_back({contacts[i].attack->attacker, i});
    ctx.scratch.unsorted_refs.push_back({contacts[i].victim, i});
  }
  sort_contact_refs(ctx);
  for_each_unit_involved(ctx, wear_guard);
  if (ctx.definitions.has_large_bodies) for_each_unit_involved(ctx, wear_parts);
  for_each_unit_involved(ctx, apply_reactions);
  process_deaths(ctx);
}

void kill_the_fallen(const TickContext& ctx) {
  if (!ctx.arena.is_deadly() || ctx.is_predicted()) return;
  for (Unit& unit : ctx.world.units) {
    if (!unit.alive() || unit.position.y > ctx.arena.kill_height) continue;
    unit.hp = 0;
    const Source killer = killer_of_fallen(ctx, unit);
    die(ctx, unit, killer, hit_by(killer), false);
  }
}

}  // namespace

void resolve(const TickContext& ctx) {
  apply_contacts(ctx);
  if (!ctx.scratch.landings.empty()) resolve_landings(ctx);
  if (ctx.is_live) {
    age_statuses(ctx);
    run_item_actions(ctx);
    share_pickups(ctx);
  }
  apply_effects(ctx, true);
  kill_the_fallen(ctx);
  process_deaths(ctx);
  share_hit_stops(ctx);
  start_hit_stops(ctx);
}

}  // namespace riposte::sim
