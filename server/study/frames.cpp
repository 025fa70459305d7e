#include "study/frames.hpp"

#include <map>
#include <tuple>

#include "study/answer.hpp"
#include "study/reach.hpp"

namespace riposte::study {
namespace {

using sim::State;
using sim::TriggerKind;

/// States that are followed by `on_end`, from one.
constexpr std::size_t longest_chain = 32;

sim::StateTime speed_for(const sim::UnitType* unit, const State& state) {
  return unit == nullptr ? Decimal::scale : sim::speed_in(unit->attributes, state);
}

bool is_conditional(const sim::Transition& row) {
  const sim::Conditions& only = row.conditions;
  return only.step || only.standing != sim::Standing::any || only.holding != 0 || only.min_move.raw > 0 ||
         only.below_move || !only.tags.empty() || only.when != sim::FormulaIndex::none;
}

/// Those on which the row is open, and no row that always applies hides it.
Ranges ticks_of(const Timeline& timeline, const State& state, const sim::Transition& row) {
  Ranges open = timeline.open_ticks(state, row.window.span);
  for (const sim::Transition& other : sim::is_reaction(row.trigger.kind) ? state.reactions : state.inputs) {
    if (other.trigger == row.trigger && other.scope < row.scope && !is_conditional(other))
      open = without(open, timeline.open_ticks(state, other.window.span));
  }
  return open;
}

bool guards(const State& state) {
  return std::ranges::count(state.windows, sim::WindowKind::guard, &sim::StateWindow::kind) > 0;
}

class FrameMeter {
 public:
  FrameMeter(const sim::Definitions& definitions, const pack::Sheet& sequences, const State& first, const Duel& duel)
      : definitions_(definitions), sequences_(sequences), duel_(duel) {
    const auto& chain = timeline_.states();
    for (const State* state = &first; (state->slot == first.slot || is_recovery(*state)) &&
                                      std::ranges::count(chain, state) == 0 && chain.size() < longest_chain;
         state = &definitions.states[state->next]) {
      timeline_.append(*state, speed_for(duel.attacker, *state));
      if (state->ending != sim::Ending::next) break;
    }
  }

  Frames measure() {
    Frames frames{timeline_.states(), timeline_.ticks(), active_ticks()};
    frames.cancels = cancels();
    frames.reach = reach_of(definitions_, frames.states);
    frames.first_touch = first_touch(definitions_, timeline_, duel_.attacker, duel_.distance);
    if (last_.properties != nullptr) add_advantage(frames);
    return frames;
  }

 private:
  /// A strike, met on its first tick, or if it has an interval, for the last time.
  struct Contact {
    const State* state = nullptr;
    const sim::HitProperties* properties = nullptr;
    std::int64_t tick = 0;
  };

  /// It has no skill of its own, and is neither a place of rest nor one in which to walk.
  bool is_recovery(const State& state) const {
    return !state.slot.has_value() && state.ending == sim::Ending::next && state.move == zero &&
           &state != &definitions_.states[state.initial];
  }

  /// On a victim who is there throughout. `open` are the ticks of its last pass.
  std::int64_t last_touch(const State& state, const sim::Hitbox& hitbox, const sim::Span& open) const {
    if (hitbox.interval == zero) return open.first;
    const sim::StateTime interval = std::max<sim::StateTime>(
        1, divide_rounded(Wide{(Fixed{speed_for(duel_.attacker, state)} * hitbox.interval).raw} * state.end,
                          state.duration));
    const sim::StateTime lasts = std::max<sim::StateTime>(0, hitbox.window.closes - hitbox.window.opens() - 1);
    const sim::StateTime time = hitbox.window.opens() + lasts - lasts % interval;
    const Ranges touches = timeline_.open_ticks(state, {time, time});
    return touches.empty() ? open.last : touches.back().last;
  }

