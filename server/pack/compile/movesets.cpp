#include <tuple>

#include "core/text.hpp"
#include "pack/compile/linker.hpp"
#include "pack/load/cells.hpp"
#include "pack/load/readings.hpp"

namespace riposte::pack {
namespace {

/// States through which an attack's reach is carried back, from the one that hits to the wind-up that leads there.
constexpr int wind_up_states = 4;

sim::Track track_of(std::span<const Row> rows) {
  std::vector<sim::TrackKey> keys;
  for (const Row* row : ordered_by("time", rows)) keys.push_back(track_key_of(*row));
  return sim::make_track(std::string(rows.front().text("track")), std::move(keys));
}

sim::Curve curve_of(std::span<const Row> rows) {
  sim::Curve curve{{zero, zero}};
  for (const Row* row : ordered_by("time", rows)) {
    if (!row->decimal("time").is_whole()) curve.push_back({row->fixed("time"), row->fixed("value")});
  }
  curve.push_back({one, one});
  return curve;
}

void add_sequence(const Linker& linker, const Row& row, sim::Definitions& out) {
  sim::Sequence& sequence = out.sequences.emplace_back(sim::Sequence{.within = linker.ticks(row, "within")});
  for (const std::string_view step : words(row.text("steps"))) {
    const std::string_view button = button_in(step);
    const auto flick = std::ranges::find(flick_names(), step) - flick_names().begin() + number(sim::Flick::forward);
    sequence.steps.push_back(button.empty() ? static_cast<std::uint8_t>(flick)
                                            : linker.buttons.index<std::uint8_t>(button));
    out.sequence_buttons |= linker.buttons.bit(button);
  }
}

std::uint32_t licences_of(const Row& row) {
  const auto& names = (*row.table)["ai_allows"].words;
  std::uint32_t permissions = 0;
  for (const std::string_view word : words(row.text("ai_allows")))
    permissions |= 1U << (std::ranges::find(names, word) - names.begin());
  return permissions;
}

class StateCompiler {
 public:
  StateCompiler(const Linker& linker, const Row& row, sim::Definitions& out) : linker_(linker), row_(row), out_(out) {}

  sim::State run() && {
    read_own_row();
    add_transitions();
    for (const Row& row : rows_in("windows")) {
      state_.stances.push_back({row.choice<sim::WindowKind>("kind"), window_of(row),
                                Angle::from(row.decimal("arc")) / 2, linker_.turn_per_tick(row)});
    }
    for (const Row& row : rows_in("motions")) state_.root_motion += state_.motions.emplace_back(motion_of(row)).offset;
    add_hitboxes();
    for (const Row* row : ordered_by("time", rows_in("cues"))) state_.cues.push_back(cue_of(*row));
    for (const Row& row : rows_in("hit_stops"))
      state_.stops.push_back({time_of(row, "time"), linker_.hit_stop_of(row, "duration")});
    for (const Row* row : ordered_by("opens", rows_in("acts"))) {
      state_.acts.push_back({window_of(*row), row->whole("count"), row->choice<sim::ActKind>("act"),
                             linker_.ordinal_of<sim::ItemIndex>(*row, "item")});
    }
    return std::move(state_);
  }

 private:
  std::span<const Row> rows_in(std::string_view table) const {
    return linker_.pack[table].starting_with(state_.moveset, state_.id);
  }
  sim::StateTime time_of(const Row& row, std::string_view column) const {
    return sim::to_state_time(row.decimal(column), state_.ticks);
  }
  sim::Window window_of(const Row& row) const {
    return sim::make_window(row.decimal("opens"), row.decimal("closes"), state_.ticks);
  }
  sim::StateIndex state_named(std::string_view id) const {
    return linker_.index_of<sim::StateIndex>("states", state_.moveset, id);
  }
  void read_own_row() {
    state_ = {.moveset = std::string(row_.text("moveset")),
              .id = std::string(row_.text("id")),
              .ticks = linker_.ticks(row_, "duration"),
              .speed = row_.choice<sim::Speed>("speed"),
              .move = row_.fixed("move"),
              .turn = linker_.turn_per_tick(row_),
              .facing = row_.choice<sim::Facing>("facing"),
              .jump = row_.fixed("jump"),
              .height = row_.fixed("height"),
              .combo = row_.choice<sim::ComboEffect>("combo"),
              .permissions = licences_of(row_),
              .tags = linker_.tags(row_, "tags"),
              .move_scale = row_.fixed("move_scale"),
              .charging = row_.flag("charging"),
              .initial = linker_.initial_of(row_, "moveset").value_or(sim::StateIndex{})};
    state_.end = sim::to_state_time(Decimal::whole(1), state_.ticks);
    state_.repeat = {time_of(row_, "repeat_from"), time_of(row_, "repeat_to"), row_.whole("repeats")};
    if (const std::string_view on_end = row_.text("on_end"); on_end == "stay") {
      state_.ending = sim::Ending::stay;
    } else if (on_end != "loop") {
      state_.ending = sim::Ending::next;
      state_.next = state_named(on_end);
    }
    if (row_.has("slot")) state_.slot = linker_.slots.index<sim::SlotIndex>(row_.text("slot"));
    if (state_.speed == sim::Speed::automatic) state_.speed = state_.slot ? sim::Speed::skill_speed : sim::Speed::none;
  }

