#include "pack/schema/columns.hpp"

namespace riposte::pack::columns {
namespace {

Described unit() { return required(reference("unit", "units", "The unit.")); }

Described metres(std::string_view name, std::string_view fallback, std::string_view about) {
  return decimal(name, fallback, between(-100, 100), about);
}

/// It is compiled by hand, since one row may give several capsules to several states.
Table hurtboxes() {
  const std::vector<Column> columns{
      unit(),
      required(text("part", Type::name, "The part of the unit that it belongs to. A part may have several rows.")),
      text("state", Type::name,
           "Only in this state of the base layer, or this `@group`. Blank: in every state that the part has no other "
           "row for."),
      reference("moveset", "movesets", "Only if that state is of this moveset. Blank: of any."),
      reference("track", "track_keys", "The path of its axis. Blank: it is still."),
      decimal("radius", "", positive_to(50), "Metres. Blank: the row stands for the unit's whole body."),
      metres("base_x", "0", "With no track, one end of its axis: metres to the right."),
      metres("base_y", "0", "Metres above the feet."),
      metres("base_z", "0", "Metres ahead."),
      metres("tip_x", "", "The other end. Blank: as `base_x`."),
      metres("tip_y", "", "Blank: as `base_y`."),
      metres("tip_z", "", "Blank: as `base_z`.")};
  return {"hurtboxes", "The capsules that can be hit. A unit with no rows is one upright capsule.", 0, columns};
}

Table parts() {
  using T = sim::Part;
  const std::vector<Column> columns{
      unit(),
      required(text("part", Type::name, "The part, as in `hurtboxes`.")).to(&T::part),
      decimal("damage_scale", "1", factor, "What the damage of a contact with it is multiplied by.")
          .varies(with::two_units | with::skill | with::crit)
          .shown()
          .to(&T::damage_scale),
      whole("hp", "0", points, "The damage that breaks it. With 0, none does.").to(&T::hp),
      option<sim::Breaking>("when_broken", "Whether it can still be hit once it has broken.").to(&T::when_broken),
      reference("applies", "effects", "The effect on its unit when it breaks.").to(&T::applies),
      flag("blocks", "Whether a contact with it is guarded, until it breaks.").to(&T::blocks)};
  return {"parts", "What a hit on a part of a unit does. A part with no row has the defaults.", 2, columns};
}

Table attachments() {
  using T = sim::AttachmentType;
  const std::vector<Column> columns{
      id().to(&T::id),
      option<sim::AttachmentKind>("kind",
                                  "With `hold`, an effect's source carries its target. With `ride` it gets on its "
                                  "target, and with `drive` it steers that too.")
          .to(&T::kind),
      decimal("align_time", "0.1", moment, "Seconds in which the carried unit is drawn to its socket.")
          .to(&T::align, ticks),
      decimal("slack", "1", distance, "Metres that a wall may keep it from there before the attachment ends.")
          .to(&T::slack),
      flag("knocks_off", "Whether the carried unit reacts to hits, which ends the attachment.").to(&T::knocks_off),
      whole("priority", "0", signed_points, "Of several that are asked for at once, the highest is granted first.")
          .to(&T::priority)};
  return {"attachments", "The ways in which one unit can carry another: grabs, seats and the like.", 1, columns};
}

Table sockets() {
  using T = sim::Socket;
  const std::vector<Column> columns{
      moveset(),
      required(reference("state", "states", "Where the row applies.", {"*", "@"})),
      required(reference("attachment", "attachments", "The attachment, which ends in a state that has no row for it."))
          .to(&T::attachment),
      reference("track", "track_keys", "Its base moves the carried unit's feet, and that unit faces toward its tip.")
          .to(&T::track),
      metres("x", "0", "Metres to the right, beside the track's.").to(&Vec3::x),
      metres("y", "0", "Metres up.").to(&Vec3::y),
      metres("z", "0", "Metres ahead.").to(&Vec3::z),
      decimal("yaw", "0", between(-360, 360),
              "Degrees that the carried unit is turned to the right, beside the track's.")
          .to(&T::yaw)};
  return with_parts({"sockets", "Where a state carries another unit, in its own space.", 3, columns}, &T::offset);
}

}  // namespace

std::vector<Table> body_tables() { return {hurtboxes(), parts(), attachments(), sockets()}; }

}  // namespace riposte::pack::columns
