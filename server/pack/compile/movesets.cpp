#include <tuple>

#include "pack/compile/bearings.hpp"
#include "pack/compile/linker.hpp"
#include "pack/load/readings.hpp"

namespace riposte::pack {
namespace {

/// States through which an attack's reach is carried back, from the one that hits to the wind-up that leads there.
constexpr int wind_up_states = 4;

sim::Curve curve_of(std::span<const Row> rows) {
  auto curve = read_records<sim::CurveKey>(rows);
  std::erase_if(curve, [](const sim::CurveKey& key) { return key.time == zero || key.time == one; });
  curve.insert(curve.begin(), {zero, zero});
  curve.push_back({one, one});
  return curve;
}

void add_transitions(const Context& context, const Row& row, sim::State& state, sim::Definitions& out) {
  std::vector<sim::Transition> ranked;
  for (const ScopedRows& reaching : transitions_reaching(context.linker->pack.sheets(), row)) {
    for (const Row& each : reaching.rows)
      ranked.push_back(read_record<sim::Transition>(
          each, context, {.scope = reaching.scope, .stale = out.longest_buffer - out.input_buffer}));
  }
  std::ranges::stable_sort(ranked, {}, [](const sim::Transition& t) {
    return std::tuple{-t.priority, t.trigger, t.target};
  });
  for (const sim::Transition& transition : ranked) {
    const sim::Trigger& trigger = transition.trigger;
    if (trigger.kind == sim::TriggerKind::tap || trigger.kind == sim::TriggerKind::charge)
      out.timed_buttons |= 1U << trigger.subject;
    if (sim::is_reaction(trigger.kind)) {
      state.reactions.push_back(transition);
    } else {
      state.add_input(transition);
    }
  }
}

/// Gives the hitboxes their sizes and their order, and the state its reach, its bearings and its wind-up.
void finish_hitboxes(sim::State& state, const sim::Definitions& out) {
  for (sim::Hitbox& hitbox : state.hitboxes) {
    if (hitbox.shape == sim::Shape::box) {
      hitbox.radius = length(Vec3{hitbox.half_width, hitbox.half_height, zero});
    } else {
      hitbox.half_width = hitbox.half_height = zero;
    }
    Fixed lunge;
    for (const sim::Motion& motion : state.motions) {
      if (motion.window.opens() <= hitbox.window.span.last) lunge += motion.offset.z;
    }
    const Fixed reach = out.tracks[hitbox.track].reach + hitbox.radius + std::clamp(lunge, zero, sim::world_reach);
    const sim::StateTime middle = (hitbox.window.opens() + hitbox.window.closes) / 2;
    state.wind_up = state.reach == zero ? middle : std::min(state.wind_up, middle);
    state.reach = std::max(state.reach, reach);
    state.bearings |= bearings_of(hitbox, state, out);
  }
  // Of two hitboxes that touch a victim at the same moment, the first here counts.
  std::ranges::stable_sort(state.hitboxes, {}, [](const sim::Hitbox& h) {
    const sim::HitProperties& dealt = h.properties;
    return std::tuple{h.strike, dealt.formulas.damage_scale == sim::FormulaIndex::none, -dealt.damage_scale.raw};
  });
}

sim::State state_of(const Linker& linker, const Row& row, sim::Definitions& out) {
  auto state = read_record<sim::State>(row, {&linker});
  state.end = sim::to_state_time(Decimal::whole(1), state.ticks);
  if (state.speed == sim::Speed::auto_) state.speed = state.slot ? sim::Speed::skill_speed : sim::Speed::none;

  const Context context{&linker, state.ticks};
  const auto read = [&]<class Record>(std::string_view table, std::vector<Record>& records) {
    records = read_records<Record>(linker.pack[table].starting_with(state.moveset, state.id), context);
  };
  read("windows", state.windows);
  read("motions", state.motions);
  read("hitboxes", state.hitboxes);
  read("cues", state.cues);
  read("hit_stops", state.stops);
  read("acts", state.acts);
  read("state_effects", state.effects);
  add_transitions(context, row, state, out);
  // Of two rows for one attachment, the one that names the state more closely comes first, and so counts.
  for (const ScopedRows& reaching : rows_reaching(linker.pack["sockets"], row)) {
    for (const Row& each : reaching.rows) state.sockets.push_back(read_record<sim::Socket>(each, context));
  }
  finish_hitboxes(state, out);
  for (sim::Motion& motion : state.motions) {
    motion.holds_height |= motion.offset.y != zero;
    state.root_motion += motion.offset;
  }
  for (sim::Cue& cue : state.cues) {
    if (cue.switching != sim::Switching::none) cue.switch_bit = linker.switches.bit(out.cues[cue.name]);
  }
  return state;
}

void carry_reach_back(sim::Definitions& out) {
  for (sim::State& state : out.states) {
    const sim::State* later = &state;
    sim::StateTime waited = 0;
    for (int hops = 0; hops < wind_up_states && state.reach == zero && state.slot && later->ending == sim::Ending::next;
         ++hops) {
      waited += later->end;
      later = &out.states[later->next];
      if (later->slot != state.slot) break;
      if (later->hitboxes.empty()) continue;
      state.reach = later->reach;
      state.bearings = later->bearings;
      state.wind_up = waited + later->wind_up;
    }
  }
}

}  // namespace

void compile_movesets(const Linker& linker, sim::Definitions& out) {
  const Pack& pack = linker.pack;
  for_each_run(pack["track_keys"], [&](std::span<const Row> keys) {
    out.tracks.push_back(sim::make_track(keys.front().cells.front(), read_records<sim::TrackKey>(keys)));
  });
  for_each_run(pack["curve_keys"], [&](std::span<const Row> keys) { out.curves.push_back(curve_of(keys)); });
  out.sequences = read_records<sim::Sequence>(pack["sequences"].rows, {&linker});
  for (const sim::Sequence& sequence : out.sequences) {
    for (const std::uint8_t step : sequence.steps) out.sequence_buttons |= step < sim::max_buttons ? 1U << step : 0;
  }
  const Releasing releasing = releasing_slots(pack.sheets());
  for (const Row& row : pack["states"].rows) {
    sim::State& state = out.states.emplace_back(state_of(linker, row, out));
    state.casts =
        releasing.contains({state.moveset, state.slot ? std::string_view(out.slots[number(*state.slot)]) : ""});
  }
  carry_reach_back(out);
}

}  // namespace riposte::pack
