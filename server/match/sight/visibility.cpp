#include "match/sight/visibility.hpp"

#include <algorithm>
#include <utility>

#include "core/packing.hpp"
#include "core/prefetch.hpp"
#include "match/limits.hpp"
#include "sim/combat/senses.hpp"
#include "sim/state/variables.hpp"

namespace riposte::match {
namespace {

/// How far a unit may stray before what could not see it is tested again. The tests allow for that much more.
constexpr Fixed anchor_slack = millimetres(750);

/// Seconds between the tests of a projectile.
constexpr Decimal thing_test_seconds{1'000};

bool is_stealthy(const sim::Unit& unit) { return unit.alive() && unit.attributes().stealth.raw > 0; }

/// The entry for `id` in a list by id, or else a new one. `next` goes on through the list as the ids rise.
template <class Entry, class Id, class Key>
Entry carried_over(std::span<const Entry>& next, Id id, Key Entry::*key) {
  while (!next.empty() && next.front().*key < id) next = next.subspan(1);
  return !next.empty() && next.front().*key == id ? next.front() : Entry{id};
}

}  // namespace

bool TeamSight::is_hidden(const std::vector<Tracked>& list, std::uint32_t id) {
  const auto found = std::ranges::lower_bound(list, id, {}, &Tracked::id);
  return found != list.end() && found->id == id && found->is_hidden;
}

bool TeamSight::notices(const Vec3& point, const sim::World& world) const {
  const sim::Definitions& definitions = *definitions_;
  const sim::CollisionWorld collision(definitions.arenas[world.arena], world.variables);
  return !definitions.sight.walls_hide || std::ranges::any_of(players_, [&](std::uint32_t place) {
    const sim::Unit& player = world.units[place];
    const Vec3 head = player.position + Vec3{.y = definitions.unit_types[player.type].height};
    // The point itself may be on a wall.
    const Vec3 near = point + limited(head - point, millimetres(250));
    return within(point - head, definitions.sight.noise_range) || collision.is_clear(head, near, sim::blocks_sight);
  });
}

/// One tick's work.
class Visibility::Update {
 public:
  Update(Visibility& state, const sim::World& world, Ticks lead, bool walls_hide)
      : state_(state),
        world_(world),
        definitions_(state.definitions_),
        collision_(definitions_.arenas[world.arena], state.doors_),
        seconds_(Fixed::ratio(lead, definitions_.tick_rate)),
        hold_(lead + sim::to_ticks(sight_hold_seconds, definitions_.tick_rate)),
        walls_hide_(walls_hide) {}

  std::int64_t untested() const { return std::max<std::int64_t>(0, tests_ - max_sight_tests); }

  void move_anchors(std::span<const Event> events) {
    const bool have_doors_moved = look_ahead_at_doors();
    std::swap(state_.anchors_, state_.old_anchors_);
    state_.anchors_.clear();
    std::span<const Anchor> old = state_.old_anchors_;
    for (const sim::Unit& unit : world_.units) {
      Anchor& anchor = state_.anchors_.emplace_back(carried_over(old, unit.id, &Anchor::unit));
      Roamer now = state_.roaming_->of(unit, seconds_);
      // A unit that is carried goes as far as its parent.
      if (const sim::Unit* parent = world_.find(unit.parent))
        now.reach = std::max(now.reach, state_.roaming_->of(*parent, seconds_).reach);
      const Vec3 stride = flat(unit.position - anchor.course.from);
      const Course course =
          course_of(collision_, now, limited(stride * (seconds_ * definitions_.tick_rate), now.reach));
      if (unit.alive()) now.reach += anchor_slack;
      if (have_doors_moved || now.reach > anchor.roamer.reach + anchor_slack / 4 ||
          !within(now.feet - anchor.roamer.feet, anchor_slack))
        anchor = {unit.id, world_.tick, now};
      anchor.is_noisy = false;
      anchor.course = course;
    }
    for (const Event& event : events) {
      if (event.kind != EventKind::release && !is_contact(event.kind)) continue;
      // A projectile makes its noise where it lands.
      for (const UnitId id :
           {event.projectile == 0 ? event.unit : UnitId::none, is_contact(event.kind) ? event.other : UnitId::none}) {
        if (const sim::Unit* unit = world_.find(id)) state_.anchors_[world_.place_of(*unit)].is_noisy = true;
      }
    }
  }

  /// Players are tested before all others, since they are what a cheat is after.
  void judge_units(TeamSight& sight, bool are_players) {
    if (are_players) list_units(sight);
    for (TeamSight::Tracked& tracked : sight.units_) {
      const sim::Unit& unit = *world_.find(UnitId{tracked.id});
      if ((unit.seat != 0) != are_players) continue;
      if (is_stealthy(unit) && !is_detected(sight, unit)) {
        tracked = {.id = tracked.id, .is_hidden = true};
      } else {
        tracked.is_hidden = walls_hide_ && !is_shown(sight, unit, tracked);
      }
    }
  }

