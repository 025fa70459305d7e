#include <mutex>

#include "pack/compile/linker.hpp"
#include "pack/load/readings.hpp"

namespace riposte::pack {
namespace {

/// Matches on several threads share an arena.
class LockedNavMeshes final : public sim::NavMeshCache::Store {
 public:
  const sim::NavMesh& find(const sim::Arena& arena, const sim::NavAgent& agent) override {
    const std::scoped_lock lock(mutex_);
    return Store::find(arena, agent);
  }

 private:
  std::mutex mutex_;
};

sim::Arena arena_of(const Linker& linker, const Row& row) {
  sim::Arena arena = terrain_of(linker.pack.sheets(), row);
  arena.nav_meshes = sim::NavMeshCache(std::make_shared<LockedNavMeshes>());
  const Sheet& stops = linker.pack["patrol_stops"];
  const Names routes = names_in(stops.starting_with(arena.id), "route");
  for (const std::string& name : routes.all())
    arena.routes.push_back({name, read_records<sim::PatrolStop>(stops.starting_with(arena.id, name), {&linker})});
  arena.spawn_points =
      read_records<sim::SpawnPoint>(linker.pack["spawn_points"].starting_with(arena.id), {.routes = &routes});
  arena.pickups = linker.records_of<sim::PickupSpot>("pickups", arena.id);
  arena.zones = linker.records_of<sim::ZoneShape>("zones", arena.id);
  return arena;
}

sim::AiProfile ai_of(const Linker& linker, const std::string& id) {
  const Sheet& sheet = linker.pack["ai"];
  const auto rows = sheet.starting_with(id);
  const Row blank{.table = sheet.table, .cells = std::vector<std::string>(sheet.table->columns.size())};
  auto ai = read_record<sim::AiProfile>(rows.empty() ? blank : rows.front(), {&linker},
                                        {.id = id, .attack_buttons = ~sim::Buttons{0}});
  // A pack with no row for `simple` gets the defaults, but for these.
  if (rows.empty()) {
    ai.sight = Fixed::whole(30);
    ai.hunts = true;
    ai.reaction = 0;
  }
  ai.rules = linker.records_of<sim::AiRule>("ai_rules", id);
  std::ranges::reverse(ai.rules);
  return ai;
}

}  // namespace

void compile_matches(const Linker& linker, sim::Definitions& out) {
  out.arenas.emplace_back();
  for (const Row& row : linker.pack["arenas"].rows) out.arenas.push_back(arena_of(linker, row));
  out.ais.emplace_back();
  for (const std::string& id : linker.ais.all()) out.ais.push_back(ai_of(linker, id));
  out.zones.emplace_back();
  for (const std::string& zone : linker.vocabulary.zones().all()) out.zones.push_back(zone);
}

}  // namespace riposte::pack
