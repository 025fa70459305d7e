#include "replay/playback/combat_log.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

namespace riposte::replay {
namespace {

using wire::MarkKind;

/// Who took an event's damage, and who is credited with it.
UnitId victim_of(const Event& event) { return event.kind == EventKind::fall ? event.unit : event.other; }
UnitId attacker_of(const Event& event) { return event.kind == EventKind::fall ? event.other : event.unit; }

bool does_damage(const Event& event) {
  return event.amount > 0 &&
         (is_contact(event.kind) || event.kind == EventKind::damage || event.kind == EventKind::fall);
}

/// One tick's events in words. An event is given by its place among them.
class TickWords {
 public:
  TickWords(const ReplayCursor& cursor, const wire::Names& names)
      : events_(cursor.events()), explanations_(cursor.explanations()), ids_(cursor.description()), names_(names) {}

  /// Nothing for an event that a combat log has no line for.
  std::optional<wire::Mark> mark_of(std::size_t place) const {
    const Event& event = events_[place];
    const auto mark = [&](MarkKind kind, std::string_view sentence) {
      std::string text = fmt::format(fmt::runtime(sentence), name(attacker_of(event)), name(victim_of(event)),
                                     means_of(place), event.amount);
      return wire::Mark{event.tick,       kind, text + remarks_on(place), victim_of(event), attacker_of(event),
                        working_of(place)};
    };
    switch (event.kind) {
      case EventKind::hit: return mark(MarkKind::hit, "{0} hits {1} with {2} for {3}");
      case EventKind::guard: return mark(MarkKind::guard, "{1} guards against {0}'s {2}, and takes {3}");
      case EventKind::parry: return mark(MarkKind::guard, "{1} parries {0}'s {2}");
      case EventKind::damage:
        return mark(MarkKind::damage,
                    is_by_another(event) ? "{0} hurts {1} with {2} for {3}" : "{1} is hurt by {2} for {3}");
      case EventKind::fall: return mark(MarkKind::damage, "{1} is hurt by a fall for {3}");
      case EventKind::heal:
        return mark(MarkKind::heal,
                    is_by_another(event) ? "{0} heals {1} with {2} for {3}" : "{1} is healed by {2} for {3}");
      case EventKind::absorb: return mark(MarkKind::guard, "{2} shields {1} from {3}");
      case EventKind::death: return death_at(place);
      default: return std::nullopt;
    }
  }

 private:
  static bool is_by_another(const Event& event) { return event.unit != UnitId::none && event.unit != event.other; }

  std::string name(UnitId unit) const { return names_.contains(unit) ? names_.at(unit) : "someone"; }

  /// Null if the recording is not simulated.
  const sim::Explanation* explanation_of(std::size_t place) const {
    const auto same = std::ranges::equal_range(explanations_, place, {}, &sim::Explanation::event);
    return same.empty() || !same.back().rule.empty() ? nullptr : &same.back();
  }

  sim::Working working_of(std::size_t place) const {
    const sim::Explanation* explanation = explanation_of(place);
    return explanation == nullptr ? sim::Working{} : explanation->working;
  }

  /// Empty if it had none, or that is not known.
  std::string skill_of(std::size_t place) const {
    const sim::Explanation* explanation = explanation_of(place);
    const bool is_known = explanation != nullptr && explanation->skill != sim::SkillIndex::none;
    return is_known ? ids_.skills.at(number(explanation->skill) - 1) : "";
  }

  /// A contact's skill, or failing that its projectile or its state; or else the event's effect.
  std::string means_of(std::size_t place) const {
    const Event& event = events_[place];
    if (event.kind == EventKind::fall) return "a fall";
    if (!is_contact(event.kind)) return ids_.effects.at(event.subject - 1);
    if (std::string skill = skill_of(place); !skill.empty()) return skill;
    return event.projectile == 0 ? ids_.states.at(event.subject).id : ids_.projectiles.at(event.projectile - 1).id;
  }

  /// For a fall, or a death by one.
  std::string credit_for(std::size_t place) const {
    if (events_[place].other == UnitId::none) return "";
    const std::string skill = skill_of(place);
    return ", credited to " + name(events_[place].other) + (skill.empty() ? "" : " with " + skill);
  }

