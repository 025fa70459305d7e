#pragma once

#include <span>

#include "sim/state/tick_context.hpp"

namespace riposte::sim {

// One unit carries another: a grab, a paired move, a flag, a rider or a driver. The one that is carried is the child.

inline const AttachmentType& attachment_of(const TickContext& ctx, const Unit& child) {
  return ctx.definitions.attachments[child.attachment];
}

// ---- attachments.cpp

/// Fills `Scratch::carried` from the world, as a tick begins.
void list_attachments(const World& world, std::vector<Carried>& carried);

/// Null if that has ended, or the child has left the match.
Unit* child_in(const TickContext& ctx, const Carried& carried);

/// The first of the parent's children whose attachment passes `test(index)`, or null.
template <class Test>
Unit* find_child(const TickContext& ctx, UnitId parent, const Test& test) {
  for (const Carried& carried : std::ranges::equal_range(ctx.scratch.carried, parent, {}, &Carried::parent)) {
    if (Unit* child = test(carried.attachment) ? child_in(ctx, carried) : nullptr) return child;
  }
  return nullptr;
}

inline Unit* child_by_kind(const TickContext& ctx, UnitId parent, AttachmentKind kind) {
  return find_child(ctx, parent, [&](AttachmentIndex each) { return ctx.definitions.attachments[each].kind == kind; });
}

/// The parent's machine whose state has a socket for that attachment, the highest layer first; or null.
const Machine* machine_with_socket(const TickContext& ctx, const Unit& parent, AttachmentIndex attachment);

/// Frees a unit that is carried. It and its parent react in the next `update_attachments`.
void detach(const TickContext& ctx, Unit& child, DetachReason reason);

/// Ends the attachments that cannot go on, has both sides of each react, and then grants the claims that it can.
void update_attachments(const TickContext& ctx);

/// A unit and the one that it holds freeze together, so that their states stay in step.
void share_hit_stops(const TickContext& ctx);

// ---- claims.cpp

/// Whether `child`, as it is now, could take a transition into that attachment.
bool has_attached_row(const TickContext& ctx, const Carried& claim, const Unit& child);

/// Whether one of those transitions turns on what a hit can change, and so is to be judged after that.
bool has_conditional_attached_row(const TickContext& ctx, const Carried& claim, const Unit& child);

/// Grants `Scratch::attach_claims` as far as they can all hold, and empties that.
void grant_attach_claims(const TickContext& ctx);

// ---- riders.cpp

/// The unit that it rides or drives, and so on to the last; or else itself.
const Unit& vehicle_of(const TickContext& ctx, const Unit& unit);

/// Whether one rides the other, or both ride a third. Such units do not hit each other.
inline bool ride_together(const TickContext& ctx, UnitId attacker, const Unit& victim) {
  const Unit* unit = ctx.scratch.carried.empty() ? nullptr : ctx.world.find(attacker);
  return unit != nullptr && &vehicle_of(ctx, *unit) == &vehicle_of(ctx, victim);
}

/// What a mount does while it is driven is its driver's doing.
inline Source credited_to_driver(const TickContext& ctx, Source source) {
  if (const Unit* driver =
          ctx.scratch.carried.empty() ? nullptr : child_by_kind(ctx, source.unit, AttachmentKind::drive)) {
    source.unit = driver->id;
    source.team = driver->team;
  }
  return source;
}

/// Each unit that is driven takes its driver's input.
void pass_on_inputs(const TickContext& ctx);

/// Moves each child to its socket, as far as walls allow. Parents are placed before their children.
void place_children(const TickContext& ctx);

/// Each child whose parent has just blinked goes with it.
void follow_blinks(const TickContext& ctx);

}  // namespace riposte::sim