  sim::Trigger trigger_of(const Row& row) const {
    const TriggerText text = split_trigger(row.text("trigger"));
    if (text.kind == sim::TriggerKind::sequence)
      return {text.kind, linker_.index_of<std::uint8_t>("sequences", text.subject)};
    if (sim::names_tag(text.kind)) return {text.kind, linker_.tag_index(text.subject)};
    if (text.kind == sim::TriggerKind::tap || text.kind == sim::TriggerKind::charge)
      out_.timed_buttons |= linker_.buttons.bit(text.subject);
    return {text.kind, linker_.buttons.index<std::uint8_t>(text.subject)};
  }

  sim::Transition transition_of(const Row& row, sim::Scope scope) const {
    return {trigger_of(row),
            scope,
            row.text("target") == "stay" ? std::nullopt : std::optional(state_named(row.text("target"))),
            window_of(row),
            {if_given(row, "step", &Row::whole), row.choice<sim::Standing>("standing"),
             linker_.buttons.bit(row.text("holding")), row.decimal("min_move"),
             if_given(row, "below_move", &Row::decimal), linker_.tag_test(row)}};
  }

  void add_transitions() {
    std::vector<std::pair<std::int32_t, sim::Transition>> ranked;
    for (const auto& [scope, rows] : transitions_reaching(linker_.pack.sheets(), row_)) {
      for (const Row& row : rows) ranked.emplace_back(row.whole("priority"), transition_of(row, scope));
    }
    std::ranges::stable_sort(ranked, {}, [](const auto& entry) {
      return std::tuple{-entry.first, entry.second.trigger, entry.second.target};
    });
    for (const auto& [priority, transition] : ranked) {
      if (sim::is_reaction(transition.trigger.kind)) {
        state_.reactions.push_back(transition);
      } else {
        state_.add_input(transition);
      }
    }
  }

  sim::Motion motion_of(const Row& row) const {
    return {window_of(row), point_of(row),
            row.has("curve") ? std::optional(linker_.curves.index<sim::CurveIndex>(row.text("curve"))) : std::nullopt,
            row.flag("no_gravity") || row.decimal("y").raw != 0, if_given(row, "stop_distance", &Row::fixed)};
  }

  sim::Cue cue_of(const Row& row) const {
    const auto switching = row.choice<sim::Switching>("switch");
    return {time_of(row, "time"),
            linker_.cues.index<sim::CueIndex>(row.text("name")),
            row.flag("always"),
            row.flag("first_pass"),
            switching,
            switching == sim::Switching::none ? 0 : linker_.switches.bit(row.text("name"))};
  }

  sim::Hitbox hitbox_of(const Row& row) const {
    const auto shape = row.choice<sim::Shape>("shape");
    const Vec3 half = shape == sim::Shape::box ? Vec3{row.fixed("width") / 2, row.fixed("height") / 2, zero} : Vec3{};
    return {.window = window_of(row),
            .track = linker_.tracks.index<sim::TrackIndex>(row.text("track")),
            .shape = shape,
            .radius = shape == sim::Shape::box ? length(half) : row.fixed("radius"),
            .half_width = half.x,
            .half_height = half.y,
            .strike = row.whole("strike"),
            .interval = linker_.ticks(row, "interval"),
            .blow = linker_.blow_of(row)};
  }

  void add_hitboxes() {
    for (const Row& row : rows_in("hitboxes")) {
      const sim::Hitbox& hitbox = state_.hitboxes.emplace_back(hitbox_of(row));
      Fixed lunge;
      for (const sim::Motion& motion : state_.motions) {
        if (motion.window.opens() <= hitbox.window.span.last) lunge += motion.offset.z;
      }
      const Fixed reach = out_.tracks[hitbox.track].reach + hitbox.radius + std::clamp(lunge, zero, sim::world_reach);
      state_.reach = std::max(state_.reach, reach);
    }
    // Of two hitboxes that touch a victim at the same moment, the first here counts.
    std::ranges::stable_sort(state_.hitboxes, {}, [](const sim::Hitbox& h) {
      return std::pair{h.strike, -h.blow.damage_scale.raw};
    });
  }

  const Linker& linker_;
  const Row& row_;
  sim::Definitions& out_;
  sim::State state_;
};

void carry_reach_back(sim::Definitions& out) {
  for (sim::State& state : out.states) {
    const sim::State* later = &state;
    for (int hops = 0; hops < wind_up_states && state.reach == zero && state.slot && later->ending == sim::Ending::next;
         ++hops) {
      later = &out.states[later->next];
      if (later->slot != state.slot) break;
      if (!later->hitboxes.empty()) state.reach = later->reach;
    }
  }
}

}  // namespace

void compile_movesets(const Linker& linker, sim::Definitions& out) {
  const Pack& pack = linker.pack;
  for_each_run(pack["track_keys"], [&](std::span<const Row> keys) { out.tracks.push_back(track_of(keys)); });
  for_each_run(pack["curve_keys"], [&](std::span<const Row> keys) { out.curves.push_back(curve_of(keys)); });
  for (const Row& row : pack["sequences"].rows) add_sequence(linker, row, out);
  const Releasing releasing = releasing_slots(pack.sheets());
  for (const Row& row : pack["states"].rows) {
    out.states.push_back(StateCompiler(linker, row, out).run());
    out.states.back().casts = releasing.contains({row.text("moveset"), row.text("slot")});
  }
  carry_reach_back(out);
}

}  // namespace riposte::pack
