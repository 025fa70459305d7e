#include <algorithm>
#include <tuple>

#include "sim/stances.hpp"

namespace riposte::sim {
namespace {

/// The one place where a sweep learns how a victim moved.
Target target_of(const Turn& turn, const Unit& victim) {
  const Path& path = turn.footing_of(victim).path;
  const UnitType& type = turn.type_of(victim);
  return {path.from, path.to, type.radius, type.height};
}

/// At least the length of a path on the ground, without a root.
Fixed ground_covered(const Path& path) { return abs(path.to.x - path.from.x) + abs(path.to.z - path.from.z); }

class Sweeper {
 public:
  explicit Sweeper(const Turn& turn) : turn_(turn) {}

  /// `hitboxes` are those of one strike.
  void sweep_strike(const Unit& attacker, const Skill& skill, std::span<const Hitbox> hitboxes) {
    const Span span = last_span(attacker.machine, turn_.state_of(attacker));
    const auto is_open = [&](const Hitbox& hitbox) { return hitbox.window.open_on(span); };
    if (std::ranges::none_of(hitboxes, is_open)) return;

    const std::span<const Touch> touched = touched_by(attacker, hitboxes.front().strike);
    const std::size_t most = skill.hit_max ? static_cast<std::size_t>(*skill.hit_max) : max_units;
    if (touched.size() >= most) return;

    turn_.scratch.candidates.clear();
    for (const Hitbox& hitbox : hitboxes) {
      if (is_open(hitbox)) sweep_hitbox(attacker, hitbox, touched);
    }
    keep_first(attacker, most - touched.size());
  }

  void report_overflow() const {
    if (lost_ > 0) turn_.emit({.kind = EventKind::overflow, .subject = number(Pool::touches), .amount = lost_});
  }

 private:
  std::span<const Touch> touched_by(const Unit& attacker, std::int32_t strike) const {
    const auto found =
        std::ranges::equal_range(turn_.world.touches, std::pair{attacker.id, strike}, {}, [](const Touch& t) {
          return std::pair{t.attacker, t.strike};
        });
    return {found.begin(), found.end()};
  }

  /// Builds the grid when the first blade of the tick needs it.
  void survey() {
    if (surveyed_) return;
    surveyed_ = true;
    turn_.scratch.grid.rebuild(turn_.world.units);
    for (const Unit& unit : turn_.world.units) {
      widest_ = std::max(widest_, turn_.type_of(unit).radius + ground_covered(turn_.footing_of(unit).path));
    }
  }

  bool is_target(const Unit& attacker, const Unit& victim, std::span<const Touch> touched) const {
    return victim.id != attacker.id && (victim.team != attacker.team || turn_.world.friendly_fire) &&
           !std::ranges::binary_search(touched, victim.id, {}, &Touch::victim) && !is_invulnerable(turn_, victim);
  }

  void sweep_hitbox(const Unit& attacker, const Hitbox& hitbox, std::span<const Touch> touched) {
    survey();
    Scratch& scratch = turn_.scratch;
    const State& state = turn_.state_of(attacker);
    const Track& track = turn_.definitions.tracks[hitbox.track];
    const Path& path = turn_.footing_of(attacker).path;
    bool begun = false;
    const Fixed reach = track.reach + hitbox.radius + ground_covered(path) + widest_;
    scratch.grid.for_each_near(attacker.position, reach, [&](std::size_t place) {
      const Unit& victim = turn_.world.units[place];
      if (!is_target(attacker, victim, touched)) return;
      if (!begun) {
        const Clock clock{attacker.machine.before, speed_in(turn_.type_of(attacker), state), state.ticks};
        scratch.swing.begin(hitbox, track, clock, path);
        begun = true;
      }
      if (const auto moment = scratch.swing.first_contact(target_of(turn_, victim))) {
        scratch.candidates.push_back({.attacker = static_cast<std::uint32_t>(turn_.world.place_of(attacker)),
                                      .victim = static_cast<std::uint32_t>(place),
                                      .hitbox = &hitbox,
                                      .moment = *moment});
      }
    });
  }

  /// Keeps each victim's first contact, and of those the first `room`.
  void keep_first(const Unit& attacker, std::size_t room) {
    std::vector<Contact>& found = turn_.scratch.candidates;
    std::ranges::sort(found, {}, [](const Contact& c) { return std::tuple{c.victim, c.moment, c.hitbox}; });
    found.erase(std::ranges::unique(found, {}, &Contact::victim).begin(), found.end());
    std::ranges::sort(found, {}, [&](const Contact& c) {
      return std::tuple{c.moment, length_squared(turn_.world.units[c.victim].position - attacker.position), c.victim};
    });
    std::vector<Contact>& contacts = turn_.scratch.contacts;
    const std::size_t wanted = std::min(room, found.size());
    const std::size_t kept = std::min(wanted, max_touches - turn_.world.touches.size() - contacts.size());
    lost_ += static_cast<std::int64_t>(wanted - kept);
    contacts.insert(contacts.end(), found.begin(), found.begin() + static_cast<std::ptrdiff_t>(kept));
  }

  const Turn& turn_;
  bool surveyed_ = false;
  Fixed widest_;  ///< The furthest that any body was, during this tick, from where its unit now stands.
  std::int64_t lost_ = 0;
};

void forget_finished_strikes(World& world) {
  std::erase_if(world.touches, [&](const Touch& touch) {
    const Unit* attacker = world.find(touch.attacker);
    return attacker == nullptr || attacker->machine.entries != touch.entry;
  });
}

}  // namespace

void sweep(const Turn& turn) {
  forget_finished_strikes(turn.world);
  turn.scratch.contacts.clear();
  Sweeper sweeper(turn);
  for (const Unit& attacker : turn.world.units) {
    const State& state = turn.state_of(attacker);
    if (state.hitboxes.empty() || !attacker.alive() || turn.is_frozen(attacker)) continue;
    const SlottedSkill* skill = skill_for(turn.type_of(attacker), state);
    if (skill == nullptr) continue;
    for (auto first = state.hitboxes.begin(); first != state.hitboxes.end();) {
      const auto last = std::ranges::upper_bound(first, state.hitboxes.end(), first->strike, {}, &Hitbox::strike);
      sweeper.sweep_strike(attacker, turn.definitions.skills[skill->skill], {first, last});
      first = last;
    }
  }
  sweeper.report_overflow();
}

}  // namespace riposte::sim
