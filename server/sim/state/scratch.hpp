#pragma once

#include <deque>
#include <tuple>
#include <vector>

#include "core/event.hpp"
#include "sim/collision/grid.hpp"
#include "sim/collision/swing.hpp"
#include "sim/formulas/explanation.hpp"
#include "sim/navigation/pathfinder.hpp"
#include "sim/state/derived_stats.hpp"
#include "sim/state/prefetch.hpp"
#include "sim/state/world.hpp"

// The working memory of a tick. Nothing in it outlasts the tick but its room.

namespace riposte::sim {

/// What a unit has done so far in this tick.
struct UnitScratch {
  Path path;
  Fixed pace;                ///< 0 if it is frozen.
  Vec3 way;                  ///< Where the pass under way means to move it.
  bool has_motions = false;  ///< One of its states has.
  bool holds_height = false;
  bool blinked = false;
  bool is_knocked_back = false;
  bool is_in_hit_stop = false;  ///< Or is easing into one.
  Vec3 barred;               ///< A way in which pushing cannot move it, because of a wall or of a unit that one holds.
  bool gives_way = false;    ///< To such a unit, in the pass under way.
  UnitId pusher{};           ///< Who pushes it furthest in that pass.
  bool is_torn_off = false;  ///< A wall has kept it too far from its socket.
  HitStop stop;              ///< What it has earned, to start on the next tick.
  EntityId grabs{};          ///< The pickup that it reaches for.
  EntityId incoming{};       ///< For an AI, the missile that will reach it soonest.
  Ticks incoming_in = 0;
};

/// A pass through a state that a unit has made and left behind in this tick, as its machine was at the end of it.
struct EarlierPass {
  std::uint32_t place = 0;
  Machine machine;
};

/// What a formula can ask of the hit that set something off.
struct Hit {
  std::int32_t damage = 0;
  std::int32_t taken = 0;  ///< Of that, the hp that its victim lost.
  bool crit = false;
  SkillIndex skill{};
  std::int32_t level = 0;
  UnitId caster{};
  std::uint32_t cast = 0;
  PartIndex part{};
};

inline Hit hit_by(const Source& source, std::int64_t damage = 0, bool crit = false) {
  const auto points = static_cast<std::int32_t>(std::min(damage, most_points));
  return {points, 0, crit, source.skill, source.level, source.unit, source.cast};
}

/// Some of `Scratch::posted`.
struct PostedRange {
  std::uint32_t first = 0;
  std::uint32_t end = 0;
};

enum class Defence : std::uint8_t { none, guarded, parried };

/// What the contacts of one strike have in common. A projectile's contact has one to itself.
struct Attack {
  Source source;
  Vec3 origin;  ///< Where it comes from, for guards, sides and knockback.
  Vec3 thrust;  ///< The way that it pushes a victim who stands on that very spot.
  // For a blade:
  const Machine* machine = nullptr;
  std::uint32_t attacker = 0;
  // For a projectile:
  ProjectileIndex projectile{};
  EntityId thing{};
  Decimal falloff = Decimal::whole(1);
  bool is_placed = false;  ///< As in a PendingEffect.

  bool is_blade() const { return machine != nullptr; }
};

/// A blade or a projectile touching a body. A heap makes a great many at once, so it is kept small. Units are given by
/// their places in `World::units`.
struct Contact {
  const Attack* attack = nullptr;
  const HitProperties* properties = nullptr;
  const Part* part = nullptr;  ///< Of the victim.
  std::uint32_t victim = 0;
  // As its event will have them:
  std::array<std::int32_t, 3> point{};
  std::array<std::int16_t, 3> normal{};
  // Resolve fills in the rest.
  Defence defence{};
  bool broke_guard = false;
  bool crit = false;
  std::int64_t force = 0;   ///< The damage before any defence.
  std::int64_t damage = 0;  ///< After it.
  PostedRange posted;       ///< What it has set off.

  const Source& source() const { return attack->source; }
};

inline Hit hit_of(const Contact& contact, std::int64_t damage) {
  Hit hit = hit_by(contact.source(), damage, contact.crit);
  hit.part = contact.part == nullptr ? PartIndex::none : contact.part->part;
  return hit;
}

/// A body that a blade would touch, if its strike has room for another victim.
struct Candidate {
  std::uint32_t victim = 0;
  bool is_repeat = false;
  const Hitbox* hitbox = nullptr;
  const Part* part = nullptr;
  Impact impact;
};

/// A candidate's turn among those of its strike. The least comes first.
struct CandidateRank {
  Fixed moment;
  std::uint32_t victim = 0;
  std::uint32_t candidate = 0;
  Wide distance_squared = 0;

  friend bool operator<(const CandidateRank& a, const CandidateRank& b) {
    return std::tie(a.moment.raw, a.distance_squared, a.victim) < std::tie(b.moment.raw, b.distance_squared, b.victim);
  }
};

/// One unit's part in a contact.
struct ContactRef {
  std::uint32_t place = 0;
  std::uint32_t contact = 0;