  /// What ends its sentence: a crit and the part that was hit, the skill behind an effect, or the credit for a fall.
  std::string remarks_on(std::size_t place) const {
    const Event& event = events_[place];
    if (event.kind == EventKind::fall) return credit_for(place);
    if (!is_contact(event.kind)) {
      const std::string skill = skill_of(place);
      return skill.empty() || skill == means_of(place) ? "" : " (from " + skill + ")";
    }
    if (event.from == 0) return event.crit ? " (critical)" : "";
    return fmt::format(" ({}{})", event.crit ? "critical, " : "", ids_.parts.at(event.from - 1));
  }

  /// The event that dealt a death. The simulation says how much that did; without it, it is the killer's greatest.
  std::optional<std::size_t> killing_blow(std::size_t place) const {
    const Event& death = events_[place];
    const sim::Explanation* known = explanation_of(place);
    if (known != nullptr && known->blow == 0) return std::nullopt;
    std::optional<std::size_t> greatest;
    for (std::size_t earlier = place; earlier-- > 0;) {
      const Event& blow = events_[earlier];
      if (!does_damage(blow) || victim_of(blow) != death.unit || attacker_of(blow) != death.other) continue;
      if (known != nullptr && known->blow == blow.amount && skill_of(earlier) == skill_of(place)) return earlier;
      if (!greatest || blow.amount > events_[*greatest].amount) greatest = earlier;
    }
    return greatest;
  }

  wire::Mark death_at(std::size_t place) const {
    const Event& death = events_[place];
    wire::Mark mark{death.tick, MarkKind::death, name(death.unit) + " falls out of the arena" + credit_for(place),
                    death.unit, death.other};
    if (const std::optional<std::size_t> blow = killing_blow(place)) {
      const Event& event = events_[*blow];
      const bool has_killer = event.kind != EventKind::fall && is_by_another(event);
      mark.text = has_killer ? fmt::format("{} kills {} with ", name(death.other), name(death.unit))
                             : name(death.unit) + " dies of ";
      mark.text += fmt::format("{} for {}{}{}", means_of(*blow), event.amount, remarks_on(*blow),
                               event.kind == EventKind::guard ? ", through a guard" : "");
      mark.details = working_of(*blow);
    }
    const char* joint = ", assisted by ";
    for (const Event& event : events_.subspan(place)) {
      if (event.kind == EventKind::assist && event.other == death.unit)
        mark.text += std::exchange(joint, ", ") + name(event.unit);
    }
    return mark;
  }

  std::span<const Event> events_;
  std::span<const sim::Explanation> explanations_;
  const wire::Description& ids_;
  const wire::Names& names_;
};

}  // namespace

void CombatLog::add(const ReplayCursor& cursor) {
  const wire::Names& present = cursor.names();
  names_.insert(names_.empty() ? present.begin() : present.upper_bound(names_.rbegin()->first), present.end());
  for (const Note& note : cursor.notes()) {
    if (note.kind == NoteKind::connected || note.kind == NoteKind::disconnected) {
      const char* what = note.kind == NoteKind::connected ? "connects" : "disconnects";
      add({cursor.tick(), MarkKind::note, fmt::format("seat {} {}", note.seat, what)});
    } else if (note.kind == NoteKind::acts) {
      add({cursor.tick(), MarkKind::note, "the backend acts" + (note.text.empty() ? "" : ": " + note.text)});
    } else if (note.kind != NoteKind::message) {
      // Whoever watches a recording is not shown what its players wrote to each other.
      add({cursor.tick(), MarkKind::note, note.text});
    }
  }
  const TickWords words(cursor, names_);
  for (std::size_t place = 0; place < cursor.events().size(); ++place) {
    if (std::optional<wire::Mark> mark = words.mark_of(place)) add(*std::move(mark));
  }
}

void CombatLog::add(wire::Mark mark) {
  if (++counts_[mark.kind] <= wire::max_marks) return marks_.push_back(std::move(mark));
  full_at_ = full_at_.value_or(mark.tick);
}

std::vector<wire::Mark> CombatLog::take_marks() {
  std::ranges::stable_sort(marks_, {}, &wire::Mark::tick);
  return std::exchange(marks_, {});
}

}  // namespace riposte::replay
