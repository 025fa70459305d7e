#include "lab/balance/balance_match.hpp"

#include <set>

#include <fmt/core.h>

#include "core/text.hpp"
#include "io/parse_number.hpp"
#include "lab/limits.hpp"
#include "lab/scenario/play.hpp"
#include "pack/compile/look_up.hpp"
#include "sim/state/derived_stats.hpp"

namespace riposte::lab {
namespace {

/// Where there are no spawn points, the sides stand in rows of this many, and face each other.
constexpr int row_width = 8;
constexpr std::int64_t spacing_mm = 1500;

/// Takes `sign` and a number from 1 to `most` off the end of `text`, if it has that sign. False if the number is bad.
bool take_suffix(std::string_view& text, char sign, int most, int& value) {
  const std::size_t at = text.rfind(sign);
  if (at == std::string_view::npos) return true;
  value = io::parse_number<int>(text.substr(at + 1)).value_or(0);
  text = text.substr(0, at);
  return value >= 1 && value <= most;
}

/// All that a skill can lead to, without another skill being released.
struct SkillReach {
  const sim::Definitions& definitions;
  std::set<sim::ProjectileIndex> projectiles{sim::ProjectileIndex::none};
  std::set<sim::EffectIndex> effects{sim::EffectIndex::none};

  void add(sim::ProjectileIndex projectile) {
    if (!projectiles.insert(projectile).second) return;
    add(definitions.projectiles[projectile].splash);
    add(definitions.projectiles[projectile].applies);
  }
  void add(sim::EffectIndex effect) {
    if (!effects.insert(effect).second) return;
    for (const sim::EffectTrigger& trigger : definitions.effects[effect].triggers) add(trigger.effect);
  }
};

bool has_one_side_left(const sim::World& world) {
  const auto stands = [&](int team) {
    return std::ranges::any_of(world.units, [&](const sim::Unit& unit) {
      return unit.team == team && unit.alive() && unit.master == UnitId::none;
    });
  };
  return !stands(1) || !stands(2);
}

}  // namespace

Result<Side> parse_side(const std::string& text, const sim::Definitions& definitions) {
  if (sim::find_id(definitions.unit_types, text)) return Side{text, {{text}}};
  Side side{text};
  int total = 0;
  for (std::size_t start = 0; start <= text.size();) {
    std::string_view part = std::string_view(text).substr(start, text.find('+', start) - start);
    start += part.size() + 1;
    Side::Member member;
    const bool is_read =
        take_suffix(part, '*', max_side_units, member.count) && take_suffix(part, '@', sim::max_level, member.level);
    total += is_read ? member.count : 0;
    if (!is_read || total > max_side_units)
      return Error{fmt::format("must be like knight+mage@3*2, with levels to {} and at most {} units", sim::max_level,
                               max_side_units)};
    member.unit = trimmed(part);
    side.members.push_back(std::move(member));
  }
  return side;
}

/// Follows one match's events.
class BalanceMatch::Scorer {
 public:
  Scorer(const BalanceMatch& match, bool is_swapped)
      : match_(match), definitions_(match.content_->definitions), is_swapped_(is_swapped) {}

  void see(const sim::World& world, std::span<const Event> events) {
    if (teams_.size() < number(world.last_id)) {
      for (const sim::Unit& unit : world.units) teams_[unit.id] = unit.team;
    }
    // A blade's skill is noted from its unit's state, since it need have no release.
    for (const Event& event : events) {
      const sim::Unit* unit = event.kind == EventKind::state ? world.find(event.unit) : nullptr;
      if (const sim::SlottedSkill* begun =
              unit == nullptr ? nullptr : sim::skill_in(*unit, definitions_.states.at(event.subject).slot))
        note_use(event, begun->skill, event.subject);
      if (event.kind == EventKind::release) last_uses_[{event.unit, sim::SkillIndex{event.subject}}] = ++uses_;
    }
    for (const Event& event : events) {
      if (event.kind == EventKind::death) note_death(event.unit, events);
    }
    for (const Event& event : events) count(event, world);
    deaths_.clear();
    hp_before_.resize(number(world.last_id) + 1);
    for (const sim::Unit& unit : world.units) hp_before_.at(number(unit.id)) = unit.hp;
  }

  std::size_t side_of_team(int team) const { return (team == 2) != is_swapped_ ? 1 : 0; }

  Outcome outcome;

 private:
  /// On the tick of a unit's death.
  struct Death {
    double dealt = 0;
    double needed = 0;  ///< To kill it.
  };

  static bool harms(const Event& event) {
    return (is_contact(event.kind) || event.kind == EventKind::damage) && event.amount > 0;
  }