  Ranges active_ticks() {
    Ranges active;
    for (const State* state : timeline_.states()) {
      std::map<std::int32_t, Contact> strikes;
      for (const sim::Hitbox& hitbox : state->hitboxes) {
        const Ranges open = timeline_.open_ticks(*state, hitbox.window.span);
        active.insert(active.end(), open.begin(), open.end());
        const Contact contact{state, &hitbox.properties, last_touch(*state, hitbox, open.back())};
        Contact& earliest = strikes.try_emplace(hitbox.strike, contact).first->second;
        if (contact.tick < earliest.tick) earliest = contact;
      }
      for (const auto& strike : strikes) {
        if (strike.second.tick > last_.tick) last_ = strike.second;
      }
      for (const sim::Act& act : state->acts) {
        for (std::int32_t turn = 0; act.kind == sim::ActKind::release && turn < act.count; ++turn)
          std::ranges::copy(timeline_.open_ticks(*state, {act.time_of(turn), act.time_of(turn)}),
                            std::back_inserter(active));
      }
    }
    return joined(std::move(active));
  }

  std::string name_of(const sim::Trigger& trigger) const {
    std::string name(enum_names<sim::TriggerKind>[number(trigger.kind)]);
    if (sim::names_button(trigger.kind)) name.append(":").append(definitions_.buttons[trigger.subject]);
    if (sim::names_tag(trigger.kind)) name.append(":").append(definitions_.tags[trigger.subject]);
    if (sim::names_attachment(trigger.kind)) name.append(":").append(definitions_.attachments.at(trigger.subject).id);
    if (trigger.kind == TriggerKind::sequence) name.append(":").append(sequences_.rows[trigger.subject].text("id"));
    return name;
  }

  /// Whether it is taken whenever it is open.
  bool is_sure(const sim::Transition& row, const State& from) const {
    const State& target = definitions_.states[row.target.value_or(from.initial)];
    return row.target.has_value() && &target != &from && !is_conditional(row) && !target.slot.has_value() &&
           target.jump == zero && target.acts.empty();
  }

  std::vector<Cancel> cancels() const {
    std::map<std::tuple<std::string, std::string, bool>, Ranges> found;
    for (const State* state : timeline_.states()) {
      for (const sim::Transition& row : state->inputs) {
        const State* target =
            row.target.has_value() ? &definitions_.states[row.target.value_or(sim::StateIndex{})] : nullptr;
        if (target == nullptr || (target == state && row.scope != sim::Scope::own)) continue;
        Ranges open = ticks_of(timeline_, *state, row);
        // The tick that enters the first state has had its transition.
        open = without(open, {{1, 1}});
        for (const sim::Transition& rival : std::span(state->inputs.data(), &row)) {
          if (rival.trigger == row.trigger && is_sure(rival, *state))
            open = without(open, ticks_of(timeline_, *state, rival));
        }
        if (open.empty()) continue;
        std::ranges::copy(open, std::back_inserter(found[{name_of(row.trigger), target->id, is_conditional(row)}]));
      }
    }
    std::vector<Cancel> cancels;
    cancels.reserve(found.size());
    for (const auto& [key, ticks] : found)
      cancels.push_back({std::get<0>(key), std::get<1>(key), std::get<2>(key), joined(ticks)});
    std::ranges::stable_sort(cancels, {}, [](const Cancel& cancel) { return cancel.ticks.front().first; });
    return cancels;
  }

  /// Where a reaction leads on a tick of `timeline`, or null.
  const State* reaction(const Timeline& timeline, const State& state, TriggerKind kind, std::int64_t tick) const {
    for (const sim::Transition& row : state.reactions) {
      if (row.trigger.kind != kind || is_conditional(row) || !row.target.has_value()) continue;
      if (without({{tick, tick}}, ticks_of(timeline, state, row)).empty())
        return &definitions_.states[row.target.value_or(sim::StateIndex{})];
    }
    return nullptr;
  }

