#include "sim/attachments/attachments.hpp"
#include "sim/fsm/controls.hpp"
#include "sim/movement/slide_move.hpp"

namespace riposte::sim {
namespace {

/// How many units there are above it, up to one more than there may be.
int depth_of(const TickContext& ctx, const Unit& child) {
  int depth = 0;
  for (const Unit* above = ctx.world.find(child.parent); above != nullptr && depth <= max_attachment_depth; ++depth)
    above = ctx.world.find(above->parent);
  return depth;
}

bool turns_by_itself(const TickContext& ctx, const Unit& unit) {
  bool turns = false;
  for (const Machine& machine : machines_of(unit)) turns |= ctx.state_of(machine).facing != Facing::move;
  return turns;
}

/// A track's base is where the child's feet are, and its tip is the way that the child faces.
Socket posed(const TickContext& ctx, const Machine& machine, AttachmentIndex attachment) {
  const State& state = ctx.state_of(machine);
  Socket socket = *state.socket_for(attachment);
  if (!socket.track) return socket;
  const Pose pose = ctx.definitions.tracks[*socket.track].pose_at(machine.time, state.ticks);
  socket.offset += pose.base;
  socket.yaw = socket.yaw + heading(pose.direction);
  return socket;
}

void place(const TickContext& ctx, Unit& child, const Unit& parent, const Socket& socket) {
  const Fixed share = Fixed::ratio(1, std::max(1, child.align_left));
  if (child.align_left > 0 && !ctx.is_frozen(parent)) --child.align_left;
  const Vec3 goal = in_bounds(ctx.arena, parent.position + rotated(socket.offset, rotation(parent.yaw)));
  const Vec3 way = child.align_left > 0 && ctx.is_frozen(parent) ? Vec3{} : (goal - child.position) * share;
  const Body body = ctx.body_of(child);
  const Fixed height = child.position.y + way.y;
  if (way.y > zero) child.position.y += room_to_rise(ctx.collision, child.position, body, way.y);
  child.position = slide_move(ctx.collision, child.position, way, body, false);
  if (child.position.y > height)
    child.position = drop_by(ctx.collision, child.position, child.position.y - height, body);

  UnitScratch& unit_scratch = ctx.scratch_of(child);
  Path& path = unit_scratch.path;
  path.to = child.position;
  if (!turns_by_itself(ctx, child)) {
    path.turn = turn_between(path.from_yaw, parent.yaw + socket.yaw) * share;
    child.yaw = wrapped(path.from_yaw + path.turn);
  }
  unit_scratch.is_torn_off =
      child.align_left == 0 && !within(goal - child.position, attachment_of(ctx, child).slack + contact_slack);
}

/// Calls `visit(child, parent, socket)`, for parents before their children. One that is too far down is torn off.
template <class Visit>
void for_each_child(const TickContext& ctx, const Visit& visit) {
  for (int depth = 1; depth <= max_attachment_depth + 1; ++depth) {
    for (const Carried& carried : ctx.scratch.carried) {
      Unit* child = child_in(ctx, carried);
      if (child == nullptr || depth_of(ctx, *child) != depth) continue;
      const Unit& parent = *ctx.world.find(child->parent);
      if (depth > max_attachment_depth) {
        ctx.scratch_of(*child).is_torn_off = true;
      } else if (const Machine* machine = machine_with_socket(ctx, parent, child->attachment)) {
        visit(*child, parent, posed(ctx, *machine, child->attachment));
      }
    }
  }
}

}  // namespace

const Unit& vehicle_of(const TickContext& ctx, const Unit& unit) {
  const Unit* vehicle = &unit;
  for (int depth = 0; depth < max_attachment_depth; ++depth) {
    const Unit* parent = ctx.world.find(vehicle->parent);
    if (parent == nullptr || attachment_of(ctx, *vehicle).kind == AttachmentKind::hold) break;
    vehicle = parent;
  }
  return *vehicle;
}

void pass_on_inputs(const TickContext& ctx) {
  for (const Carried& carried : ctx.scratch.carried) {
    const Unit* driver = child_in(ctx, carried);
    Unit* parent = ctx.world.find(carried.parent);
    if (parent == nullptr || driver == nullptr || driver != child_by_kind(ctx, parent->id, AttachmentKind::drive))
      continue;
    // A driver that is driven itself passes on its own driver's input.
    for (int depth = 1; depth < max_attachment_depth; ++depth) {
      if (const Unit* its_driver = child_by_kind(ctx, driver->id, AttachmentKind::drive)) driver = its_driver;
    }
    take_input(ctx, *parent, ctx.has_any(*driver, stun_tag) ? Input{.aim_yaw = parent->yaw} : driver->input);
  }
}

void place_children(const TickContext& ctx) {
  for_each_child(ctx,
                 [&](Unit& child, const Unit& parent, const Socket& socket) { place(ctx, child, parent, socket); });
  ctx.scratch.grid_is_fresh = false;
}

void follow_blinks(const TickContext& ctx) {
  for_each_child(ctx, [&](Unit& child, const Unit& parent, const Socket& socket) {
    UnitScratch& unit_scratch = ctx.scratch_of(child);
    if (!ctx.scratch_of(parent).blinked) return;
    // One that is too large for where its parent now is goes only as far as it can slide.
    if (ctx.collision.fits(parent.position, ctx.body_of(child))) child.position = parent.position;
    unit_scratch.blinked = true;
    child.align_left = 0;
    place(ctx, child, parent, socket);
    unit_scratch.path.from = child.position;
  });
}

}  // namespace riposte::sim
