#include "sim/combat/strike.hpp"

#include <tuple>
#include <utility>

#include "sim/attachments/attachments.hpp"
#include "sim/collision/pose_history.hpp"
#include "sim/collision/swing_bounds.hpp"
#include "sim/combat/add_contact.hpp"
#include "sim/combat/open_windows.hpp"

namespace riposte::sim {
namespace {

/// One tick of the hitboxes that share a strike number. Moments are in ticks from the start of this one.
class Strike {
 public:
  /// `touched` are its records.
  Strike(const TickContext& ctx, const Unit& attacker, const Machine& machine, std::span<const Hitbox> hitboxes,
         std::span<const HitRecord> touched)
      : ctx_(ctx), attacker_(attacker), machine_(machine), hitboxes_(hitboxes), touched_(touched) {}

  void sweep() {
    const std::size_t most = skill_.hit_max ? static_cast<std::size_t>(*skill_.hit_max) : max_units;
    const std::size_t room = most - std::min(most, touched_.size());
    if (room == 0 && std::ranges::none_of(touched_, &HitRecord::is_ready)) return;
    ctx_.scratch.candidates.clear();
    index_records();
    int open = 0;
    for (const Hitbox& hitbox : hitboxes_) {
      if (!is_open(hitbox)) continue;
      ++open;
      find_candidates(hitbox, room > 0);
    }
    if (open > 1) keep_first_of_each_victim();
    if (!ctx_.scratch.candidates.empty()) keep_first(room);
  }

 private:
  bool is_open(const Hitbox& hitbox) const { return hitbox.window.open_on(last_span(machine_, state_)); }
  bool is_held(const Hitbox& hitbox) const {
    return state_.ending == Ending::stay && machine_.time == state_.end && hitbox.window.closes == state_.end;
  }
  bool is_open_at(const Hitbox& hitbox, Fixed moment) const {
    return is_held(hitbox) || moment == zero ||
           machine_.before + (Fixed{clock_.speed} * moment).raw < std::min(hitbox.window.closes, clock_.after + 1);
  }

  const Track& track_of(const Hitbox& hitbox) const { return ctx_.definitions.tracks[hitbox.track]; }
  Source source() const {
    Source source = credited_to_driver(ctx_, source_of(attacker_, ctx_.definitions, machine_.use));
    if (ctx_.definitions.numbers_casts) source.cast = cast_of_swing(machine_);
    return source;
  }

  void index_records() const {
    std::vector<std::uint32_t>& places = ctx_.scratch.record_places;
    places.resize(ctx_.world.units.size());
    for (std::uint32_t i = 0; i < touched_.size(); ++i) {
      if (const Unit* victim = ctx_.world.find(touched_[i].victim)) places[ctx_.place_of(*victim)] = i;
    }
  }

  /// Null if the strike has not touched that unit.
  const HitRecord* record_of(const Unit& victim) const {
    if (touched_.empty()) return nullptr;
    const std::uint32_t place = ctx_.scratch.record_places[ctx_.place_of(victim)];
    return place < touched_.size() && touched_[place].victim == victim.id ? &touched_[place] : nullptr;
  }

  void begin_swing(const Hitbox& hitbox) const {
    ctx_.scratch.swing.begin(hitbox, track_of(hitbox), clock_, path_, ctx_.capsule_of(attacker_), ctx_.collision);
  }

  struct Touch {
    Impact impact;
    const Part* part = nullptr;
  };

  /// Of the swing that has been begun, from the moment `from` on. Of parts that it touches at once, the nearest to the
  /// attacker counts.
  [[gnu::noinline]] std::optional<Touch> first_touch(const Hitbox& hitbox, const SwingBounds* bounds,
                                                     const Unit& victim, const Target& target, Fixed from) const {
    const Swing& swing = ctx_.scratch.swing;
    if (!ctx_.type_of(victim).has_hurtboxes()) {
      const auto impact = swing.first_contact(target, from);
      return impact ? std::optional(Touch{*impact}) : std::nullopt;
    }
    const auto may_touch = [&](const Vec3& start, const Vec3& end, Fixed radius) {
      return bounds == nullptr || ctx_.scratch.brute_force || bounds->may_touch({start, end, radius});
    };
    const auto rank = [&](const Impact& impact) {
      return std::pair{impact.moment, length_squared(flat(impact.point - attacker_.position))};
    };
    std::optional<Touch> first;
    posed_body_of(ctx_, victim, rewind_, target).for_each_hurtbox(may_touch, [&](const MovingHurtbox& moving) {
      if (passes_through(hitbox.properties, victim, moving.part)) return;
      const auto impact = swing.first_contact(moving, from, first ? first->impact.moment : one);
      if (impact && (!first || rank(*impact) < rank(first->impact))) first = Touch{*impact, moving.part};
    });
    return first;
  }

