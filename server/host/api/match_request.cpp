#include "host/api/match_request.hpp"

#include <fmt/core.h>

#include "core/text.hpp"
#include "host/auth/tokens.hpp"
#include "host/limits.hpp"
#include "match/limits.hpp"
#include "report/spawn_reader.hpp"
#include "sim/collision/collision_world.hpp"

namespace riposte::host {
namespace {

using report::JsonValue;

constexpr std::int32_t usual_wait_seconds = 30;
constexpr std::int32_t usual_abandon_seconds = 120;
constexpr std::int32_t usual_longest_seconds = 4 * 3600;

/// Reads the units that enter one match.
class SpawnListReader {
 public:
  SpawnListReader(const sim::Definitions& definitions, const sim::World& world)
      : definitions_(definitions), arena_(definitions.arenas[world.arena]) {
    for (const sim::Unit& unit : world.units) ++team_sizes_[unit.team];
  }

  sim::Spawn read_seat(const JsonValue& value, std::size_t seat) {
    if (!value.has_only({"player", "cosmetic"}, report::spawn_keys())) return {};
    sim::Spawn spawn = report::read_spawn(value, definitions_);
    spawn.seat = static_cast<std::uint16_t>(seat);
    if (value["player"].required() && !players_.insert(spawn.player).second)
      value["player"].report(in_quotes(spawn.player) + " has a seat already");
    if (spawn.name.empty()) spawn.name = fmt::format("player {}", seat);
    report::read_place(value, arena_, spawn);
    return placed(value, std::move(spawn));
  }

  void read_bots(const JsonValue& value, std::vector<sim::Spawn>& spawns) {
    if (!value.has_only({"count", "ai", "route"}, report::spawn_keys())) return;
    sim::Spawn bot = report::read_spawn(value, definitions_);
    if (!value["ai"]) bot.ai = definitions_.unit_types[bot.type].ai;
    report::read_place(value, arena_, bot);
    const std::uint64_t count = value["count"].whole(1, sim::max_units).value_or(1);
    if (spawns.size() + count > sim::max_units)
      return value.report(fmt::format("would make more than {} units", sim::max_units));
    for (std::uint64_t i = 0; i < count; ++i) {
      spawns.push_back(placed(value, bot));
      if (bot.name.empty()) spawns.back().name = fmt::format("bot {}", ++bots_);
    }
  }

 private:
  /// With no position and no spawn points, each team gathers on a ring round the origin, and faces it.
  sim::Spawn placed(const JsonValue& value, sim::Spawn spawn) {
    const std::int64_t rank = team_sizes_[spawn.team]++;
    if (spawn.roams || value["position"]) return spawn;
    constexpr Angle golden{137'507'764};
    const std::int64_t side = spawn.team + 1;
    const Angle bearing = wrapped({half_turn.raw * side + golden.raw / 2 * (side / 2 - 1) +
                                   quarter_turn.raw * (arena_.plane == sim::Plane::xy ? 1 : 0)});
    const Vec3 offset = forward(wrapped({golden.raw * rank})) * root(product(Fixed::whole(rank), one));
    spawn.position = arena_.on_plane(forward(bearing) * Fixed::whole(-6) + offset);
    if (!value["yaw"]) spawn.yaw = bearing;
    if (sim::CollisionWorld(arena_).fault_in_place(spawn.position) != nullptr && rank == 0)
      value["position"].report("is required, since the arena has no spawn points");
    return spawn;
  }

