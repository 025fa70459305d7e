#include "sim/defs/packed_definitions.hpp"

#include "core/packing.hpp"
#include "sim/formulas/validate_formula.hpp"

namespace riposte {
namespace {

/// Far beyond any column's range, and yet too little to overflow when a track or an arena is built.
bool is_modest(const Vec3& v) {
  constexpr Fixed most = sim::world_reach * 2;
  return std::ranges::all_of(std::array{v.x, v.y, v.z}, [&](Fixed part) { return -most <= part && part <= most; });
}

}  // namespace

template <>
struct Rebuilding<sim::Track> {
  static_assert(member_count<sim::Track> == 5, "a new member must be stored here, unless make_track works it out");
  struct Stored {
    std::string id;
    std::vector<sim::TrackKey> keys;
  };

  static Stored store(const sim::Track& track) { return {track.id, track.keys}; }

  static std::optional<sim::Track> rebuild(Stored stored, MemoryBudget& budget) {
    const std::vector<sim::TrackKey>& keys = stored.keys;
    if (keys.empty() || keys.front().time < Decimal{} || keys.back().time > Decimal::whole(1) ||
        std::ranges::adjacent_find(keys, std::ranges::greater_equal{}, &sim::TrackKey::time) != keys.end() ||
        !std::ranges::all_of(keys, [](const sim::TrackKey& key) { return is_modest(key.base) && is_modest(key.tip); }))
      return std::nullopt;
    sim::Track track = sim::make_track(std::move(stored.id), std::move(stored.keys));
    if (!budget.spend(track.arcs.capacity() * sizeof(sim::Arc) + track.samples.capacity() * sizeof(track.samples[0])))
      return std::nullopt;
    return track;
  }
};

template <>
struct Rebuilding<sim::SharedLevel> {
  using Stored = std::string;

  static Stored store(const sim::SharedLevel& level) {
    return level ? Stored(level->bytes().begin(), level->bytes().end()) : Stored();
  }

  static std::optional<sim::SharedLevel> rebuild(const Stored& bytes, MemoryBudget& budget) {
    if (bytes.empty()) return sim::SharedLevel{};
    constexpr std::uint64_t bytes_for_a_byte = 10;
    if (!budget.spend(bytes.size() * bytes_for_a_byte)) return std::nullopt;
    const auto level = sim::Level::read({bytes.begin(), bytes.end()});
    return level ? std::optional(sim::SharedLevel{*level}) : std::nullopt;
  }
};

/// It is built again wherever it is needed.
template <>
struct Rebuilding<sim::NavMeshCache> {
  using Stored = bool;

  static Stored store(const sim::NavMeshCache& /*cache*/) { return false; }

  static std::optional<sim::NavMeshCache> rebuild(Stored /*nothing*/, MemoryBudget& /*budget*/) {
    return sim::NavMeshCache();
  }
};

template <>
struct Rebuilding<sim::SolidIndex> {
  using Stored = std::vector<sim::Solid>;

  static const Stored& store(const sim::SolidIndex& solids) { return solids.all(); }

  static std::optional<sim::SolidIndex> rebuild(Stored solids, MemoryBudget& budget) {
    const auto is_sound = [](const sim::Solid& solid) {
      const Vec3 size{solid.half_width, solid.height, solid.half_depth};
      const Vec3 facing{solid.facing.sin, zero, solid.facing.cos};
      return is_modest(solid.base) && is_modest(size) && std::min({size.x, size.y, size.z}) >= zero &&
             is_modest(facing) && within(facing, one * 2) && is_modest(solid.travel);
    };
    // The index of 64 solids, or of fewer, takes less than this.
    constexpr std::size_t index_bytes = 8192;
    if (solids.size() > sim::max_solids || !std::ranges::all_of(solids, is_sound) ||
        !budget.spend((solids.size() + 63) / 64 * index_bytes))
      return std::nullopt;
    return sim::SolidIndex(std::move(solids));
  }
};

}  // namespace riposte

