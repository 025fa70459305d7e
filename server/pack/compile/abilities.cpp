#include "pack/compile/linker.hpp"
#include "pack/load/readings.hpp"

namespace riposte::pack {
namespace {

constexpr Decimal missile_seconds = Decimal::whole(5);

sim::ProjectileType projectile_of(const Linker& linker, const Row& row) {
  // No cell gives these values, so they stay only where it is blank.
  auto type = read_record<sim::ProjectileType>(row, {&linker}, {.lifetime = 0, .falloff_end = -one});
  const bool is_missile = type.kind == sim::ProjectileKind::missile;
  if (type.lifetime == 0) type.lifetime = is_missile ? sim::to_ticks(missile_seconds, linker.tick_rate) : 1;
  // A missile flies for its exact lifetime, and so needs the tick in which that ends.
  if (is_missile && type.lifetime_rounding < zero) {
    ++type.lifetime;
    type.lifetime_rounding += one;
  }
  if (type.shape != sim::AreaShape::sphere) {
    if (type.falloff_end < zero) type.falloff_end = type.length;
    type.radius =
        length(Vec3{type.shape == sim::AreaShape::box ? type.half_width : zero, type.half_height, type.length});
  }
  if (type.falloff_end < zero) type.falloff_end = type.kind == sim::ProjectileKind::hitscan ? type.range : type.radius;
  if (!is_missile) type.speed = zero;
  return type;
}

sim::Effect effect_of(const Linker& linker, const Row& row) {
  auto effect = read_record<sim::Effect>(row, {&linker});
  effect.modifiers = linker.records_of<sim::Modifier>("modifiers", effect.id);
  effect.skills = linker.slotted_skills("effect_skills", effect.id);
  effect.triggers = linker.records_of<sim::EffectTrigger>("effect_triggers", effect.id);
  for (sim::EffectTrigger& trigger : effect.triggers)
    trigger.of_effect = sim::EffectIndex{linker.vocabulary.index_of("effects", effect.id).value_or(0)};
  effect.has_varying_modifiers = effect.slow.varies();
  for (const sim::Modifier& modifier : effect.modifiers) {
    effect.has_varying_modifiers |= modifier.formula != sim::FormulaIndex::none;
    effect.slows_time |= modifier.stat == sim::Stat::time_scale;
  }
  return effect;
}

/// On level ground, and with no wall in the way.
Fixed reach_of(const sim::ProjectileType& type, int tick_rate) {
  if (type.is_area()) return type.shape == sim::AreaShape::sphere ? type.radius : type.length;
  if (type.kind == sim::ProjectileKind::hitscan) return type.range;
  const Ticks ticks = std::min(type.return_after > 0 ? type.return_after : type.lifetime, 10 * tick_rate);
  const Fixed last_speed =
      std::clamp(type.speed + type.acceleration * ticks, zero, std::max(type.speed, type.max_speed));
  const Fixed flown = (type.speed + last_speed) * ticks / (2 * std::int64_t{tick_rate});
  const Fixed gravity = type.gravity * tick_rate;
  return product(flown, gravity) > product(type.speed, type.speed) ? type.speed * type.speed / gravity : flown;
}

/// An attack is a skill that shoots at enemies, or that gives its target an effect when that is an enemy.
Fixed reach_of(const sim::Skill& skill, const sim::Definitions& out) {
  Fixed reach;
  for (const sim::Shot& shot : skill.shots) {
    const sim::ProjectileType& type = out.projectiles[shot.projectile];
    if (type.affects == sim::Side::allies) continue;
    const bool is_remote = shot.origin == sim::ShotOrigin::point && skill.targeting != sim::Targeting::self;
    reach = std::max(reach, is_remote ? skill.target_range : reach_of(type, out.tick_rate));
  }
  if (skill.affects_enemy_directly()) reach = skill.target_range;
  return std::min(reach, skill.target_range);
}

sim::Skill skill_of(const Linker& linker, const Row& row, const sim::Definitions& out) {
  auto skill = read_record<sim::Skill>(row, {&linker});
  for (const Row* level : sorted_rows(linker.pack["skill_levels"].starting_with(skill.id)))
    skill.ranks.push_back(read_record(*level, {&linker}, skill.ranks.back()));
  skill.costs = linker.records_of<sim::Cost>("skill_costs", skill.id);
  skill.shots = linker.records_of<sim::Shot>("shots", skill.id);
  skill.effects = linker.records_of<sim::EffectTrigger>("skill_effects", skill.id);
  for (sim::EffectTrigger& trigger : skill.effects) trigger.of_skill = static_cast<sim::SkillIndex>(out.skills.size());
  skill.linked = linker.records_of<sim::SkillIndex>("skill_links", skill.id);
  skill.reach = reach_of(skill, out);
  return skill;
}

sim::Item item_of(const Linker& linker, const Row& row) {
  auto item = read_record<sim::Item>(row, {&linker}, {.stack = stack_of(row)});
  item.skills = linker.slotted_skills("item_skills", item.id);
  return item;
}

}  // namespace

void compile_abilities(const Linker& linker, sim::Definitions& out) {
  const auto compile_each = [&](std::string_view table, auto& list, auto compile_row) {
    list.emplace_back();
    for (const Row& row : linker.pack[table].rows) list.push_back(compile_row(row));
  };
  compile_each("resources", out.resources, [](const Row& row) { return row.cells.front(); });
  compile_each("projectiles", out.projectiles, [&](const Row& row) { return projectile_of(linker, row); });
  compile_each("effects", out.effects, [&](const Row& row) { return effect_of(linker, row); });
  compile_each("skills", out.skills, [&](const Row& row) { return skill_of(linker, row, out); });
  compile_each("items", out.items, [&](const Row& row) { return item_of(linker, row); });
}

}  // namespace riposte::pack