  friend constexpr auto operator<=>(const ContactRef&, const ContactRef&) = default;
};

/// One unit's part of the damage that another takes at once.
struct DamageShare {
  const Source* source = nullptr;
  std::int64_t damage = 0;
  bool crit = false;
  PostedRange posted;  ///< What it has set off, which is to be told how much hp it took.
  PartIndex part{};
};

/// An AI's claim to something that is rationed. The least comes first.
struct Claim {
  UnitId queue{};
  std::int64_t rank = 0;
  std::uint64_t tie_break = 0;
  std::uint32_t place = 0;
  Vec3 from;  ///< For a search.
  Vec3 goal;
};

/// Where a skill is directed.
struct Aim {
  UnitId target{};
  Vec3 direction;            ///< Of length 1.
  Vec3 point;                ///< On the ground, or at the target's feet.
  bool is_at_point = false;  ///< The point is what was chosen, and not just where the direction leads.
};

/// An effect on its way to a unit.
struct PendingEffect {
  UnitId target{};
  EffectIndex effect{};
  Source source;
  Vec3 origin;             ///< What a push is away from.
  bool is_placed = false;  ///< That is a place, such as an area's centre, rather than wherever the source is.
  Aim aim;
  Hit hit;
  ExactTime carry = 0;  ///< From the start of this tick to the exact end of the status that set it off.
  bool is_pulse = false;
  Decimal amount;           ///< A pulse brings its own. Otherwise it is worked out when its round begins.
  std::uint32_t order = 0;  ///< Its place in the order of posting.
  UnitId other{};           ///< The `target` of the trigger that set it off.
  const EffectTrigger* trigger = nullptr;  ///< That trigger, if it is still to be judged.
  UnitId holder{};                         ///< If so, who keeps its cooldown.
  bool may_attach = true;                  ///< Not if its hit found the victim in a state that cannot be grabbed.
  // Like the amount, these are worked out when its round begins.
  ExactTime duration = 0;
  Ticks time = 0;
  std::uint32_t explanation = 0;  ///< One more than its place in `Scratch::workings`, or 0.
};

/// Something that may set off rules.
struct Occurrence {
  Occasion occasion{};
  std::uint32_t subject = 0;
  UnitId source{};
  std::int32_t team = -1;  ///< The source's, or the one whose score or variable has changed.
  UnitId target{};
  Hit hit;
  std::uint32_t order = 0;  ///< Its place in the order of noting.
};

/// The other side of what a unit is reacting to.
struct Provocation {
  UnitId other{};
  Hit hit;
};

/// What acts have asked of the match's end on this tick.
struct EndClaim {
  std::int32_t priority = 0;
  std::int32_t winner = -1;
};

/// A unit that an act is to be done to, with the act's numbers.
struct PlannedAct {
  UnitId unit{};
  Decimal value;
  std::int32_t team = -1;
  Decimal time;
  std::int32_t level = 1;
};

/// The working memory of a mode's rules.
struct RuleScratch {
  std::vector<Occurrence> occurred;  ///< For the next pass.
  std::vector<Occurrence> pass;
  std::size_t events_seen = 0;
  bool has_headcount_changed = false;
  std::optional<EndClaim> end;
  std::vector<PlannedAct> planned;
  std::vector<Unit> leavers;  ///< Those of this tick that the world has not kept, if a rule may ask about them.
  std::vector<std::uint16_t> teams;
  std::int64_t work = 0;
};

/// A unit whose modifiers are being worked out again.
struct ModifierUpdate {
  Unit* unit = nullptr;
  bool converts = false;
  std::vector<ModifierValue> before;
  std::vector<ModifierValue> values;
};

/// A skill that has been released and paid for.
struct PendingCast {
  std::uint32_t place = 0;
  Source source;
  Cursor cursor;
};

/// An attachment that holds, that an effect asks for, or that has just ended.
struct Carried {
  UnitId parent{};
  AttachmentIndex attachment{};
  UnitId child{};
  DetachReason end{};