  void note_death(UnitId unit, std::span<const Event> events) {
    if (number(unit) >= hp_before_.size() || hp_before_[number(unit)] == 0) return;
    Death& death = deaths_[unit] = {.needed = static_cast<double>(hp_before_[number(unit)])};
    for (const Event& event : events) {
      if (event.other != unit) continue;
      if (harms(event)) death.dealt += static_cast<double>(event.amount);
      if (event.kind == EventKind::absorb || event.kind == EventKind::heal)
        death.needed += static_cast<double>(event.amount);
    }
  }

  /// Blows that kill together share what it took, so that a finishing move does not dwarf all other skills.
  double without_overkill(const Event& event) const {
    const auto amount = static_cast<double>(event.amount);
    const auto death = deaths_.find(event.other);
    return death == deaths_.end() ? amount : amount * std::min(1.0, death->second.needed / death->second.dealt);
  }

  void note_use(const Event& event, sim::SkillIndex skill, std::uint32_t state) {
    last_uses_[{event.unit, skill}] = ++uses_;
    state_skills_[{event.unit, state}] = skill;
  }

  void count(const Event& event, const sim::World& world) {
    if (event.kind == EventKind::respawn) first_harm_.erase(event.unit);
    const sim::Unit* dead = event.kind == EventKind::death ? world.find(event.unit) : nullptr;
    if (dead != nullptr && dead->master == UnitId::none && first_harm_.contains(dead->id))
      outcome.kills.at(1 - side_of_team(dead->team)).push_back(static_cast<Ticks>(event.tick - first_harm_[dead->id]));
    if (!harms(event)) return;
    if (!teams_.contains(event.unit) || !teams_.contains(event.other) || teams_[event.unit] == teams_[event.other])
      return;
    first_harm_.emplace(event.other, event.tick);
    outcome.damage.at(side_of_team(teams_[event.unit]))[skill_behind(event, world)] += without_overkill(event);
  }

  /// Of the skills that can lead to a projectile or an effect, the one that the unit used last.
  std::string skill_behind(const Event& event, const sim::World& world) const {
    if (event.kind != EventKind::damage && event.projectile == 0) return blade_skill(event, world);
    const bool is_effect = event.kind == EventKind::damage;
    std::pair<std::int64_t, sim::SkillIndex> latest{};
    for (const sim::SkillIndex skill :
         is_effect ? match_.effect_skills_.at(event.subject) : match_.projectile_skills_.at(event.projectile)) {
      if (const auto use = last_uses_.find({event.unit, skill}); use != last_uses_.end())
        latest = std::max(latest, {use->second, skill});
    }
    if (latest.first > 0) return definitions_.skills[latest.second].id;
    return is_effect ? definitions_.effects.at(event.subject).id + " (effect)"
                     : definitions_.projectiles.at(event.projectile).id + " (projectile)";
  }

  std::string blade_skill(const Event& event, const sim::World& world) const {
    if (const auto begun = state_skills_.find({event.unit, event.subject}); begun != state_skills_.end())
      return definitions_.skills[begun->second].id;
    const sim::State& state = definitions_.states.at(event.subject);
    const sim::Unit* unit = world.find(event.unit);
    const sim::SlottedSkill* slotted = unit == nullptr ? nullptr : sim::skill_in(*unit, state.slot);
    return slotted == nullptr ? state.id + " (state)" : definitions_.skills[slotted->skill].id;
  }

