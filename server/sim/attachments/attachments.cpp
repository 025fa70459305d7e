#include "sim/attachments/attachments.hpp"

#include "sim/combat/contacts.hpp"
#include "sim/combat/fall_credit.hpp"
#include "sim/combat/hit_stop.hpp"
#include "sim/fsm/controls.hpp"

namespace riposte::sim {
namespace {

std::optional<DetachReason> end_of(const TickContext& ctx, const Unit& child) {
  const Unit* parent = ctx.world.find(child.parent);
  if (parent == nullptr) return DetachReason::gone;
  if (!parent->alive() || !child.alive()) return DetachReason::died;
  if (machine_with_socket(ctx, *parent, child.attachment) == nullptr) return DetachReason::lapsed;
  return ctx.scratch_of(child).is_torn_off ? std::optional(DetachReason::blocked) : std::nullopt;
}

/// The unit that holds it, and so on to the last; or else itself.
const Unit& top_holder_of(const TickContext& ctx, const Unit& unit) {
  const Unit* top = &unit;
  for (int depth = 0; depth < max_attachment_depth && attachment_of(ctx, *top).kind == AttachmentKind::hold; ++depth) {
    if (const Unit* parent = ctx.world.find(top->parent)) top = parent;
  }
  return *top;
}

void report_end(const TickContext& ctx, Carried carried, DetachReason reason) {
  carried.end = reason;
  ctx.scratch.detached.push_back(carried);
  ctx.emit({.kind = EventKind::detach,
            .unit = carried.parent,
            .other = carried.child,
            .subject = number(carried.attachment),
            .from = number(reason)});
}

void react_to_end(const TickContext& ctx, const Carried& ended) {
  const auto reacts = [&](Unit& unit, TriggerKind kind, UnitId other) {
    ctx.scratch.provocation = {other};
    // The base layer of a unit that was knocked off has reacted to the hit.
    const bool has_reacted = kind == TriggerKind::detached && ended.end == DetachReason::hit;
    for (Machine& machine : machines_of(unit)) {
      if (machine.layer > 0 || !has_reacted)
        react(ctx, unit, machine, {kind, static_cast<std::uint16_t>(number(ended.attachment))});
    }
  };
  if (Unit* child = ctx.living(ended.child)) reacts(*child, TriggerKind::detached, ended.parent);
  Unit* parent = ctx.world.find(ended.parent);
  if (parent == nullptr) return;
  if (ctx.definitions.attachments[ended.attachment].kind == AttachmentKind::drive)
    take_input(ctx, *parent, {.aim_yaw = parent->yaw});
  if (parent->alive() && ended.end > DetachReason::thrown) reacts(*parent, TriggerKind::lost, ended.child);
}

}  // namespace

void list_attachments(const World& world, std::vector<Carried>& carried) {
  for (const Unit& unit : world.units) {
    if (unit.parent != UnitId::none) carried.push_back({unit.parent, unit.attachment, unit.id});
  }
  std::ranges::sort(carried);
}

Unit* child_in(const TickContext& ctx, const Carried& carried) {
  Unit* child = ctx.world.find(carried.child);
  return child != nullptr && child->parent == carried.parent ? child : nullptr;
}

const Machine* machine_with_socket(const TickContext& ctx, const Unit& parent, AttachmentIndex attachment) {
  const Machine* found = nullptr;
  for (const Machine& machine : machines_of(parent)) {
    if (ctx.state_of(machine).socket_for(attachment) != nullptr) found = &machine;
  }
  return found;
}

void detach(const TickContext& ctx, Unit& child, DetachReason reason) {
  if (child.parent == UnitId::none) return;
  const Carried carried{child.parent, child.attachment, child.id};
  if (const Unit* parent = ctx.world.find(child.parent); parent != nullptr && parent->team != child.team)
    credit_throw(ctx, child, source_of(*parent, ctx.definitions));
  child.parent = UnitId::none;
  child.attachment = AttachmentIndex::none;
  child.align_left = 0;
  child.airborne = child.velocity_y > zero ||
                   child.position.y > ctx.collision.ground_under(child.position, ctx.body_of(child)) + contact_slack;
  ctx.scratch_of(child).is_torn_off = false;
  std::erase(ctx.scratch.carried, carried);
  report_end(ctx, carried, reason);
}

void update_attachments(const TickContext& ctx) {
  std::vector<Carried>& all = ctx.scratch.carried;
  for (std::size_t place = 0; place < all.size();) {
    Unit* child = child_in(ctx, all[place]);
    if (child == nullptr) {
      report_end(ctx, all[place], DetachReason::gone);
      all.erase(all.begin() + static_cast<std::ptrdiff_t>(place));
    } else if (const std::optional<DetachReason> reason = end_of(ctx, *child)) {
      detach(ctx, *child, *reason);
    } else {
      ++place;
    }
  }
  for (const Carried& ended : ctx.scratch.detached) react_to_end(ctx, ended);
  ctx.scratch.detached.clear();
  if (!ctx.scratch.attach_claims.empty()) grant_attach_claims(ctx);
}

/// Each goes up to the unit that holds them all, and from there down to each again.
void share_hit_stops(const TickContext& ctx) {
  for (const bool goes_up : {true, false}) {
    for (const Carried& carried : ctx.scratch.carried) {
      const Unit* child = child_in(ctx, carried);
      if (child == nullptr) continue;
      const Unit& holder = top_holder_of(ctx, *child);
      if (&holder != child)
        earn_hit_stop(ctx, goes_up ? holder : *child, ctx.scratch_of(goes_up ? *child : holder).stop);
    }
  }
}

}  // namespace riposte::sim