  friend constexpr auto operator<=>(const Carried&, const Carried&) = default;
};

/// A unit that has met the ground or a wall in the Move phase, and bounces or may be hurt.
struct Landing {
  std::uint32_t place = 0;
  std::uint32_t entries = 0;  ///< Of its base layer, at the time.
  std::optional<Surface> bounce;
  std::optional<Fixed> height;  ///< From which it would have had to drop to land as hard.
};

/// A unit that has died on this tick.
struct Death {
  std::uint32_t place = 0;
  Source killer;
  Hit blow;
};

/// What death takes from a unit. The formulas of that tick still read it.
struct LastMoment {
  UnitId unit{};
  Tags tags;  ///< With those of its states.
  std::vector<Status> statuses;
  std::array<StateIndex, max_layers> states{};
};

/// An act on a unit's items, which waits for the Resolve phase.
struct PendingItemAction {
  std::uint32_t place = 0;
  const Act* act = nullptr;
};

/// A projectile's straight run through this tick.
struct FlightSegment {
  Vec3 way;           ///< In the whole tick.
  Fixed until = one;  ///< The moment at which it is cut short, if a clash or a catch does that.
  ImpactKind outcome = ImpactKind::expired;
};

/// A unit in a projectile's way.
struct PathHit {
  Fixed share;  ///< Of the way.
  std::uint64_t tie_break = 0;
  std::uint32_t place = 0;
  Fixed moment;  ///< In ticks from the start of this one.
  const Part* part = nullptr;
};

/// A projectile that others can clash with.
struct ClashCandidate {
  std::uint32_t place = 0;
  Fixed least_x;
  Fixed most_x;
  Fixed until;
  std::uint16_t team = 0;
  std::size_t next_of_other_team = 0;  ///< Among the candidates.
};
/// An area that others can clash with, where the tick leaves it.
struct Screen {
  const ProjectileType* type = nullptr;
  Vec3 centre;
  std::uint16_t team = 0;
};
/// Two projectiles that meet, by their places in `World::projectiles`.
struct Clash {
  Fixed moment;
  std::uint32_t first = 0;
  std::uint32_t second = 0;
};

/// Most units have nothing to do in most phases. These list, by place, the only ones that may have.
struct WorkLists {
  using Places = std::vector<std::uint32_t>;
  Places thinkers;
  // In order, as Advance leaves them.
  Places crouchers;  ///< Not at full height, or in a state that is not.
  Places strikers;   ///< In a state with hitboxes.
  Places bearers;    ///< With lasting effects.
  Places finishers;  ///< With a clock at the end of its pass.
  // In no order.
  Places pushed;
  Places stopping;  ///< They have earned a hit-stop.
};

/// Working memory. Each part is filled anew within a tick before it is read.
struct Scratch {
  bool brute_force = false;                 ///< See Stepper.
  UnitId predicted_for{};                   ///< Likewise.
  std::vector<UnitScratch> units;           ///< By place.
  std::vector<EarlierPass> earlier_passes;  ///< By place.
  WorkLists work;
  Grid grid;
  bool grid_is_fresh = false;
  Fixed widest;  ///< With the grid: the furthest that any body has been in this tick from where its unit now stands.
  std::optional<Fixed> pose_history_reach;  ///< Likewise for any pose in a history, once it has been asked for.
  Fixed overhang;                           ///< With the grid: the most by which a hurtbox reaches further than that.
  HitStop shared_stop;
  Swing swing;
  Pathfinder pathfinder;
  std::vector<Claim> attack_token_claims;
  std::vector<Claim> search_claims;
  std::vector<Candidate> candidates;
  std::vector<CandidateRank> candidate_ranks;
  std::vector<std::uint32_t> record_places;  ///< By place: where in a strike's hit records that unit's may be.
  std::deque<Attack> attacks;  ///< Contacts point into it. Only the first `attack_count` are of this tick.
  std::size_t attack_count = 0;
  std::vector<Contact> contacts;
  std::vector<ContactRef> contact_refs;
  std::vector<ContactRef> unsorted_refs;
  std::vector<std::uint32_t> contact_counts;  ///< By place, for sorting those.
  std::vector<HitRecord> new_hit_records;
  std::vector<PendingCast> casts;
  std::vector<Carried> carried;  ///< All that hold, in order.
  std::vector<Carried> attach_claims;
  std::vector<Carried> detached;
  std::vector<UnitId> grabbed;
  std::vector<Landing> landings;
  std::vector<Death> deaths;
  std::vector<LastMoment> last_moments;  ///< The first of them go with `deaths`, and the rest are spare memory.
  std::size_t deaths_processed = 0;      ///< Those whose triggers have fired.
  std::size_t deaths_counted = 0;        ///< In match stats, as are the next.
  std::size_t events_counted = 0;
  std::vector<DamageShare> damage_shares;
  std::vector<PendingItemAction> item_actions;
  std::vector<PendingEffect> posted;  ///< For the next round.
  std::vector<PendingEffect> round;
  std::vector<PendingEffect> summons;
  std::vector<FlightSegment> segments;  ///< By projectile.
  std::vector<PathHit> path_hits;
  std::vector<ClashCandidate> clash_candidates;
  std::vector<Clash> clashes;
  std::vector<Screen> screens;
  std::size_t clash_pairs = 0;  ///< Tried so far.
  std::vector<Projectile> splashes;
  std::vector<std::vector<Victim>> spare_lists;              ///< Empty ones, whose projectiles are gone.
  std::array<std::int64_t, number(Pool::rules) + 1> lost{};  ///< By pool, in this tick.
  std::vector<Event> events;
  std::vector<HitProperties> varied_properties;  ///< Of the contacts that have formulas.
  Provocation provocation;
  /// Units as they were before this phase changed them. Only the first `earlier_count` are of this phase.
  std::vector<Unit> earlier_selves;
  std::size_t earlier_count = 0;
  std::vector<std::uint32_t> earlier_places;     ///< By place: where in those it may be.
  std::vector<ModifierUpdate> modifier_updates;  ///< Those past the ones in use are only spare memory.
  std::vector<std::pair<FormulaIndex, UnitId>> divisions_by_zero;
  RuleScratch rules;
  bool explains = false;
  std::vector<Working> workings;
  std::vector<Explanation> explanations;
};

}  // namespace riposte::sim
