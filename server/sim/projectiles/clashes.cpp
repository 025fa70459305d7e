#include "sim/projectiles/projectiles.hpp"

// Clashes are found on each projectile's first straight run of the tick: up to a wall, or a unit that would stop it.

namespace riposte::sim {
namespace {

bool is_instant(const TickContext& ctx, const Projectile& projectile) {
  return type_of(ctx, projectile).kind == ProjectileKind::hitscan;
}

Fixed end_of_run(const TickContext& ctx, const Projectile& projectile, const FlightSegment& segment) {
  const ProjectileType& type = type_of(ctx, projectile);
  if (type.is_area()) return one;
  const Vec3 to = projectile.position + segment.way;
  const Fixed until = std::min(segment.until, first_wall(ctx, projectile, to).value_or(RayHit{one}).share);
  if (passes_everyone(type, projectile)) return until;
  find_path_hits(ctx, projectile, projectile.position, to, is_instant(ctx, projectile) ? one : zero, one);
  const auto passed = static_cast<std::size_t>(projectile.chained < type.chains ? 0 : type.pierce - projectile.pierced);
  return passed < ctx.scratch.path_hits.size() ? std::min(until, ctx.scratch.path_hits[passed].share) : until;
}

/// A hitscan meets another projectile where that ends the tick, and passes another hitscan.
void try_pair(const TickContext& ctx, const ClashCandidate& one_candidate, const ClashCandidate& another) {
  const bool swaps = is_instant(ctx, ctx.world.projectiles[another.place]);
  const ClashCandidate& first = swaps ? another : one_candidate;
  const ClashCandidate& second = swaps ? one_candidate : another;
  const Projectile& a = ctx.world.projectiles[first.place];
  const Projectile& b = ctx.world.projectiles[second.place];
  if (is_instant(ctx, b)) return;
  const Vec3& way_a = ctx.scratch.segments[first.place].way;
  const Vec3& way_b = ctx.scratch.segments[second.place].way;
  const bool instant = is_instant(ctx, a);
  const Vec3 start = a.position - b.position - (instant ? way_b * second.until : Vec3{});
  const auto moment = first_touch(
      {start, start + way_a - (instant ? Vec3{} : way_b), type_of(ctx, a).radius + type_of(ctx, b).radius}, {});
  if (!moment || *moment > first.until || (!instant && *moment > second.until)) return;
  // An area reaches through walls.
  if (ctx.collision.is_clear(a.position + way_a * *moment, b.position + way_b * (instant ? second.until : *moment)))
    ctx.scratch.clashes.push_back({*moment, first.place, second.place});
}

/// Those of different teams whose runs overlap along x, as far as the tick's allowance goes.
void try_pairs(const TickContext& ctx) {
  std::vector<ClashCandidate>& clash_candidates = ctx.scratch.clash_candidates;
  std::ranges::sort(clash_candidates, {}, [](const ClashCandidate& candidate) {
    return std::pair{candidate.least_x.raw, candidate.place};
  });
  for (std::size_t i = clash_candidates.size(); i-- > 0;) {
    const bool has_ally_next =
        i + 1 < clash_candidates.size() && clash_candidates[i + 1].team == clash_candidates[i].team;
    clash_candidates[i].next_of_other_team = has_ally_next ? clash_candidates[i + 1].next_of_other_team : i + 1;
  }
  for (std::size_t i = 0; i < clash_candidates.size(); ++i) {
    for (std::size_t j = i + 1;
         j < clash_candidates.size() && clash_candidates[j].least_x <= clash_candidates[i].most_x;) {
      if (clash_candidates[j].team == clash_candidates[i].team) {
        j = clash_candidates[j].next_of_other_team;
        continue;
      }
      if (++ctx.scratch.clash_pairs > max_clash_pairs)
        return ctx.count_overflow(Pool::clashes, static_cast<std::int64_t>(clash_candidates.size() - i));
      try_pair(ctx, clash_candidates[i], clash_candidates[j++]);
    }
  }
}

/// Those that meet at the very same moment all count, so that the order of launch gives no favour.
void settle_clash(const TickContext& ctx, const Clash& clash) {
  FlightSegment& first = ctx.scratch.segments[clash.first];
  FlightSegment& second = ctx.scratch.segments[clash.second];
  const Projectile& a = ctx.world.projectiles[clash.first];
  const Fixed second_moment = is_instant(ctx, a) ? second.until : clash.moment;
  if (first.until < clash.moment || second.until < second_moment) return;
  const std::int32_t first_rank = type_of(ctx, a).clash;
  const std::int32_t second_rank = type_of(ctx, ctx.world.projectiles[clash.second]).clash;
  if (first_rank <= second_rank) first = {first.way, clash.moment, ImpactKind::clashed};
  if (second_rank <= first_rank) second = {second.way, second_moment, ImpactKind::clashed};
}

}  // namespace

void find_clashes(const TickContext& ctx) {
  Scratch& scratch = ctx.scratch;
  scratch.clash_candidates.clear();
  scratch.clashes.clear();
  scratch.screens.clear();
  scratch.clash_pairs = 0;
  for (std::uint32_t place = 0; place < scratch.segments.size(); ++place) {
    const Projectile& projectile = ctx.world.projectiles[place];
    const ProjectileType& type = type_of(ctx, projectile);
    if (type.clash == 0 || !is_under_way(projectile.stage)) continue;
    const FlightSegment& segment = scratch.segments[place];
    if (type.is_area()) scratch.screens.push_back({&type, projectile.position + segment.way, projectile.source.team});
    scratch.clash_candidates.push_back({place, projectile.position.x + std::min(zero, segment.way.x) - type.radius,
                                        projectile.position.x + std::max(zero, segment.way.x) + type.radius,
                                        end_of_run(ctx, projectile, segment), projectile.source.team});
  }
  try_pairs(ctx);
  std::ranges::sort(scratch.clashes, {}, [](const Clash& c) { return std::tuple{c.moment.raw, c.first, c.second}; });
  for (const Clash& clash : scratch.clashes) settle_clash(ctx, clash);
}

std::optional<Fixed> find_screen(const TickContext& ctx, const Projectile& projectile, const Vec3& to) {
  const ProjectileType& type = type_of(ctx, projectile);
  std::optional<Fixed> first;
  if (type.clash == 0 || ctx.scratch.screens.empty()) return first;
  ctx.scratch.clash_pairs += ctx.scratch.screens.size();
  if (ctx.scratch.clash_pairs > max_clash_pairs) {
    ctx.count_overflow(Pool::clashes);
    return first;
  }
  for (const Screen& screen : ctx.scratch.screens) {
    if (screen.team == projectile.source.team || screen.type->clash <= type.clash) continue;
    const auto share =
        first_touch({projectile.position - screen.centre, to - screen.centre, type.radius + screen.type->radius}, {});
    if (share && (!first || *share < *first) &&
        ctx.collision.is_clear(lerp(projectile.position, to, *share), screen.centre))
      first = share;
  }
  return first;
}

}  // namespace riposte::sim