  /// Unless the strike `has_room`, only victims that it may touch again are tried.
  void find_candidates(const Hitbox& hitbox, bool has_room) const {
    Scratch& scratch = ctx_.scratch;
    std::optional<SwingBounds> bounds;
    bool begun = false;
    const auto try_victim = [&](const Unit& victim) {
      if (&victim == &attacker_) return;
      const HitRecord* record = record_of(victim);
      const Fixed from = record != nullptr ? record->again_at : zero;
      if (!(record != nullptr ? record->is_ready && is_open_at(hitbox, from) : has_room)) return;
      if (!bounds) bounds.emplace(hitbox, track_of(hitbox), clock_, path_);
      const Target target = target_of(ctx_, victim, rewind_);
      const UnitType& type = ctx_.type_of(victim);
      if (!bounds->may_touch({target.from, target.to, type.radius + type.overhang}) && !scratch.brute_force) return;
      if (!is_target(ctx_, credited_to_driver(ctx_, {attacker_.id, attacker_.team}), victim)) return;
      if (!std::exchange(begun, true)) begin_swing(hitbox);
      if (const auto touch = first_touch(hitbox, &*bounds, victim, target, from))
        scratch.candidates.push_back({ctx_.place_of(victim), record != nullptr, &hitbox, touch->part, touch->impact});
    };
    for_each_body_near(ctx_, attacker_.position, track_of(hitbox).reach + hitbox.radius + path_.ground_covered(),
                       rewind_, try_victim);
  }

  void keep_first_of_each_victim() const {
    std::vector<Candidate>& found = ctx_.scratch.candidates;
    std::ranges::sort(found, {}, [](const Candidate& c) { return std::tuple{c.victim, c.impact.moment, c.hitbox}; });
    found.erase(std::ranges::unique(found, {}, &Candidate::victim).begin(), found.end());
  }

  /// Makes contacts of the candidates, for as many new victims as there is `room`.
  void keep_first(std::size_t room) const {
    Scratch& scratch = ctx_.scratch;
    scratch.candidate_ranks.clear();
    for (std::uint32_t i = 0; i < scratch.candidates.size(); ++i) {
      const Candidate& found = scratch.candidates[i];
      scratch.candidate_ranks.push_back({found.impact.moment, found.victim, i,
                                         length_squared(ctx_.world.units[found.victim].position - attacker_.position)});
    }
    std::sort(scratch.candidate_ranks.begin(), scratch.candidate_ranks.end());
    const Attack& attack =
        add_attack(ctx_, {source(), attacker_.position, forward(attacker_.yaw), &machine_, ctx_.place_of(attacker_)});
    for (const CandidateRank& rank : scratch.candidate_ranks) {
      const Candidate& found = scratch.candidates[rank.candidate];
      if (!found.is_repeat && room == 0) continue;
      if (!found.is_repeat) --room;
      if (!found.is_repeat && !has_room_for_contact()) {
        ctx_.count_overflow(Pool::touches);
        continue;
      }
      add_contacts(attack, found);
    }
  }

  bool has_room_for_contact() const {
    return ctx_.world.hit_records.size() + ctx_.scratch.contacts.size() < max_touches;
  }