  void judge_things(TeamSight& sight) {
    std::swap(sight.things_, state_.old_tracked_);
    sight.things_.clear();
    std::span<const TeamSight::Tracked> old = state_.old_tracked_;
    for (const sim::Projectile& projectile : world_.projectiles) {
      if (projectile.source.team == sight.team_) continue;
      auto& tracked = sight.things_.emplace_back(carried_over(old, number(projectile.id), &TeamSight::Tracked::id));
      const sim::ProjectileType& type = definitions_.projectiles[projectile.type];
      if (projectile.stage == sim::Stage::stuck ? projectile.target != UnitId::none
                                                : type.kind == sim::ProjectileKind::aura) {
        tracked.is_hidden = sight.hides(projectile.target);
      } else if (tracked.tested < 0 || tracked.is_hidden) {
        tracked.is_hidden = walls_hide_ && sight.hides(projectile.source.unit) && !is_shown(sight, projectile, tracked);
        tracked.tested = std::max<std::int64_t>(0, tracked.tested);
      }
    }
  }

 private:
  /// A client predicts a door that is moving. Returns whether any has changed.
  bool look_ahead_at_doors() {
    if (!collision_.arena.solids.has_movers()) return false;
    std::swap(state_.doors_, state_.old_doors_);
    state_.doors_.clear();
    for (std::uint32_t index = 0; index < definitions_.variables.size(); ++index) {
      const sim::VariableDef& defined = definitions_.variables.at(index);
      if (!defined.moves_solids) continue;
      Decimal value = sim::value_in(world_.variables, definitions_, sim::VariableIndex{index});
      if (defined.follows != sim::VariableIndex::none) {
        const std::int64_t most = (Fixed{defined.rate.raw} * seconds_).raw;
        value.raw +=
            std::clamp(sim::value_in(world_.variables, definitions_, defined.follows).raw - value.raw, -most, most);
      }
      // In eighths, or a lift would have everything tested on every tick.
      constexpr std::int64_t eighth = Decimal::scale / 8;
      state_.doors_.push_back({sim::VariableIndex{index}, 0, {divide_rounded(value.raw, eighth) * eighth}});
    }
    return !std::ranges::equal(state_.doors_, state_.old_doors_, {}, &sim::VariableValue::value,
                               &sim::VariableValue::value);
  }

  void list_units(TeamSight& sight) {
    std::swap(sight.units_, state_.old_tracked_);
    sight.units_.clear();
    const std::uint64_t players = std::exchange(sight.player_ids_, 0);
    sight.players_.clear();
    std::span<const TeamSight::Tracked> old = state_.old_tracked_;
    for (const sim::Unit& unit : world_.units) {
      if (unit.team != sight.team_) {
        sight.units_.push_back(carried_over(old, number(unit.id), &TeamSight::Tracked::id));
      } else if (unit.seat != 0) {
        sight.players_.push_back(static_cast<std::uint32_t>(world_.place_of(unit)));
        sight.player_ids_ = hash_on(sight.player_ids_, number(unit.id));
      }
    }
    if (sight.player_ids_ == players) return;
    for (TeamSight::Tracked& tracked : sight.units_) tracked.tested = -1;
  }

  bool is_detected(const TeamSight& sight, const sim::Unit& unit) const {
    return std::ranges::any_of(world_.units, [&](const sim::Unit& other) {
      return other.team == sight.team_ && other.alive() && !sim::is_concealed(other, unit);
    });
  }

  bool is_out_of_interest(const Roamer& viewer, const Roamer& target) const {
    return world_.sight != zero && !within(flat(target.feet - viewer.feet), world_.sight * 11 / 10 + viewer.reach +
                                                                                target.reach + length(target.flight));
  }

  bool could_see(const Roamer& viewer, const Roamer& target) {
    return !is_out_of_interest(viewer, target) &&
           (++tests_ > max_sight_tests ||
            match::could_see(collision_, viewer, definitions_.sight.camera_distance, target));
  }