  const sim::Definitions& definitions_;
  const sim::Arena& arena_;
  std::map<std::uint16_t, std::int64_t> team_sizes_;
  std::set<std::string> players_;
  int bots_ = 0;
};

void read_labels(const JsonValue& value, replay::Labels& labels) {
  for (const std::string& key : value.keys(max_labels)) {
    if (key.empty() || key.size() > max_note_bytes || has_control(key)) {
      value.report(fmt::format("each key must have from 1 to {} bytes, and no control characters", max_note_bytes));
    } else if (!labels.emplace(key, value[key].line(max_note_bytes).value_or("")).second) {
      value[key].report("is the server's own label");
    }
  }
}

void read_hosting(const JsonValue& root, int tick_rate, replay::Hosting& hosting) {
  const auto seconds = [&](const char* key, std::uint64_t least, std::int32_t usual) {
    const auto given = root[key].whole(least, max_match_seconds);
    return given ? static_cast<std::int32_t>(*given) : usual;
  };
  if (const auto rate = root["snapshot_rate"].whole(1, static_cast<std::uint64_t>(tick_rate)))
    hosting.snapshot_interval = snapshot_interval_for(tick_rate, static_cast<int>(*rate));
  if (const auto radius = root["interest_radius"].decimal(0, sim::world_reach_metres))
    hosting.interest_radius =
        static_cast<std::int32_t>((radius->raw * wire::steps_per_metre + Decimal::scale - 1) / Decimal::scale);
  hosting.ai_holds_seats = root["ai_holds_seats"].boolean().value_or(false);
  hosting.wait_seconds = seconds("wait_seconds", 0, usual_wait_seconds);
  hosting.abandon_seconds = seconds("abandon_seconds", 0, usual_abandon_seconds);
  hosting.max_seconds = seconds("max_seconds", 1, usual_longest_seconds);
}

}  // namespace

std::optional<std::string> fault_in_id(std::string_view id) {
  if (is_practice_id(id)) return "is kept for the practice match";
  if (is_match_id(id)) return std::nullopt;
  return fmt::format("must have from 1 to {} letters, digits, - and _, and not start with -", max_match_id_bytes);
}

MatchRequest read_match_request(const JsonValue& root, const ServerContext& context, const std::string& named) {
  if (!root.has_only({"id", "mode", "arena", "tick_rate", "snapshot_rate", "interest_radius", "seed", "friendly_fire",
                      "shared_hit_stop", "seats", "bots", "labels", "ai_holds_seats", "wait_seconds", "abandon_seconds",
                      "max_seconds", "token_seconds"})) {
    return {};
  }
  const std::string id = root["id"].text().value_or(named.empty() ? draw_match_id("match") : named);
  if (!named.empty() && id != named) root["id"].report("must be " + in_quotes(named) + ", or be left out");
  if (const auto fault = fault_in_id(id)) root["id"].report(*fault);
  const auto given_rate = root["tick_rate"].whole(sim::min_tick_rate, sim::max_tick_rate);
  const int tick_rate = given_rate ? static_cast<int>(*given_rate) : context.options.tick_rate;
  MatchRequest wanted{new_match(context.options, context.packs.current(tick_rate), id)};
  replay::Checkpoint& initial = wanted.initial;
  const sim::Definitions& definitions = initial.content->definitions;
  wanted.token_seconds =
      static_cast<std::int64_t>(root["token_seconds"].whole(1, max_match_seconds).value_or(usual_token_seconds));
  initial.world.seed = root["seed"].whole(0, std::numeric_limits<std::uint64_t>::max()).value_or(initial.world.seed);
  read_labels(root["labels"], initial.labels);
  read_hosting(root, tick_rate, initial.hosting);
  report::read_setting(root, definitions, initial.world);

  SpawnListReader reader(definitions, initial.world);
  for (const JsonValue& seat : root["seats"].items(match::max_seats))
    wanted.spawns.push_back(reader.read_seat(seat, wanted.spawns.size() + 1));
  for (const JsonValue& bots : root["bots"].items(sim::max_units)) reader.read_bots(bots, wanted.spawns);
  return wanted;
}

sim::Spawn read_late_seat(const JsonValue& seat, const match::Match& match) {
  SpawnListReader reader(match.content().definitions, match.world());

  return reader.read_seat(seat, match.seats().empty() ? 1 : match.seats().rbegin()->first + std::size_t{1});
}

}  // namespace riposte::host
