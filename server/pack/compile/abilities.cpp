#include "pack/compile/linker.hpp"
#include "pack/load/readings.hpp"

namespace riposte::pack {
namespace {

constexpr Decimal missile_seconds = Decimal::whole(5);

sim::ProjectileType projectile_of(const Linker& linker, const Row& row) {
  const auto kind = row.choice<sim::ProjectileKind>("kind");
  const bool is_missile = kind == sim::ProjectileKind::missile;
  const Ticks usual_lifetime = is_missile ? sim::to_ticks(missile_seconds, linker.tick_rate) : 1;
  const char* usual_falloff_end = kind == sim::ProjectileKind::hitscan ? "range" : "radius";
  return {.id = std::string(row.text("id")),
          .kind = kind,
          .radius = row.fixed("radius"),
          .delay = linker.ticks(row, "delay"),
          .lifetime = row.has("lifetime") ? linker.ticks(row, "lifetime") : usual_lifetime,
          .range = row.fixed("range"),
          .speed = is_missile ? row.fixed("speed") : zero,
          .acceleration = row.fixed("acceleration") / linker.tick_rate,
          .max_speed = row.fixed("max_speed"),
          .gravity = row.fixed("gravity") * Fixed::from(linker.setting("gravity")) / linker.tick_rate,
          .turn = linker.turn_per_tick(row),
          .homing_delay = linker.ticks(row, "homing_delay"),
          .seek_range = row.fixed("seek_range"),
          .return_after = linker.ticks(row, "return_after"),
          .pierce = row.whole("pierce"),
          .bounces = row.whole("bounces"),
          .bounciness = row.fixed("bounciness"),
          .chains = row.whole("chains"),
          .stick = linker.ticks(row, "stick"),
          .splash = linker.ordinal_of<sim::ProjectileIndex>(row, "splash"),
          .clash = row.whole("clash"),
          .reflectable = row.flag("reflectable"),
          .pulls = row.flag("pulls"),
          .falloff_start = row.fixed("falloff_start"),
          .falloff_end = row.fixed(row.has("falloff_end") ? "falloff_end" : usual_falloff_end),
          .falloff = row.fixed("falloff"),
          .interval = linker.ticks(row, "interval"),
          .affects = row.choice<sim::Side>("affects"),
          .harmless = row.flag("harmless"),
          .applies = linker.ordinal_of<sim::EffectIndex>(row, "applies"),
          .blow = linker.blow_of(row)};
}

/// The table's occasions are those of sim::Occasion from `first` on.
std::vector<sim::Link> links_of(const Linker& linker, std::span<const Row> rows, std::string_view column,
                                sim::Occasion first) {
  std::vector<sim::Link> links;
  for (const Row& row : rows) {
    links.push_back({static_cast<sim::Occasion>(number(first) + row.place_of_choice("occasion")),
                     linker.ordinal_of<sim::EffectIndex>(row, column), row.choice<sim::Recipient>("recipient"),
                     row.decimal("chance")});
  }
  return links;
}

sim::Effect effect_of(const Linker& linker, const Row& row) {
  const std::string_view id = row.text("id");
  sim::Effect effect{
      .id = std::string(id),
      .action = row.choice<sim::Action>("action"),
      .amount = row.decimal("amount"),
      .phy_scale = row.decimal("phy_scale"),
      .magic_scale = row.decimal("magic_scale"),
      .hp_scale = row.decimal("hp_scale"),
      .damage_share = row.decimal("damage_share"),
      .armour = row.choice<sim::Armour>("defence"),
      .time = linker.ticks(row, "time"),
      .resource = linker.ordinal_of<sim::ResourceIndex>(row, "resource"),
      .unit = row.has("unit") ? linker.index_of<sim::UnitTypeIndex>("units", row.text("unit")) : sim::UnitTypeIndex{},
      .max_summons = row.whole("max_summons"),
      .skill = linker.ordinal_of<sim::SkillIndex>(row, "skill"),
      .item = linker.ordinal_of<sim::ItemIndex>(row, "item"),
      .chance = row.decimal("chance"),
      .wants = linker.tag_test(row),
      .tags = linker.tags(row, "tags"),
      .immune = linker.tags(row, "immune"),
      .cleanses = linker.tags(row, "cleanses"),
      .slow = row.decimal("slow"),
      .duration = row.decimal("duration").raw * linker.tick_rate,
      .endless = row.flag("endless"),
      .period = row.decimal("period").raw * linker.tick_rate,
      .max_stacks = row.whole("max_stacks"),
      .stack_by = row.choice<sim::StackBy>("stack_by"),
      .refresh = row.choice<sim::Refresh>("refresh"),
      .skills = linker.slotted_skills("effect_skills", id),
      .triggers = links_of(linker, linker.pack["effect_triggers"].starting_with(id), "applies", sim::Occasion::hit)};
  for (const Row& modifier : linker.pack["modifiers"].starting_with(id)) {
    effect.modifiers.push_back({modifier.choice<sim::Stat>("attribute"), modifier.choice<sim::Operation>("operation"),
                                modifier.decimal("value")});
  }
  return effect;
}

/// `row` is of `skills` or of `skill_levels`.
void read_rank(const Linker& linker, const Row& row, sim::Rank& rank) {
  const auto read = [&](std::string_view column, Decimal& value) {
    if (row.table->find(column) && row.has(column)) value = row.decimal(column);
  };
  if (row.has("cooldown")) rank.cooldown = linker.ticks(row, "cooldown");
  read("phy_damage", rank.phy_damage);
  read("magic_damage", rank.magic_damage);
  read("atk_scale", rank.atk_scale);
  read("power", rank.power);
  read("cost_scale", rank.cost_scale);
}

sim::Shot shot_of(const Linker& linker, const Row& row) {
  return {.projectile = linker.ordinal_of<sim::ProjectileIndex>(row, "projectile"),
          .origin = row.choice<sim::ShotOrigin>("origin"),
          .offset = point_of(row),
          .at_chest = !row.has("y"),
          .count = row.whole("count"),
          .fan = Angle::from(row.decimal("fan")),
          .half_spread = Angle::from(row.decimal("spread")) / 2,
          .stagger = row.decimal("stagger")};
}

/// On level ground, and with no wall in the way.
Fixed reach_of(const sim::ProjectileType& type, int tick_rate) {
  if (type.is_area()) return type.radius;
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
  const auto is_for_target = [](const sim::Link& link) {
    return link.on <= sim::Occasion::release && link.to == sim::Recipient::target;
  };
  if (skill.targeting != sim::Targeting::self && skill.targets != sim::Side::allies &&
      std::ranges::any_of(skill.effects, is_for_target))
    reach = skill.target_range;
  return std::min(reach, skill.target_range);
}

sim::Skill skill_of(const Linker& linker, const Row& row, const Names& groups, const sim::Definitions& out) {
  const Pack& pack = linker.pack;
  const std::string_view id = row.text("id");
  const std::uint32_t group = groups.ordinal(row.text("cooldown_group"));
  sim::Skill skill{
      .id = std::string(id),
      .hit_max = if_given(row, "hit_max", &Row::whole),
      .range = if_given(row, "range", &Row::fixed),
      .charges = row.whole("charges"),
      .group = group == 0 ? 0 : group + static_cast<std::uint32_t>(pack["skills"].rows.size()),
      .group_cooldown = row.has("group_cooldown") ? std::optional(linker.ticks(row, "group_cooldown")) : std::nullopt,
      .commit = row.choice<sim::Commit>("paid_at"),
      .standing = row.choice<sim::Standing>("standing"),
      .tags = linker.tag_test(row),
      .ignores_silence = row.flag("ignores_silence"),
      .weapon = linker.ordinal_of<sim::ItemIndex>(row, "weapon"),
      .ammo = row.whole("ammo"),
      .targeting = row.choice<sim::Targeting>("targeting"),
      .targets = row.choice<sim::Side>("targets"),
      .target_range = row.fixed("target_range"),
      .needs_target = row.flag("needs_target"),
      .charge_time = linker.ticks(row, "charge_time"),
      .charge_power = row.decimal("charge_power"),
      .compensation = row.choice<sim::Compensation>("lag_compensation"),
      .effects = links_of(linker, pack["skill_effects"].starting_with(id), "effect", sim::Occasion::begin)};
  read_rank(linker, row, skill.ranks.front());
  for (const Row* level : ordered_by("level", pack["skill_levels"].starting_with(id))) {
    sim::Rank rank = skill.ranks.back();
    rank.level = level->whole("level");
    read_rank(linker, *level, rank);
    skill.ranks.push_back(rank);
  }
  for (const Row& cost : pack["skill_costs"].starting_with(id)) {
    skill.costs.push_back({linker.ordinal_of<sim::ResourceIndex>(cost, "resource"), cost.choice<sim::Payment>("per"),
                           cost.decimal("amount")});
  }
  for (const Row& shot : pack["shots"].starting_with(id)) skill.shots.push_back(shot_of(linker, shot));
  for (const Row& link : pack["skill_links"].starting_with(id))
    skill.linked.push_back(linker.ordinal_of<sim::SkillIndex>(link, "linked"));
  skill.reach = reach_of(skill, out);
  return skill;
}

sim::Item item_of(const Linker& linker, const Row& row, const Names& places) {
  return {.id = std::string(row.text("id")),
          .kind = row.choice<sim::ItemKind>("kind"),
          .stack = stack_of(row),
          .place = places.ordinal(row.text("equip_slot")),
          .moveset = linker.initial_of(row, "moveset"),
          .layer = static_cast<std::uint8_t>(row.whole("layer")),
          .tags = linker.tags(row, "tags"),
          .passive = linker.ordinal_of<sim::EffectIndex>(row, "passive"),
          .effect = linker.ordinal_of<sim::EffectIndex>(row, "effect"),
          .magazine = row.whole("magazine"),
          .ammo = linker.ordinal_of<sim::ItemIndex>(row, "ammo"),
          .skills = linker.slotted_skills("item_skills", row.text("id"))};
}

}  // namespace

void compile_abilities(const Linker& linker, sim::Definitions& out) {
  const auto compile_each = [&](std::string_view table, auto& list, auto compile_row) {
    list.emplace_back();
    for (const Row& row : linker.pack[table].rows) list.push_back(compile_row(row));
  };
  const Names groups = names_in(linker.pack["skills"].rows, "cooldown_group");
  const Names places = names_in(linker.pack["items"].rows, "equip_slot");
  compile_each("resources", out.resources, [](const Row& row) { return std::string(row.text("id")); });
  compile_each("projectiles", out.projectiles, [&](const Row& row) { return projectile_of(linker, row); });
  compile_each("effects", out.effects, [&](const Row& row) { return effect_of(linker, row); });
  compile_each("skills", out.skills, [&](const Row& row) { return skill_of(linker, row, groups, out); });
  compile_each("items", out.items, [&](const Row& row) { return item_of(linker, row, places); });
}

}  // namespace riposte::pack