  bool is_shown(const TeamSight& sight, const sim::Unit& unit, TeamSight::Tracked& tracked) {
    const sim::SightSettings& settings = definitions_.sight;
    const Anchor& anchor = state_.anchors_[world_.place_of(unit)];
    const Fixed earshot = anchor.is_noisy ? std::max(settings.hearing, settings.noise_range) : settings.hearing;
    // A unit turns toward what it is locked onto, which gives that away.
    const auto is_evident = [&](std::uint32_t place) {
      return world_.units[place].lock == unit.id || world_.units[place].parent == unit.id ||
             unit.parent == world_.units[place].id || within(unit.position - world_.units[place].position, earshot);
    };
    const auto is_in_sight = [&](std::uint32_t place) {
      const Anchor& viewer = state_.anchors_[place];
      if (std::max(viewer.set, anchor.set) - Tick{} > tracked.tested && could_see(viewer.roamer, anchor.roamer))
        return true;
      return (number(world_.tick) + number(unit.id)) % 2 == 0 && !is_out_of_interest(viewer.roamer, anchor.roamer) &&
             will_see(collision_, viewer.course, anchor.course,
                      definitions_.unit_types[unit.type].radius + definitions_.unit_types[unit.type].overhang);
    };
    const bool is_given_away = unit.attributes().stealth.raw < 0 || std::ranges::any_of(sight.players_, is_evident);
    if (!is_given_away && world_.tick < tracked.shown_until) return true;
    if (!is_given_away && std::ranges::none_of(sight.players_, is_in_sight)) {
      tracked.tested = world_.tick - Tick{};
      return false;
    }
    tracked = {tracked.id, world_.tick + hold_};
    return true;
  }

  bool is_shown(const TeamSight& sight, const sim::Projectile& projectile, TeamSight::Tracked& tracked) {
    const Ticks interval = sim::to_ticks(thing_test_seconds, definitions_.tick_rate);
    if (tracked.tested > 0 && world_.tick - Tick{} < tracked.tested + interval) return false;
    tracked.tested = world_.tick - Tick{};
    const Fixed radius = definitions_.projectiles[projectile.type].radius;
    const Fixed flight = projectile.speed * (seconds_ + Fixed::from(thing_test_seconds));
    // An area lies on the ground, which would hide its very centre.
    const Roamer target{projectile.position,
                        radius,
                        std::min(radius, one) + millimetres(50),
                        zero,
                        zero,
                        projectile.heading * std::min(flight, Fixed::whole(100))};
    return std::ranges::any_of(sight.players_, [&](std::uint32_t place) {
      return within(projectile.position - world_.units[place].position, definitions_.sight.hearing + radius) ||
             could_see(state_.anchors_[place].roamer, target);
    });
  }

  Visibility& state_;
  const sim::World& world_;
  const sim::Definitions& definitions_;
  sim::CollisionWorld collision_;
  Fixed seconds_;
  Ticks hold_;
  bool walls_hide_;
  std::int64_t tests_ = 0;
};

std::int64_t Visibility::update(const sim::World& world, std::span<const Event> events, Ticks lead) {
  const bool walls_hide = definitions_.sight.walls_hide_in(definitions_.arenas[world.arena]);
  if (audience_.empty() || world.is_over || (!walls_hide && std::ranges::none_of(world.units, is_stealthy))) {
    teams_.clear();
    return 0;
  }
  std::erase_if(teams_, [&](const TeamSight& sight) { return std::ranges::count(audience_, sight.team()) == 0; });
  for (const std::uint16_t team : audience_) {
    if (of(team) == nullptr)
      teams_.emplace(std::ranges::lower_bound(teams_, team, {}, &TeamSight::team), team, definitions_);
  }
  if (!roaming_) roaming_ = std::make_unique<Roaming>(definitions_);

  Update update(*this, world, lead, walls_hide);
  if (walls_hide) update.move_anchors(events);
  // Each team is first in turn, so that none is always left short of tests.
  const auto each_team = [&](const auto& judge) {
    for (std::size_t i = 0; i < teams_.size(); ++i) judge(teams_[(i + number(world.tick)) % teams_.size()]);
  };
  each_team([&](TeamSight& sight) { update.judge_units(sight, true); });
  each_team([&](TeamSight& sight) {
    update.judge_units(sight, false);
    update.judge_things(sight);
  });
  return update.untested();
}

void Visibility::prefetch() const {
  constexpr std::size_t most_units = 64;
  if (anchors_.size() > most_units || !roaming_) return;
  riposte::prefetch(roaming_.get());
  riposte::prefetch(audience_.data());
  riposte::prefetch(anchors_.data(), anchors_.size() * sizeof(Anchor));
  riposte::prefetch(old_anchors_.data(), old_anchors_.size() * sizeof(Anchor));
  riposte::prefetch(old_tracked_.data());
  for (const TeamSight& sight : teams_) {
    riposte::prefetch(sight.players_.data());
    riposte::prefetch(sight.units_.data(), sight.units_.size() * sizeof(TeamSight::Tracked));
    riposte::prefetch(sight.things_.data());
  }
}

const TeamSight* Visibility::of(std::uint16_t team) const {
  const auto found = std::ranges::lower_bound(teams_, team, {}, &TeamSight::team);
  return found != teams_.end() && found->team() == team ? &*found : nullptr;
}

}  // namespace riposte::match
