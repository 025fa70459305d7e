#include "sim/combat/contacts.hpp"
#include "sim/effects/effects.hpp"
#include "sim/formulas/conditions.hpp"

namespace riposte::sim {
namespace {

/// A part that blocks takes the force of the blow, though its unit takes less.
std::int64_t wear_of(const Contact& contact) {
  if (contact.defence == Defence::parried) return 0;
  return std::min(contact.part->blocks ? contact.force : contact.damage, most_points);
}

void break_part(const TickContext& ctx, const Unit& unit, const Contact& contact) {
  const Source& source = contact.source();
  const std::uint32_t part = number(contact.part->part);
  const Hit hit = hit_of(contact, wear_of(contact));
  ctx.emit({.kind = EventKind::part_break, .unit = source.unit, .other = unit.id, .subject = part});
  const Unit* credited = ctx.world.find_credited(source.unit);
  ctx.note({Occasion::break_, part, credited != nullptr ? credited->id : source.unit, source.team, unit.id, hit});
  post(ctx, {.target = unit.id,
             .effect = contact.part->applies,
             .source = source,
             .origin = contact.attack->origin,
             .aim = {.direction = contact.attack->thrust},
             .hit = hit});
}

/// The hardest of the contacts that touch it is the one that breaks it.
void wear_part(const TickContext& ctx, Unit& unit, const Part& part, std::span<const ContactRef> contact_refs) {
  const auto rank = [&](const Contact& each) {
    return std::pair{wear_of(each), ctx.world.tie_break(each.source().unit)};
  };
  const std::int32_t left = hp_of(unit, part);
  const Contact* hardest = nullptr;
  std::int64_t total = 0;
  for (const ContactRef& contact_ref : contact_refs) {
    const Contact& contact = ctx.scratch.contacts[contact_ref.contact];
    if (contact.victim != contact_ref.place || contact.part != &part) continue;
    total += wear_of(contact);
    if (hardest == nullptr || rank(contact) > rank(*hardest)) hardest = &contact;
  }
  if (total == 0 || left == 0) return;
  before_change(ctx, unit);
  auto damage = std::ranges::lower_bound(unit.part_damage, part.part, {}, &PartDamage::part);
  if (damage == unit.part_damage.end() || damage->part != part.part)
    damage = unit.part_damage.insert(damage, {part.part});
  damage->points += static_cast<std::int32_t>(std::min<std::int64_t>(total, left));
  if (total >= left) break_part(ctx, unit, *hardest);
}

}  // namespace

void wear_parts(const TickContext& ctx, std::span<const ContactRef> contact_refs) {
  Unit& unit = ctx.world.units[contact_refs.front().place];
  for (const Part& part : ctx.type_of(unit).parts) {
    if (part.hp > 0) wear_part(ctx, unit, part, contact_refs);
  }
}

}  // namespace riposte::sim