  /// Of a victim, at the start of the first of its state's windows of guard, if it has one.
  const State* reaction(const State& state, TriggerKind kind) const {
    Timeline own;
    own.append(state, Decimal::scale);
    const auto guard = std::ranges::find(state.windows, sim::WindowKind::guard, &sim::StateWindow::kind);
    return reaction(own, state, kind,
                    guard == state.windows.end() ? 1 : own.open_ticks(state, guard->window.span).front().first);
  }

  /// Ticks until `on_end` has led to rest. Nothing if it never does, and something else must end it.
  std::optional<std::int64_t> ticks_in(const State* state, const sim::UnitType* unit) const {
    Timeline stun;
    while (state != &definitions_.states[state->initial] && state->ending == sim::Ending::next) {
      if (stun.states().size() == longest_chain) return std::nullopt;
      stun.append(*state, speed_for(unit, *state));
      state = &definitions_.states[state->next];
    }
    const bool rests = state == &definitions_.states[state->initial] || guards(*state) || state->move > zero;
    return rests ? std::optional(stun.ticks()) : std::nullopt;
  }

  /// The guard that can be held for longest, among the states of a moveset.
  const State* guard_of(const State& idle) const {
    const auto moveset = std::ranges::equal_range(definitions_.states, idle.moveset, {}, &State::moveset);
    const State* found = nullptr;
    for (const State& state : moveset) {
      if (guards(state) &&
          (found == nullptr || (found->ending == sim::Ending::next && state.ending != sim::Ending::next)))
        found = &state;
    }
    return found;
  }

  void add_advantage(Frames& frames) const {
    const sim::StateIndex own = last_.state->initial;
    const State& idle =
        definitions_.states[duel_.victim == nullptr ? own : duel_.victim->movesets.front().value_or(own)];
    const auto lead = [](std::optional<std::int64_t> stunned, std::optional<std::int64_t> busy) {
      return stunned.has_value() && busy.has_value() ? std::optional(stunned.value_or(0) - busy.value_or(0))
                                                     : std::nullopt;
    };
    // One that loops or stays ends when its player says.
    const bool ends = frames.states.back()->ending == sim::Ending::next;
    const std::optional<std::int64_t> left = ends ? std::optional(frames.total - last_.tick) : std::nullopt;

    frames.launches =
        (last_.properties->launch != zero || last_.properties->formulas.launch != sim::FormulaIndex::none) &&
        reaction(idle, TriggerKind::launch_front) != nullptr;
    const State* hurt = last_.properties->knockdown ? reaction(idle, TriggerKind::knockdown_front) : nullptr;
    if (hurt == nullptr) hurt = reaction(idle, TriggerKind::hit_front);
    if (hurt != nullptr && !frames.launches) frames.on_hit = lead(ticks_in(hurt, duel_.victim), left);

    const State* guard = guard_of(idle);
    if (guard == nullptr || last_.properties->unblockable) return;
    const State* shaken = reaction(*guard, TriggerKind::guard_success);
    const State* recoil = reaction(timeline_, *last_.state, TriggerKind::recoil_front, last_.tick);
    frames.on_guard = lead(shaken == nullptr ? 0 : ticks_in(shaken, duel_.victim),
                           recoil == nullptr ? left : ticks_in(recoil, duel_.attacker));
  }

  const sim::Definitions& definitions_;
  const pack::Sheet& sequences_;
  const Duel& duel_;
  Timeline timeline_;
  Contact last_;
};

}  // namespace

std::vector<Frames> frames_of(const pack::Pack& pack, const sim::Definitions& definitions,
                              const std::set<std::string_view>& movesets, const Duel& duel) {
  std::vector<Frames> all;
  for (const State& state : definitions.states) {
    if (!state.slot.has_value() || (!movesets.empty() && !movesets.contains(state.moveset))) continue;
    Frames frames = FrameMeter(definitions, pack["sequences"], state, duel).measure();
    if (!frames.active.empty()) all.push_back(std::move(frames));
  }
  return all;
}

}  // namespace riposte::study