  /// Adds the contact for `found`, and any more that an interval brings on its victim within this tick.
  void add_contacts(const Attack& attack, Candidate found) const {
    Fixed due;
    bool starts_freeze = true;
    do {
      const Hitbox& hitbox = *found.hitbox;
      add_contact(ctx_, attack, hitbox.properties, found.victim, found.part, found.impact);
      const Fixed owed = freeze_owed(hitbox, std::exchange(starts_freeze, false));
      due = hitbox.interval == zero ? zero
                                    : found.impact.moment + std::max(shortest_interval, interval_of(hitbox) + owed);
    } while (due > zero && due < one && has_room_for_contact() && touch_again(found, due));

    if (&machine_ != machine_in(attacker_, machine_.layer)) return;  // Its pass is over.
    const auto again_in = static_cast<Ticks>(due.raw / Fixed::unit);
    ctx_.scratch.new_hit_records.push_back({.attacker = attacker_.id,
                                            .strike = found.hitbox->strike,
                                            .victim = ctx_.world.units[found.victim].id,
                                            .entry = machine_.entries,
                                            .again_in = again_in,
                                            .is_ready = due > zero && again_in == 0,
                                            .again_at = due - Fixed::whole(again_in),
                                            .layer = machine_.layer});
  }

  /// No later state will make up for a held blade's hit-stops, which are rounded, and of which a tick has only one.
  Fixed freeze_owed(const Hitbox& hitbox, bool starts_freeze) const {
    const HitStop& stop = hitbox.properties.hit_stop;
    return is_held(hitbox) ? Fixed::whole(starts_freeze ? 0 : stop.length) - stop.rounding : zero;
  }

  /// It is stretched as the state's own time has been, so that a window has the same number at every tick rate.
  Fixed interval_of(const Hitbox& hitbox) const {
    if (is_held(hitbox)) return hitbox.interval;
    const Wide stretched = Wide{hitbox.interval.raw} * state_.end * usual_speed_;
    const Wide by = Wide{state_.duration} * std::max(hastened(usual_speed_, machine_), clock_.after - clock_.before);
    constexpr Fixed longest = Fixed::whole(1'000'000);
    return {static_cast<std::int64_t>(std::min<Wide>((stretched + by - 1) / by, longest.raw))};
  }

  /// Makes `next` the next touch on its victim from the moment `from` on, if there is one.
  bool touch_again(Candidate& next, Fixed from) const {
    const Unit& victim = ctx_.world.units[next.victim];
    const Target target = target_of(ctx_, victim, rewind_);
    bool found = false;
    for (const Hitbox& hitbox : hitboxes_) {
      if (!is_open(hitbox) || !is_open_at(hitbox, from)) continue;
      begin_swing(hitbox);
      const auto touch = first_touch(hitbox, nullptr, victim, target, from);
      if (!touch || (found && touch->impact.moment >= next.impact.moment)) continue;
      found = true;
      next = {next.victim, true, &hitbox, touch->part, touch->impact};
    }
    return found;
  }

  const TickContext& ctx_;
  const Unit& attacker_;
  const Machine& machine_;
  std::span<const Hitbox> hitboxes_;
  std::span<const HitRecord> touched_;
  const State& state_ = ctx_.state_of(machine_);
  const Skill& skill_ = ctx_.definitions.skills[machine_.use.skill];
  const Path& path_ = ctx_.scratch_of(attacker_).path;
  Ticks rewind_ = rewind_of(ctx_, attacker_, skill_, false);
  StateTime usual_speed_ = usual_speed_of(ctx_, attacker_, machine_);
  /// An extra pass is made whole, whatever its speed.
  Clock clock_{machine_.before, std::max(speed_of(ctx_, attacker_, machine_), machine_.time - machine_.before),
               machine_.time, state_.ticks};
};

}  // namespace

void sweep_strikes(const TickContext& ctx, const Unit& attacker, const Machine& machine,
                   std::span<const HitRecord> hit_records) {
  const State& state = ctx.state_of(machine);
  const auto is_open = [&](const Hitbox& hitbox) { return hitbox.window.open_on(last_span(machine, state)); };
  for (auto first = state.hitboxes.begin(); first != state.hitboxes.end();) {
    const auto last = std::ranges::upper_bound(first, state.hitboxes.end(), first->strike, {}, &Hitbox::strike);
    if (std::any_of(first, last, is_open)) {
      std::span<const HitRecord> touched = std::ranges::equal_range(
          hit_records, std::pair{machine.layer, first->strike}, {}, [](const HitRecord& record) {
            return std::pair{record.layer, record.strike};
          });
      // Those of an earlier pass in this tick are not this one's.
      if (!touched.empty() && touched.front().entry != machine.entries) touched = {};
      Strike(ctx, attacker, machine, {first, last}, touched).sweep();
    }
    first = last;
  }
}

}  // namespace riposte::sim
