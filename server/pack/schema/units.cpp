#include "pack/schema/columns.hpp"

namespace riposte::pack::columns {
namespace {

template <std::size_t layer>
void runs_in(const Cell& moveset, sim::UnitType& type) {
  std::get<layer>(type.movesets) = initial_state(moveset);
}

std::vector<sim::Modifier> growth_of(const Cell& attributes) {
  return attributes.linker().records_of<sim::Modifier>("growth", attributes.text);
}

std::vector<Decimal> own_stats_of(const Cell& attributes) {
  const Row& row = attributes.linker().row_of("attributes", attributes.text);
  std::vector<Decimal> values;
  for (const Row& stat : attributes.linker().pack["stats"].rows)
    values.push_back(row.has(stat.text("id")) ? row.decimal(stat.text("id")) : stat.decimal("base"));
  return values;
}

/// The columns that follow it change what it has copied.
template <class Record>
void copy_referred(const Cell& cell, Record& record) {
  record = referred<Record>(cell);
}

void body_length(const Cell& length, sim::UnitType& type) {
  type.half_span = std::max(zero, half(length) - type.radius);
}

void regen_delay(const Cell& seconds, sim::ResourceDef& resource) {
  const sim::ExactTime exact = exact_ticks(seconds);
  resource.delay = static_cast<Ticks>((exact + Decimal::scale - 1) / Decimal::scale);
  resource.delay_rounding = Fixed::whole(resource.delay) - Fixed::from({exact});
}

Table settings() {
  std::vector<std::string_view> keys;
  for (const Column& key : setting_keys().columns) keys.push_back(key.name);
  const std::vector<Column> columns{required(choice("key", keys, "The setting.")),
                                    required(text("value", Type::text, "Its value."))};
  return {"settings", "Values that hold for the whole pack.", 1, columns};
}

Table attributes() {
  using T = sim::Attributes;
  const std::vector<Column> columns{
      id(),
      required(whole("hp", "", between(1, sim::most_points), "Health when spawned.")).to(&T::hp),
      decimal("phy_atk", "0", points, "Physical attack.").to(&T::phy_atk),
      decimal("phy_def", "0", signed_points, "Physical defence.").to(&T::phy_def),
      decimal("magic_atk", "0", points, "Magic attack.").to(&T::magic_atk),
      decimal("magic_def", "0", signed_points, "Magic defence.").to(&T::magic_def),
      percentage("crit_rate", "0", "The percentage of hits that are critical.").to(&T::crit_rate),
      decimal("crit_multiplier", "1.5", factor, "What a critical hit's damage is multiplied by.")
          .to(&T::crit_multiplier),
      decimal("skill_speed", "1", positive_to(1000), "How fast states with a slot run.").to(&T::skill_speed),
      decimal("move_speed", "5", speed, "Metres a second.").to(&T::move_speed).to(&T::stride, per_tick),
      decimal("attack_speed", "1", positive_to(1000), "A second speed, for states that name it.").to(&T::attack_speed),
      decimal("cast_speed", "1", positive_to(1000), "A third.").to(&T::cast_speed),
      decimal("acceleration", "", between(0, 10'000),
              "Metres a second, each second. Blank: it starts and stops at once.")
          .to(&T::acceleration, per_tick_squared)
          .to(&T::air_acceleration, per_tick_squared),
      decimal("air_acceleration", "", between(0, 10'000),
              "The same in the air, where 0 gives no control. Blank: as on the ground.")
          .to(&T::air_acceleration, per_tick_squared),
      whole("air_jumps", "0", between(0, 100), "Jumps that it can make before it lands again.").to(&T::air_jumps),
      whole("poise", "0", points, "Poise damage that it takes before it reacts to a hit.")
          .to(&sim::MeterDef::points)
          .in(&T::poise),
      decimal("poise_recovery", "3", positive_to(3600), "Seconds without a hit after which its poise is whole again.")
          .to(&sim::MeterDef::recovery, ticks)
          .in(&T::poise),
      whole("guard_points", "0", points, "Guard damage that breaks its guard. With 0, nothing does.")
          .to(&sim::MeterDef::points)
          .in(&T::guard),
      decimal("guard_recovery", "3", positive_to(3600),
              "Seconds without guard damage after which its guard is whole again.")
          .to(&sim::MeterDef::recovery, ticks)
          .in(&T::guard),
      decimal("mass", "1", positive_to(1'000'000),
              "Of two units that push each other, the lighter gives way more. From 1,000, no attack moves it.")
          .to(&T::mass),
      whole("min_hp", "0", points, "Damage does not take its hp below this.").to(&T::min_hp),
      decimal("time_scale", "1", {sim::slowest_time, Decimal::whole(1)},
              "The share of its usual speed at which its time runs.")
          .to(&T::time_scale),
      decimal("stealth", "0", between(-1000, 1000),
              "Above 0, enemies cannot see it. Below 0, it is shown to all players, even behind walls.")
          .to(&T::stealth),
      decimal("detection", "2", distance, "Metres within which it sees through an enemy's stealth.").to(&T::detection)};
  return {"attributes", "The numbers of a kind of unit. It also has a column for each row of `stats`.", 1, columns};
}

Table units() {
  using T = sim::UnitType;
  const std::vector<Column> columns{
      id().to(&T::id),
      text("name", Type::text, "A name for players to see."),
      required(reference("attributes", "attributes", "Its numbers."))
          .to(&T::attributes, referred<sim::Attributes>)
          .to(&T::growth, growth_of)
          .to(&T::stats, own_stats_of),
      moveset().apply(runs_in<0>).to(&T::lock_on, referred<sim::LockOn>),
      decimal("radius", "0.4", positive_to(50), "Of its capsule, in metres.").to(&T::radius),
      decimal("height", "1.8", positive_to(100), "Of its capsule overall: at least twice the radius.").to(&T::height),
      option<sim::UnitKind>(
          "kind",
          "For clients. A boss also ignores `max_attackers`. A prop, such as a car or a flag, is no one's enemy.")
          .to(&T::kind),
      reference("ai", "ai", "What drives it in a wave, or as a practice opponent. A prop with `simple` has none.",
                {"simple"}, "simple")
          .to(&T::ai),
      decimal("step_height", "0.35", between(0, 100), "The highest step that it walks up, in metres.")
          .to(&T::step_height),
      decimal("mantle_height", "2", between(0, 100), "The highest ledge that it can mantle onto, above its feet.")
          .to(&T::mantle_height),
      reference("layer_1", "movesets", "A moveset that runs beside its own.").apply(runs_in<1>),
      reference("layer_2", "movesets", "Another.").apply(runs_in<2>),
      tags("tags", "Tags that it always has.").to(&T::tags, tag_set),
      reference("passive", "effects", "An endless effect that it always has.").to(&T::passive),
      whole("inventory", "8", between(0, sim::max_inventory),
            "The most different items that it carries. With 0 it picks up nothing.")
          .to(&T::inventory),
      decimal("length", "", positive_to(100),
              "Of its body from front to back: at least twice the radius. Blank: it is round.")
          .apply(body_length),
      decimal("turning_radius", "", {Decimal{1000}, Decimal::whole(1000)},
              "Metres. With one, it is a vehicle, which goes only the way that it points.")
          .to(&T::turning_radius),
      decimal("reverse", "0.5", normalized, "The share of its speed at which a vehicle goes backward.").to(&T::reverse),
      whole("fall_damage", "0", points,
            "The damage of a landing. In a formula, `fall_height` is the drop in metres that would give its speed.")
          .varies(with::one_unit | with::fall)
          .to(&T::fall_damage),
      model("What clients draw it as. It plays the clips that its states name.")};
  return {"units", "What can be spawned.", 1, columns};
}

Table unit_skills() {
  using T = sim::SlottedSkill;
  const std::vector<Column> columns{required(reference("unit", "units", "The unit.")), slot(),
                                    required(reference("skill", "skills", "The skill in that slot.")).to(&T::skill),
                                    skill_level()};
  return {"unit_skills", "Units share a moveset, and fill its slots with their own skills.", 2, columns};
}

Table growth() {
  using T = sim::Modifier;
  const std::vector<Column> columns{
      required(reference("attributes", "attributes", "The row that grows.")), attribute(),
      required(decimal("per_level", "", signed_points, "What each level above the first adds.")).to(&T::value)};
  return {"growth", "What a unit's level adds to its attributes.", 2, columns};
}

Table resources() {
  using T = sim::ResourceDef;
  const std::vector<Column> columns{
      id(), decimal("max", "100", points, "The most that a unit can have.").to(&T::max),
      percentage("start", "100", "The percentage of that which it spawns with.").to(&T::start),
      decimal("regen", "0", signed_points, "What it gains in a second.").varies(with::one_unit).to(&T::regen),
      decimal("regen_delay", "0", between(0, 3600), "Seconds after a loss for which it gains none.")
          .apply(regen_delay)};
  return {"resources", "What skills are paid with: mana, stamina.", 1, columns};
}

Table unit_resources() {
  using T = sim::ResourceDef;
  const std::vector<Column> columns{
      required(reference("unit", "units", "The unit.")),
      required(reference("resource", "resources", "The resource.")).apply(copy_referred<T>).to(&T::resource),
      decimal("max", "", points, "Blank: the resource's.").to(&T::max),
      decimal("regen", "", signed_points, "Blank: the resource's.").varies(with::one_unit).to(&T::regen)};
  return {"unit_resources", "The resources that a unit has.", 2, columns};
}

}  // namespace

std::vector<Table> unit_tables() {
  return {settings(), attributes(), growth(), units(), unit_skills(), resources(), unit_resources()};
}

}  // namespace riposte::pack::columns