  const BalanceMatch& match_;
  const sim::Definitions& definitions_;
  bool is_swapped_;
  std::map<UnitId, int> teams_;
  std::map<UnitId, Tick> first_harm_;
  std::vector<std::int32_t> hp_before_;  ///< By id, after the tick before.
  std::map<UnitId, Death> deaths_;
  std::int64_t uses_ = 0;
  std::map<std::pair<UnitId, sim::SkillIndex>, std::int64_t> last_uses_;
  std::map<std::pair<UnitId, std::uint32_t>, sim::SkillIndex> state_skills_;
};

BalanceMatch::BalanceMatch(std::shared_ptr<const replay::Content> content, sim::World empty, int seconds)
    : content_(std::move(content)),
      empty_(std::move(empty)),
      seconds_(seconds),
      projectile_skills_(content_->definitions.projectiles.size()),
      effect_skills_(content_->definitions.effects.size()) {
  const sim::Definitions& definitions = content_->definitions;
  for (std::uint32_t i = 1; i < definitions.skills.size(); ++i) {
    SkillReach reach{definitions};
    for (const sim::Shot& shot : definitions.skills.at(i).shots) reach.add(shot.projectile);
    for (const sim::EffectTrigger& trigger : definitions.skills.at(i).effects) reach.add(trigger.effect);
    for (const sim::ProjectileIndex projectile : reach.projectiles)
      projectile_skills_[number(projectile)].push_back(sim::SkillIndex{i});
    for (const sim::EffectIndex effect : reach.effects) effect_skills_[number(effect)].push_back(sim::SkillIndex{i});
  }
}

Result<BalanceMatch> BalanceMatch::open(std::shared_ptr<const replay::Content> content, const MatchSettings& settings,
                                        const std::vector<Side>& sides) {
  const sim::Definitions& definitions = content->definitions;
  const auto arena = pack::look_up(definitions.arenas, "arena", settings.arena);
  if (!arena) return arena.error();
  const auto mode = pack::look_up(definitions.modes, "mode", settings.mode);
  if (!mode) return mode.error();
  if (const Result<> fits = pack::check_fit(definitions, *mode, *arena); !fits) return fits.error();
  if (definitions.modes[*mode].kind == sim::ModeKind::waves)
    return Error{"the mode " + in_quotes(settings.mode) + " is against waves, not between two sides"};
  for (const Side& side : sides) {
    for (const Side::Member& member : side.members) {
      if (const auto type = pack::look_up(definitions.unit_types, "unit", member.unit); !type) return type.error();
    }
  }
  return BalanceMatch(std::move(content), {.arena = *arena, .mode = *mode}, settings.seconds);
}

/// The gap between the sides, and how far they are out of line, vary with the seed. Otherwise units that roll for
/// nothing would play one match over and over.
Scenario BalanceMatch::scenario_of(const std::array<const Side*, 2>& sides, std::uint64_t seed) const {
  const sim::Definitions& definitions = content_->definitions;
  const sim::Arena& arena = definitions.arenas[empty_.arena];
  Scenario scenario{content_, empty_,
                    Tick{} + definitions.modes[empty_.mode].countdown + seconds_ * definitions.tick_rate};
  scenario.world.seed = seed;
  std::uint32_t drawn = 0;
  RollStream rolls(seed, UnitId::none, 0, drawn);
  const std::int64_t ahead = 3000 + rolls.below(2001);
  const std::int64_t aside = rolls.below(1001) - 500;
  std::vector<sim::Spawn>& spawns = scenario.commands[Tick{}].spawns;
  for (const int team : {1, 2}) {
    const Angle facing = (team == 1 ? Angle{} : half_turn) + (arena.plane == sim::Plane::xy ? quarter_turn : Angle{});
    int rank = 0;
    for (const Side::Member& member : sides.at(static_cast<std::size_t>(team - 1))->members) {
      const sim::UnitTypeIndex type = sim::find_id(definitions.unit_types, member.unit).value_or(sim::UnitTypeIndex{});
      for (int i = 0; i < member.count; ++i, ++rank) {
        const int width = arena.plane == sim::Plane::none ? row_width : 1;
        const std::int64_t file = std::int64_t{(rank % width + 1) / 2} * (rank % 2 == 0 ? 1 : -1);
        const Vec3 place{millimetres(aside + file * spacing_mm), zero, millimetres(-ahead - rank / width * spacing_mm)};
        spawns.push_back({.id = static_cast<UnitId>(spawns.size() + 1),
                          .name = fmt::format("{} {}", member.unit, spawns.size() + 1),
                          .type = type,
                          .team = static_cast<std::uint16_t>(team),
                          .position = arena.on_plane(rotated(place, rotation(facing))),
                          .yaw = facing,
                          .ai = definitions.unit_types[type].ai,
                          .roams = !arena.spawn_points.empty(),
                          .level = member.level});
      }
    }
  }
  return scenario;
}

Result<BalanceMatch::Outcome> BalanceMatch::play(const Side& first, const Side& second, std::uint64_t seed,
                                                 const std::filesystem::path& recording) const {
  const bool is_swapped = (seed % 2 == 0) != (second.name < first.name);
  const std::array sides{is_swapped ? &second : &first, is_swapped ? &first : &second};
  Scorer scorer(*this, is_swapped);
  PlayOptions options{recording,
                      {{"team 1", sides[0]->name}, {"team 2", sides[1]->name}},
                      [&](const Played& so_far, std::span<const Event> events) { scorer.see(so_far.world, events); }};
  if (empty_.mode == sim::ModeIndex::none) options.is_done = has_one_side_left;
  const auto played = lab::play(scenario_of(sides, seed), options);
  if (!played) return played.error();

  const sim::World& world = played->world;
  Outcome& outcome = scorer.outcome;
  outcome.ticks = static_cast<Ticks>(world.tick - Tick{}) - content_->definitions.modes[world.mode].countdown;
  if (world.winner > 0) outcome.winner = scorer.side_of_team(world.winner - 1);
  const auto survivor = std::ranges::find_if(
      world.units, [](const sim::Unit& unit) { return unit.alive() && unit.master == UnitId::none; });
  if (options.is_done && has_one_side_left(world) && survivor != world.units.end())
    outcome.winner = scorer.side_of_team(survivor->team);
  return std::move(outcome);
}

}  // namespace riposte::lab
