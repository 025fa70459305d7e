#include "sim/projectiles/projectiles.hpp"

// Clashes are found on each projectile's first straight run of the tick: up to a wall, or a unit that would stop it.

namespace riposte::sim {
namespace {

bool is_instant(const Turn& turn, const Projectile& projectile) {
  return type_of(turn, projectile).kind == ProjectileKind::hitscan;
}

Fixed end_of_run(const Turn& turn, const Projectile& projectile, const Course& course) {
  const ProjectileType& type = type_of(turn, projectile);
  if (type.is_area()) return one;
  const Vec3 to = projectile.position + course.way;
  const Fixed until = std::min(course.until, turn.arena.first_wall(projectile.position, to).value_or(Entry{one}).share);
  if (passes_everyone(type, projectile)) return until;
  find_brushes(turn, projectile, projectile.position, to, is_instant(turn, projectile) ? one : zero, one);
  const auto passed = static_cast<std::size_t>(projectile.chained < type.chains ? 0 : type.pierce - projectile.pierced);
  return passed < turn.scratch.brushes.size() ? std::min(until, turn.scratch.brushes[passed].share) : until;
}

/// A hitscan meets another projectile where that ends the tick, and passes another hitscan.
void try_pair(const Turn& turn, const Rival& one_rival, const Rival& another) {
  const bool swaps = is_instant(turn, turn.world.projectiles[another.place]);
  const Rival& first = swaps ? another : one_rival;
  const Rival& second = swaps ? one_rival : another;
  const Projectile& a = turn.world.projectiles[first.place];
  const Projectile& b = turn.world.projectiles[second.place];
  if (is_instant(turn, b)) return;
  const Vec3& way_a = turn.scratch.courses[first.place].way;
  const Vec3& way_b = turn.scratch.courses[second.place].way;
  const bool instant = is_instant(turn, a);
  const Vec3 start = a.position - b.position - (instant ? way_b * second.until : Vec3{});
  const auto moment = first_touch(
      {start, start + way_a - (instant ? Vec3{} : way_b), type_of(turn, a).radius + type_of(turn, b).radius}, {});
  if (moment && *moment <= first.until && (instant || *moment <= second.until))
    turn.scratch.clashes.push_back({*moment, first.place, second.place});
}

/// Those of different teams whose runs overlap along x, as far as the tick's allowance goes.
void try_pairs(const Turn& turn) {
  std::vector<Rival>& rivals = turn.scratch.rivals;
  std::ranges::sort(rivals, {}, [](const Rival& rival) { return std::pair{rival.least_x.raw, rival.place}; });
  for (std::size_t i = rivals.size(); i-- > 0;) {
    const bool has_ally_next = i + 1 < rivals.size() && rivals[i + 1].team == rivals[i].team;
    rivals[i].next_of_other_team = has_ally_next ? rivals[i + 1].next_of_other_team : i + 1;
  }
  std::size_t tried = 0;
  for (std::size_t i = 0; i < rivals.size(); ++i) {
    for (std::size_t j = i + 1; j < rivals.size() && rivals[j].least_x <= rivals[i].most_x;) {
      if (rivals[j].team == rivals[i].team) {
        j = rivals[j].next_of_other_team;
        continue;
      }
      if (++tried > max_clash_pairs) return turn.lose(Pool::clashes, static_cast<std::int64_t>(rivals.size() - i));
      try_pair(turn, rivals[i], rivals[j++]);
    }
  }
}

/// Those that meet at the very same moment all count, so that the order of launch gives no favour.
void settle_clash(const Turn& turn, const Clash& clash) {
  Course& first = turn.scratch.courses[clash.first];
  Course& second = turn.scratch.courses[clash.second];
  const Projectile& a = turn.world.projectiles[clash.first];
  const Fixed second_moment = is_instant(turn, a) ? second.until : clash.moment;
  if (first.until < clash.moment || second.until < second_moment) return;
  const std::int32_t first_rank = type_of(turn, a).clash;
  const std::int32_t second_rank = type_of(turn, turn.world.projectiles[clash.second]).clash;
  if (first_rank <= second_rank) first = {first.way, clash.moment, Fate::clashed};
  if (second_rank <= first_rank) second = {second.way, second_moment, Fate::clashed};
}

}  // namespace

void find_clashes(const Turn& turn) {
  Scratch& scratch = turn.scratch;
  scratch.rivals.clear();
  scratch.clashes.clear();
  for (std::uint32_t place = 0; place < scratch.courses.size(); ++place) {
    const Projectile& projectile = turn.world.projectiles[place];
    const ProjectileType& type = type_of(turn, projectile);
    if (type.clash == 0 || !is_under_way(projectile.stage)) continue;
    const Course& course = scratch.courses[place];
    scratch.rivals.push_back({place, projectile.position.x + std::min(zero, course.way.x) - type.radius,
                              projectile.position.x + std::max(zero, course.way.x) + type.radius,
                              end_of_run(turn, projectile, course), projectile.source.team});
  }
  try_pairs(turn);
  std::ranges::sort(scratch.clashes, {}, [](const Clash& c) { return std::tuple{c.moment.raw, c.first, c.second}; });
  for (const Clash& clash : scratch.clashes) settle_clash(turn, clash);
}

}  // namespace riposte::sim
