#include "pack/schema/columns.hpp"

namespace riposte::pack::columns {
namespace {

constexpr Meanings of_a_use = with::one_unit | with::skill;
constexpr Meanings of_a_contact = with::two_units | with::skill | with::crit;

Described skill() { return required(reference("skill", "skills", "The skill.")); }

sim::Rank& first_rank(sim::Skill& skill) { return skill.ranks.front(); }
void leaves_chest(const Cell& /*height*/, sim::Shot& shot) { shot.at_chest = false; }

std::uint32_t cooldown_group(const Cell& cell) {
  const Linker& linker = cell.linker();
  return linker.cooldown_groups.ordinal(cell.text) + static_cast<std::uint32_t>(linker.pack["skills"].rows.size());
}

Fixed share_of_gravity(const Cell& cell) {
  const Linker& linker = cell.linker();
  return cell.fixed() * linker.settings.fixed("gravity") / linker.tick_rate;
}

Described affects() {
  Described column = option<sim::Side>("affects", "Whom it touches.");
  column.words = words_from(sim::Side::enemies, sim::Side::all);
  return column;
}

Table skills() {
  using T = sim::Skill;
  const std::vector<Column> columns{
      id().to(&T::id),
      decimal("cooldown", "0", period, "Seconds from one beginning to the next, or for a charge to come back.")
          .to(&sim::Rank::cooldown, ticks)
          .to(&sim::Rank::cooldown_rounding, rounding)
          .varies(of_a_use)
          .to(&sim::Rank::cooldown_formula),
      decimal("phy_damage", "0", signed_points, "Added to physical damage.")
          .varies(of_a_contact)
          .to(&sim::Rank::phy_damage),
      decimal("magic_damage", "0", points, "Added to magic damage. With 0 there is none.")
          .varies(of_a_contact)
          .to(&sim::Rank::magic_damage),
      decimal("atk_scale", "1", factor, "What the attacker's attack is multiplied by.")
          .varies(of_a_contact)
          .to(&sim::Rank::atk_scale),
      whole("hit_max", "", between(1, sim::most_points), "The most victims of one strike or area. Blank: no limit.")
          .to(&T::hit_max),
      decimal("range", "", distance,
              "Metres from its axis to an enemy's body within which the AI uses it. Blank: from its reach.")
          .to(&T::range),
      whole("charges", "1", between(1, 100), "Uses that it holds. They come back one at a time.")
          .to(&T::charges)
          .shown(),
      text("cooldown_group", Type::name, "Using it keeps every skill of this group from beginning.")
          .to(&T::group, cooldown_group),
      decimal("group_cooldown", "", period, "For this many seconds. Blank: its `cooldown`.")
          .to(&T::group_cooldown, ticks)
          .to(&T::group_cooldown_rounding, rounding)
          .varies(of_a_use)
          .to(&T::group_cooldown_formula),
      option<sim::Commit>("paid_at", "When the cost of a use is paid and its cooldown starts.").to(&T::commit),
      option<sim::Standing>("standing", "Only on the ground, or only in the air.").to(&T::standing),
      required_tags("Only while the unit has all these tags."),
      forbidden_tags("Only while it has none of these."),
      flag("ignores_silence", "Whether a silenced unit can use it.").to(&T::ignores_silence),
      reference("weapon", "items", "Only with this weapon in hand.").to(&T::weapon),
      whole("ammo", "0", points, "Rounds that each release takes from the weapon in hand.").to(&T::ammo),
      option<sim::Targeting>("targeting", "Where it is directed.").to(&T::targeting),
      option<sim::Side>("targets", "Whom it can have as its target.").to(&T::targets),
      decimal("target_range", "30", distance, "Metres within which its target, or its point on the ground, lies.")
          .to(&T::target_range),
      flag("needs_target", "Whether it is refused when there is no target.").to(&T::needs_target),
      decimal("charge_time", "0", between(0, 3600), "Seconds in `charging` states that make a full charge.")
          .to(&T::charge_time, ticks),
      decimal("charge_power", "2", factor, "What a full charge multiplies its power by.").to(&T::charge_power),
      option<sim::LagCompensation>("lag_compensation",
                                   "Which of its hits are tested against where its player saw the victims.")
          .to(&T::compensation),
      tags("tags", "What kind of skill it is, for formulas to ask. Its user does not have them."),
      reference("damage_type", "damage_types",
                "The type of all its damage. Blank: `physical` for `phy_damage`, and `magic` for `magic_damage`.",
                {"physical", "magic"})
          .to(&T::damage_type),
      condition("It can begin only while this holds.").varies(with::two_units | with::skill).to(&T::when),
      text("name", Type::text, "A name for players to see.").shown()};
  return with_parts({"skills", "What an attack or an ability does, apart from how it moves.", 1, columns}, &T::tags,
                    first_rank);
}

Table skill_levels() {
  using T = sim::Rank;
  const std::vector<Column> columns{
      skill(),
      required(whole("level", "", between(1, sim::max_level), "The level.")).to(&T::level).sorts(),
      decimal("cooldown", "", period, "As in `skills`.")
          .to(&T::cooldown, ticks)
          .to(&T::cooldown_rounding, rounding)
          .varies(of_a_use)
          .to(&T::cooldown_formula),
      decimal("phy_damage", "", signed_points, "Likewise.").varies(of_a_contact).to(&T::phy_damage),
      decimal("magic_damage", "", points, "Likewise.").varies(of_a_contact).to(&T::magic_damage),
      decimal("atk_scale", "", factor, "Likewise.").varies(of_a_contact).to(&T::atk_scale),
      decimal("power", "", factor, "What its damage and its effects' amounts are multiplied by: at first, 1.")
          .to(&T::power),
      decimal("cost_scale", "", factor, "What its costs are multiplied by: at first, 1.").to(&T::cost_scale)};
  return {"skill_levels", "A skill's numbers from a level on. A blank keeps that of the level below.", 2, columns};
}

Table skill_costs() {
  using T = sim::Cost;
  const std::vector<Column> columns{
      skill(), required(reference("resource", "resources", "The resource.")).to(&T::resource),
      required(decimal("amount", "", between(0, 1'000'000), "How much.")).varies(of_a_use).to(&T::amount),
      option<sim::CostTiming>("per", "Once for a use, or on each release.").to(&T::per)};
  return {"skill_costs", "What a skill costs.", 0, columns};
}

Table skill_links() {
  using T = sim::SkillIndex;
  const std::vector<Column> columns{
      skill(),
      required(reference("linked", "skills", "Released with it, if it could be begun then.")).apply<T>(convert)};
  return {"skill_links", "Skills that are released together.", 2, columns};
}

Table skill_effects() {
  using T = sim::EffectTrigger;
  const std::vector<Column> columns{
      skill(),
      required(choice("occasion", words_from(sim::TriggerEvent::begin, sim::TriggerEvent::kill), "When.")).to(&T::on),
      required(reference("effect", "effects", "The effect.")).to(&T::effect),
      option<sim::Recipient>("recipient", "The skill's target or victim, or its user.").to(&T::to)};
  return {"skill_effects", "The effects that a skill applies.", 0,
          with_trigger_columns(columns, with::two_units | with::hit)};
}

Table shots() {
  using T = sim::Shot;
  constexpr Range offset = between(-100, 100);
  const std::vector<Column> columns{
      skill(),
      required(reference("projectile", "projectiles", "The projectile.")).to(&T::projectile),
      option<sim::ShotOrigin>("origin", "Whether it starts at its user, or at the point aimed at.").to(&T::origin),
      decimal("x", "0", offset, "Metres to the right of there, as it is aimed.").to(&Vec3::x),
      decimal("y", "", offset, "Metres above. Blank: at a unit's chest, or at the point itself.")
          .to(&Vec3::y)
          .apply(leaves_chest),
      decimal("z", "0", offset, "Metres ahead.").to(&Vec3::z),
      whole("count", "1", between(1, 100), "How many.").varies(of_a_use).to(&T::count),
      decimal("fan", "0", between(0, 360), "Degrees from the first to the last. 360 is a ring.").to(&T::fan),
      decimal("spread", "0", between(0, 180), "Degrees across the cone in which each strays at random.")
          .varies(of_a_use)
          .to(&T::spread),
      decimal("stagger", "0", moment, "Seconds from the launch of one to that of the next.").to(&T::stagger),
      decimal("yaw", "0", between(-180, 180), "Degrees that it goes to the right of its aim.")
          .varies(of_a_use)
          .to(&T::yaw),
      decimal("pitch", "0", between(-90, 90), "Degrees that it goes above its aim.").varies(of_a_use).to(&T::pitch)};
  return with_parts({"shots", "The projectiles that each release of a skill lets loose.", 0, columns}, &T::offset);
}

Table projectiles() {
  using T = sim::ProjectileType;
  const std::vector<Column> columns{
      id().to(&T::id),
      option<sim::ProjectileKind>("kind", "It flies; it arrives at once; it stays; it follows a unit.").to(&T::kind),
      decimal("radius", "0.05", between(0, 100), "Metres.").to(&T::radius),
      decimal("delay", "0", moment, "Seconds for which it waits, harmless, before it sets off.").to(&T::delay, ticks),
      decimal("lifetime", "", positive_to(3600), "Seconds from then. Blank: 5 for a missile, and one tick for an area.")
          .to(&T::lifetime, ticks)
          .to(&T::lifetime_rounding, rounding),
      decimal("range", "100", distance, "Metres that a hitscan reaches.").to(&T::range),
      decimal("speed", "20", speed, "Metres a second.").to(&T::speed),
      decimal("acceleration", "0", between(-10'000, 10'000), "Metres a second, each second, along its heading.")
          .to(&T::acceleration, per_tick),
      decimal("max_speed", "1000", speed, "What that brings it up to.").to(&T::max_speed),
      decimal("gravity", "0", between(0, 10), "The share of the pack's `gravity` that pulls it.")
          .to(&T::gravity, share_of_gravity),
      decimal("turn", "0", turn_rate, "Degrees a second that it turns toward its target.").to(&T::turn, turn_per_tick),
      decimal("homing_delay", "0", moment, "Seconds before it starts to.").to(&T::homing_delay, ticks),
      decimal("seek_range", "15", distance, "Metres within which it finds a target to home on or chain to.")
          .to(&T::seek_range),
      decimal("return_after", "0", moment, "Seconds after which it flies back to its owner. With 0, never.")
          .to(&T::return_after, ticks),
      whole("pierce", "0", between(0, sim::max_projectile_victims), "Units that it passes through.").to(&T::pierce),
      whole("bounces", "0", between(0, 100), "Times that it bounces off walls and the floor.").to(&T::bounces),
      decimal("bounciness", "1", normalized, "The share of its speed that a bounce leaves.").to(&T::bounciness),
      whole("chains", "0", between(0, 100), "Times that it goes on from a victim to the nearest other.").to(&T::chains),
      decimal("stick", "0", between(0, 3600), "Seconds that it stays in what stops it.").to(&T::stick, ticks),
      reference("splash", "projectiles", "What it leaves where it ends.").to(&T::splash),
      whole("clash", "0", between(0, 1000),
            "Of two that meet, the lower ends, and equals both do. With 0 it meets none.")
          .to(&T::clash),
      flag("reflectable", "Whether a parry sends it back.").to(&T::reflectable),
      flag("pulls", "Whether it carries its victims along.").to(&T::pulls),
      decimal("falloff_start", "0", distance,
              "Metres flown, or from an area's centre, at which its damage starts to drop.")
          .to(&T::falloff_start),
      decimal("falloff_end", "", distance,
              "Where it has dropped to `falloff`. Blank: at a hitscan's range, or an area's edge.")
          .to(&T::falloff_end),
      decimal("falloff", "1", normalized, "The share of its damage that is left there.").to(&T::falloff),
      decimal("interval", "0", moment, "Seconds after which it may touch a unit again. With 0, never.")
          .to(&T::interval, interval),
      affects().to(&T::affects),
      flag("harmless", "Whether it only applies its effect: there is no hit, and no guard against it.")
          .to(&T::harmless),
      reference("applies", "effects", "The effect on each unit that it hits or harmlessly touches.").to(&T::applies),
      flag("only_target", "Whether it passes through every unit but its skill's target.").to(&T::only_target),
      option<sim::AreaShape>("shape",
                             "An area's. A cone or a box is level, and lies ahead of it the way that it was aimed.")
          .to(&T::shape),
      decimal("length", "5", positive_to(100), "Metres that a cone or a box reaches ahead.").to(&T::length),
      decimal("arc", "90", positive_to(360), "Degrees across a cone.").to(&T::half_arc, half_angle),
      decimal("width", "2", positive_to(100), "Metres across a box.").to(&T::half_width, half),
      decimal("height", "4", positive_to(100),
              "Metres from the bottom of either to its top. Half is above the area's position.")
          .to(&T::half_height, half)};
  Table table{"projectiles", "Missiles, hitscans and areas. A contact does the damage of the skill that shot it.", 1,
              columns};
  for (const Column& column : blow_columns()) table.columns.push_back(column);
  table.columns.push_back(model("What clients draw it as. It flies toward the model's +z."));
  return with_parts(std::move(table), &T::properties);
}

}  // namespace

std::vector<Table> skill_tables() {
  return {skills(), skill_levels(), skill_costs(), skill_links(), skill_effects(), shots(), projectiles()};
}

}  // namespace riposte::pack::columns