namespace riposte::sim {
namespace {

/// The memory that unpacked tables may take.
constexpr MemoryBudget tables_budget{std::uint64_t{768} << 20};

constexpr std::size_t tables_heading_bytes = sizeof(rules_version) + sizeof(std::uint64_t);
constexpr std::size_t tables_checksum_bytes = sizeof(std::uint64_t);

bool is_listed(const Definitions& in, StateIndex index) { return number(index) < in.states.size(); }
bool is_listed(const Definitions& in, TrackIndex index) { return number(index) < in.tracks.size(); }
bool is_listed(const Definitions& in, CurveIndex index) { return number(index) < in.curves.size(); }
bool is_listed(const Definitions& in, SlotIndex index) { return number(index) <= in.slots.size(); }
bool is_listed(const Definitions& in, CueIndex index) { return number(index) < in.cues.size(); }
bool is_listed(const Definitions& in, UnitTypeIndex index) { return number(index) < in.unit_types.size(); }
bool is_listed(const Definitions& in, SkillIndex index) { return number(index) < in.skills.size(); }
bool is_listed(const Definitions& in, ResourceIndex index) { return number(index) < in.resources.size(); }
bool is_listed(const Definitions& in, EffectIndex index) { return number(index) < in.effects.size(); }
bool is_listed(const Definitions& in, ProjectileIndex index) { return number(index) < in.projectiles.size(); }
bool is_listed(const Definitions& in, ItemIndex index) { return number(index) < in.items.size(); }
bool is_listed(const Definitions& in, AiIndex index) { return number(index) < in.ais.size(); }
bool is_listed(const Definitions& in, ModeIndex index) { return number(index) < in.modes.size(); }
bool is_listed(const Definitions& in, FormulaIndex index) { return number(index) < in.formulas.size(); }
bool is_listed(const Definitions& in, StatIndex index) { return number(index) < in.stats.size(); }
bool is_listed(const Definitions& in, VariableIndex index) { return number(index) < in.variables.size(); }
bool is_listed(const Definitions& in, TimerIndex index) { return number(index) < in.timers.size(); }
bool is_listed(const Definitions& in, ZoneIndex index) { return number(index) < in.zones.size(); }
bool is_listed(const Definitions& in, PartIndex index) { return number(index) < in.parts.size(); }
bool is_listed(const Definitions& in, AttachmentIndex index) { return number(index) < in.attachments.size(); }
bool is_listed(const Definitions& in, DamageTypeIndex index) { return number(index) < in.damage_types.size(); }

bool has_sound_rows(const State& state, const Definitions& definitions) {
  const auto has_subject = [&](const Transition& row) {
    const auto [kind, subject] = row.trigger;
    if (kind == TriggerKind::sequence) return subject < definitions.sequences.size();
    return subject < (names_tag(kind) ? max_tags : max_buttons);
  };
  const auto is_of_inputs = [&](const TriggerRun& run) {
    return std::uint64_t{run.first} + run.count <= state.inputs.size();
  };
  return std::ranges::all_of(state.inputs, has_subject) && std::ranges::all_of(state.runs, is_of_inputs);
}

bool is_sound_zone(const ZoneShape& shape) {
  const Vec3 facing{shape.facing.sin, zero, shape.facing.cos};
  return shape.zone != ZoneIndex::none && is_modest(shape.base) && is_modest(facing) && within(facing, one * 2) &&
         is_modest({shape.half_width, shape.height, shape.half_depth});
}

bool has_sound_formulas(const Definitions& in) {
  const auto has_all_stats = [&](const UnitType& type) { return type.stats.size() + 1 == in.stats.size(); };
  return !in.variables.empty() && !in.loadouts.empty() && !in.timers.empty() && in.stats.size() <= max_stats + 1 &&
         in.damage_types.has(magic_damage) && in.zones.size() <= max_zones + 1 &&
         std::ranges::all_of(in.unit_types, has_all_stats) &&
         std::ranges::all_of(in.formulas, [&](const Formula& formula) { return is_safe_to_run(formula, in); });
}

/// Blanks the formulas that nothing leads to, and takes from the rest what only an explanation needs.
void trim_formulas(Definitions& definitions) {
  std::vector<bool> is_used(definitions.formulas.size());
  for_each_id(definitions, [&]<class Index>(Index index) {
    if constexpr (std::is_same_v<Index, FormulaIndex>) is_used[number(index)] = true;
  });
  for (std::size_t i = 0; i < is_used.size(); ++i) {
    Formula& formula = definitions.formulas.at(i);
    formula =
        is_used[i] ? Formula{formula.code, formula.least, formula.most, formula.reads_target, formula.sets} : Formula{};
  }
}

/// Whether all that the simulation follows as an index, typed or not, leads somewhere.
bool has_sound_indices(const Definitions& in) {
  bool are_listed = true;
  for_each_id(in, [&](auto index) { are_listed = are_listed && is_listed(in, index); });
  const auto has_routes = [](const Arena& arena) {
    return std::ranges::none_of(arena.routes, [](const Route& route) { return route.stops.empty(); }) &&
           std::ranges::all_of(arena.spawn_points,
                               [&](const SpawnPoint& at) { return at.route <= arena.routes.size(); }) &&
           std::ranges::all_of(arena.zones, is_sound_zone) && arena.max_gradient > zero &&
           arena.max_gradient <= Fixed::whole(10);
  };
  const auto has_steps = [](const Sequence& each) {
    return !each.steps.empty() && each.steps.size() <= max_sequence_steps;
  };
  return are_listed && has_sound_formulas(in) && !in.arenas.empty() && !in.modes.empty() && !in.skills.empty() &&
         !in.effects.empty() && !in.projectiles.empty() && !in.items.empty() && !in.attachments.empty() &&
         in.buttons.size() <= max_buttons && in.sequences.size() <= max_sequences &&
         std::ranges::all_of(in.sequences, has_steps) && std::ranges::all_of(in.arenas, has_routes) &&
         std::ranges::all_of(in.states, [&](const State& state) { return has_sound_rows(state, in); }) &&
         std::ranges::all_of(in.items, [](const Item& item) { return item.layer < max_layers; }) &&
         std::ranges::none_of(in.skills, [](const Skill& skill) { return skill.ranks.empty(); }) &&
         std::ranges::none_of(in.curves, [](const Curve& curve) { return curve.empty() || curve[0].time != zero; });
}

}  // namespace

Bytes pack_definitions(const Definitions& definitions, ArenaIndex arena) {
  Definitions known = definitions;
  known.arenas.resize(1);
  if (arena != ArenaIndex::open_floor) known.arenas.push_back(definitions.arenas[arena]);
  known.arenas.back().routes.clear();
  for (SpawnPoint& point : known.arenas.back().spawn_points) point.route = 0;
  for (Mode& mode : known.modes) {
    mode.waves.clear();
    mode.rules.clear();
    mode.routes.clear();
    mode.occasions = 0;
  }
  known.ais.resize(1);
  for_each_id(known, []<class Index>(Index& index) {
    if constexpr (std::is_same_v<Index, AiIndex>) index = AiIndex::none;
  });
  trim_formulas(known);
  return pack_definitions_with_secrets(known);
}

Bytes pack_definitions_with_secrets(const Definitions& definitions) {
  Bytes out;
  put_little_endian(out, rules_version);
  put_little_endian(out, layout_of<Definitions>());
  put_value(out, definitions);
  put_little_endian(out, hash_of_bytes(out));
  return out;
}

Result<Definitions> unpack_definitions(ByteView bytes) {
  const Error damaged{"the tables for prediction are damaged, or too large"};
  if (bytes.size() < tables_heading_bytes + tables_checksum_bytes) return damaged;
  if (const auto version = little_endian_at<std::uint32_t>(bytes, 0);
      version != rules_version || little_endian_at<std::uint64_t>(bytes, sizeof(version)) != layout_of<Definitions>()) {
    return Error{"the predictor is of another release than the server (its rules are version " +
                 std::to_string(rules_version) + ", and the server's are version " + std::to_string(version) +
                 "): use the predictor that came with the server"};
  }
  const ByteView checked = bytes.first(bytes.size() - tables_checksum_bytes);
  if (hash_of_bytes(checked) != little_endian_at<std::uint64_t>(bytes, checked.size())) return damaged;

  Definitions definitions;
  Unpacker unpacker(checked.subspan(tables_heading_bytes), tables_budget);
  unpacker.take(definitions);
  if (!unpacker.is_sound() || !unpacker.is_at_end() || !has_sound_indices(definitions) ||
      definitions.tick_rate < min_tick_rate || definitions.tick_rate > max_tick_rate)
    return damaged;
  return definitions;
}

}  // namespace riposte::sim
