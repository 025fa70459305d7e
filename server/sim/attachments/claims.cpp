#include "sim/attachments/attachments.hpp"
#include "sim/combat/contacts.hpp"
#include "sim/combat/fall_credit.hpp"
#include "sim/fsm/machine.hpp"

namespace riposte::sim {
namespace {

Trigger trigger_for(TriggerKind kind, const Carried& claim) {
  return {kind, static_cast<std::uint16_t>(number(claim.attachment))};
}

bool is_hold(const TickContext& ctx, const Carried& claim) {
  return ctx.definitions.attachments[claim.attachment].kind == AttachmentKind::hold;
}

/// Whether the child has a row to take, and the parent has the socket once it has taken any of its own.
bool have_states_for(const TickContext& ctx, const Carried& claim, const Unit& parent, const Unit& child) {
  const bool has_row = has_attached_row(ctx, claim, child);
  bool has_socket = false;
  ctx.scratch.provocation = {child.id};
  for (const Machine& machine : machines_of(parent)) {
    const Transition* row = find_reaction(ctx, parent, machine, trigger_for(TriggerKind::carrying, claim));
    const StateIndex state = row != nullptr ? row->target.value_or(machine.state) : machine.state;
    has_socket |= ctx.definitions.states[state].socket_for(claim.attachment) != nullptr;
  }
  return has_row && has_socket;
}

/// It may not carry one that carries it, nor be too far down a chain.
bool can_carry(const TickContext& ctx, const Unit& parent, const Unit& child) {
  const Unit* above = &parent;
  for (int depth = 0; depth < max_attachment_depth && above != nullptr && above != &child; ++depth)
    above = ctx.world.find(above->parent);
  return above == nullptr;
}

bool has_enemy_rider(const TickContext& ctx, const Unit& parent, const Unit& child) {
  return std::ranges::any_of(std::ranges::equal_range(ctx.scratch.carried, parent.id, {}, &Carried::parent),
                             [&](const Carried& other) {
                               const Unit* rider = is_hold(ctx, other) ? nullptr : child_in(ctx, other);
                               return rider != nullptr && rider->team != child.team;
                             });
}

bool is_possible(const TickContext& ctx, const Carried& claim) {
  const Unit* parent = ctx.living(claim.parent);
  const Unit* child = ctx.living(claim.child);
  if (parent == nullptr || child == nullptr || child->parent != UnitId::none || !can_carry(ctx, *parent, *child) ||
      find_child(ctx, parent->id, [&](AttachmentIndex each) { return each == claim.attachment; }) != nullptr)
    return false;
  const bool is_held = parent->parent != UnitId::none && attachment_of(ctx, *parent).kind == AttachmentKind::hold;
  const bool is_barred = is_hold(ctx, claim) ? is_held || child->is_immovable() : has_enemy_rider(ctx, *parent, *child);
  return !is_barred && have_states_for(ctx, claim, *parent, *child);
}

void attach(const TickContext& ctx, const Carried& claim) {
  Unit& parent = *ctx.world.find(claim.parent);
  Unit& child = *ctx.world.find(claim.child);
  ctx.emit({.kind = EventKind::attach, .unit = parent.id, .other = child.id, .subject = number(claim.attachment)});
  // The rows are those that were judged, but are taken once it holds, so that what they begin can aim at the child.
  using Rows = std::array<const Transition*, max_layers>;
  const auto rows_of = [&](const Unit& unit, TriggerKind kind, UnitId other) {
    Rows rows{};
    ctx.scratch.provocation = {other};
    for (const Machine& machine : machines_of(unit))
      rows.at(machine.layer) = find_reaction(ctx, unit, machine, trigger_for(kind, claim));
    return rows;
  };
  const auto take = [&](Unit& unit, const Rows& rows) {
    for (Machine& machine : machines_of(unit)) {
      if (const Transition* row = rows.at(machine.layer))
        enter(ctx, unit, machine, row->target.value_or(machine.state));
    }
  };
  const Rows child_rows = rows_of(child, TriggerKind::attached, parent.id);
  const Rows parent_rows = rows_of(parent, TriggerKind::carrying, child.id);
  child.parent = parent.id;
  child.attachment = claim.attachment;
  child.align_left = attachment_of(ctx, child).align;

  std::vector<Carried>& all = ctx.scratch.carried;
  all.insert(std::ranges::lower_bound(all, claim), claim);
  take(child, child_rows);
  take(parent, parent_rows);
  child.airborne = child.mantles = false;
  child.velocity_y = child.rebound = zero;
  child.rebounds = 0;

  if (is_hold(ctx, claim)) {
    child.freeze = parent.freeze;
    child.ease_left = parent.ease_left;
    child.ease_length = parent.ease_length;
    credit_throw(ctx, child, source_of(parent, ctx.definitions));
  } else if (ctx.is_prop(parent) && parent.team != child.team) {
    if (parent.own_team == 0) parent.own_team = parent.team + 1;
    parent.team = child.team;
    ctx.emit({.kind = EventKind::team, .unit = parent.id, .amount = parent.team});
  }
}

}  // namespace

bool has_attached_row(const TickContext& ctx, const Carried& claim, const Unit& child) {
  const Provocation before = std::exchange(ctx.scratch.provocation, {claim.parent});
  bool has_row = false;
  for (const Machine& machine : machines_of(child))
    has_row |= find_reaction(ctx, child, machine, trigger_for(TriggerKind::attached, claim)) != nullptr;
  ctx.scratch.provocation = before;
  return has_row;
}

bool has_conditional_attached_row(const TickContext& ctx, const Carried& claim, const Unit& child) {
  bool has_one = false;
  for (const Machine& machine : machines_of(child)) {
    has_one |= std::ranges::any_of(ctx.state_of(machine).reactions, [&](const Transition& row) {
      return row.trigger == trigger_for(TriggerKind::attached, claim) && row.target &&
             (row.conditions.when != FormulaIndex::none || !row.conditions.tags.empty());
    });
  }
  return has_one;
}

void grant_attach_claims(const TickContext& ctx) {
  std::vector<Carried>& claims = ctx.scratch.attach_claims;
  std::erase_if(claims, [&](const Carried& claim) { return !is_possible(ctx, claim); });

  // A unit that is being grabbed grabs no one, so of two that grab each other, neither does.
  std::vector<UnitId>& grabbed = ctx.scratch.grabbed;
  grabbed.clear();
  for (const Carried& claim : claims) {
    if (is_hold(ctx, claim)) grabbed.push_back(claim.child);
  }
  std::ranges::sort(grabbed);
  std::erase_if(claims, [&](const Carried& claim) {
    return is_hold(ctx, claim) && std::ranges::binary_search(grabbed, claim.parent);
  });

  const World& world = ctx.world;
  std::ranges::sort(claims, {}, [&](const Carried& claim) {
    return std::tuple{-ctx.definitions.attachments[claim.attachment].priority,
                      length_squared(world.find(claim.parent)->position - world.find(claim.child)->position),
                      world.tie_break(claim.parent), world.tie_break(claim.child), claim.attachment};
  });
  for (const Carried& claim : claims) {
    if (is_possible(ctx, claim)) attach(ctx, claim);
  }
  claims.clear();
}

}  // namespace riposte::sim
