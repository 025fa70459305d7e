#include "sim/projectiles/projectiles.hpp"

#include "sim/abilities/targeting.hpp"
#include "sim/combat/stances.hpp"
#include "sim/state/countdown.hpp"

namespace riposte::sim {
namespace {

void emit(const Turn& turn, const Projectile& projectile, Event event, const Vec3& normal) {
  event.unit = projectile.source.unit;
  event.point = in_thousandths<std::int32_t>(projectile.position);
  event.normal = in_thousandths<std::int16_t>(normal);
  event.projectile = number(projectile.type);
  event.thing = projectile.id;
  turn.emit(event);
}

void age_victims(Projectile& projectile) {
  for (Victim& victim : projectile.victims) {
    if (runs_out(victim.again_in)) victim.unit = UnitId::none;
  }
  std::erase_if(projectile.victims, [](const Victim& victim) { return victim.unit == UnitId::none; });
}

/// An aura keeps to its unit, and ends with that unit's life.
Course follow(const Turn& turn, Projectile& aura) {
  const Unit* host = turn.living(aura.target);
  if (host == nullptr) {
    end(turn, aura, Fate::expired);
    return {};
  }
  const Path& path = turn.footing_of(*host).path;
  aura.position = in_reach(path.from + aura.offset);
  return {path.to - path.from};
}

void stay_stuck(const Turn& turn, Projectile& projectile) {
  if (const Unit* host = turn.living(projectile.target)) {
    projectile.position = in_reach(host->position + projectile.offset);
  } else {
    projectile.target = UnitId::none;
  }
  if (--projectile.wait <= 0) end(turn, projectile, Fate::expired);
}

/// Runs its timers, and says where it is going.
Course begin_tick(const Turn& turn, Projectile& projectile) {
  const ProjectileType& type = type_of(turn, projectile);
  if (projectile.stage == Stage::stuck) stay_stuck(turn, projectile);
  if (projectile.stage == Stage::waiting && projectile.wait-- == 0) {
    projectile.wait = 0;
    projectile.stage = Stage::flying;
    emit(turn, projectile, {.kind = EventKind::launch}, projectile.heading);
  }
  if (!is_under_way(projectile.stage)) return {};
  if (type.return_after > 0 && projectile.stage == Stage::flying && projectile.age >= type.return_after)
    turn_back(turn, projectile);
  ++projectile.age;
  age_victims(projectile);
  if (type.kind == ProjectileKind::aura) return follow(turn, projectile);
  return type.is_area() ? Course{} : set_course(turn, projectile);
}

/// It touches all who are in it at any moment of the tick, and whom no wall hides from its centre. If the skill has a
/// `hit_max`, it has room for that many at a time, the nearest first.
void spread(const Turn& turn, Projectile& area, const Course& course) {
  const Vec3 from = area.position;
  const Vec3 to = from + course.way * course.until;
  find_brushes(turn, area, from, to, zero, course.until);
  std::vector<Brush>& brushes = turn.scratch.brushes;
  std::ranges::sort(brushes, {}, [&](const Brush& brush) {
    return std::pair{length_squared(turn.world.units[brush.place].position - to), brush.lot};
  });
  const std::int64_t room = turn.definitions.skills[area.source.skill].hit_max.value_or(max_units);
  for (const Brush& brush : brushes) {
    if (std::ssize(area.victims) >= room) break;
    const Unit& victim = turn.world.units[brush.place];
    area.position = lerp(from, to, brush.share);
    const Impact impact = impact_on(turn, area, victim, course.until * brush.share);
    const Upright body = turn.capsule_of(victim);
    const Vec3 core = impact.point - impact.normal * body.radius;
    if (turn.arena.is_clear(area.position, core) ||
        turn.arena.is_clear(area.position, {core.x, eyes_of(turn, victim).y, core.z}))
      touch(turn, area, victim, impact, length(core - area.position) - body.radius);
  }
  area.position = in_reach(to);
  if (course.fate == Fate::clashed) end(turn, area, course.fate);
}

/// On the next tick, each is carried to where it stood from the projectile when that caught it.
void pull_victims(const Turn& turn, const Projectile& projectile) {
  for (const Victim& victim : projectile.victims) {
    Unit* unit = victim.is_pulled ? turn.living(victim.unit) : nullptr;
    if (unit == nullptr) continue;
    unit->shove = limited(flat(projectile.position + victim.offset - unit->position), most_displacement);
    unit->shove_left = 1;
  }
}

void run(const Turn& turn, Projectile& projectile, const Course& course) {
  if (!is_under_way(projectile.stage)) return;
  const ProjectileType& type = type_of(turn, projectile);
  if (type.is_area()) {
    spread(turn, projectile, course);
  } else {
    fly(turn, projectile, course);
  }
  pull_victims(turn, projectile);
  if (projectile.stage == Stage::gone) return;
  if (projectile.position != in_reach(projectile.position) || projectile.position.y < turn.arena.kill_height) {
    report(turn, projectile, Fate::expired);
    projectile.stage = Stage::gone;
  } else if (is_under_way(projectile.stage) && projectile.age >= type.lifetime) {
    end(turn, projectile, Fate::expired);
  }
}

void clear_away_the_gone(const Turn& turn) {
  for (Projectile& projectile : turn.world.projectiles) {
    if (projectile.stage != Stage::gone || projectile.victims.capacity() == 0) continue;
    projectile.victims.clear();
    turn.scratch.spare_lists.push_back(std::move(projectile.victims));
  }
  std::erase_if(turn.world.projectiles, [](const Projectile& projectile) { return projectile.stage == Stage::gone; });
}

}  // namespace

void move_projectiles(const Turn& turn) {
  std::vector<Projectile>& projectiles = turn.world.projectiles;
  Scratch& scratch = turn.scratch;
  scratch.courses.clear();
  // A splash acts on the tick that makes it. The pack's checks keep splashes from going round in a circle.
  for (std::size_t first = 0; first < projectiles.size();) {
    for (std::size_t i = first; i < projectiles.size(); ++i)
      scratch.courses.push_back(begin_tick(turn, projectiles[i]));
    if (first == 0) find_clashes(turn);
    for (; first < projectiles.size(); ++first) run(turn, projectiles[first], scratch.courses[first]);
    for (Projectile& splash : scratch.splashes) add_projectile(turn, std::move(splash));
    scratch.splashes.clear();
  }
  clear_away_the_gone(turn);
}

void report(const Turn& turn, const Projectile& projectile, Fate fate, const Vec3& normal, UnitId other) {
  emit(turn, projectile, {.kind = EventKind::impact, .other = other, .from = number(fate)}, normal);
}

void end(const Turn& turn, Projectile& projectile, Fate fate, const Vec3& normal, UnitId other) {
  report(turn, projectile, fate, normal, other);
  projectile.stage = Stage::gone;
  const ProjectileIndex splash = type_of(turn, projectile).splash;
  if (splash == ProjectileIndex::none || fate == Fate::caught) return;
  turn.scratch.splashes.push_back({.type = splash,
                                   .source = projectile.source,
                                   .position = in_reach(projectile.position),
                                   .heading = projectile.heading,
                                   .rewind = fate == Fate::expired ? 0 : projectile.rewind});
}

}  // namespace riposte::sim
