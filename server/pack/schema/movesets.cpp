#include <algorithm>

#include "core/text.hpp"
#include "pack/load/cells.hpp"
#include "pack/schema/columns.hpp"

namespace riposte::pack::columns {
namespace {

Described state() { return required(reference("state", "states", "The state.")); }
Described ease() {
  return decimal("ease", "0", moment, "Seconds of slowing down before the freeze.").to(&sim::HitStop::ease, ticks);
}
void freeze_length(const Cell& seconds, sim::HitStop& stop) {
  stop.length = ticks(seconds);
  stop.rounding = rounding(seconds);
}
Described whole_match() {
  return flag("whole_match", "Whether the freeze takes in every unit.").to(&sim::HitStop::whole_match);
}
Described coordinate(std::string_view name, std::string_view about) {
  return required(decimal(name, "", between(-100, 100), about));
}

Described opens() {
  return decimal("opens", "0", normalized, "The normalized time at which the window opens.")
      .to(&sim::Span::first, state_time)
      .in(&sim::Window::span);
}

void close_window(const Cell& cell, sim::Window& window) {
  window.closes = state_time(cell);
  window.span = sim::Span::between(window.opens(), window.closes,
                                   sim::to_state_time(Decimal::whole(1), cell.context.state_ticks));
}

Described closes() {
  return decimal("closes", "1", normalized, "The normalized time at which it closes.")
      .not_below("opens", "is before")
      .apply(close_window);
}

Described ai_allows() {
  Described column = choice<sim::AiPermission>("ai_allows", "What the AI may begin from this state.");
  column.type = Type::names;
  column.fallback = "attack circle dodge guard trade";
  column.words.emplace_back("none");
  return column;
}

Described directions() {
  Described column = choice<sim::Direction>("direction", "Only while the move input is one of these ways.");
  column.type = Type::names;
  return column;
}

Ticks stale_after(const Cell& seconds) { return seconds.linker().longest_buffer - ticks(seconds); }

std::uint32_t word_mask(const Cell& cell) {
  std::uint32_t mask = 0;
  for (const std::string_view word : words(cell.text))
    mask |= 1U << (std::ranges::find(cell.column.words, word) - cell.column.words.begin());
  return mask;
}

void ends_with(const Cell& cell, sim::State& state) {
  state.ending = cell.text == "loop" ? sim::Ending::loop : cell.text == "stay" ? sim::Ending::stay : sim::Ending::next;
  if (state.ending == sim::Ending::next) state.next = state_in_moveset(cell);
}

template <sim::StateTime sim::Repeat::*bound>
void repeat_time(const Cell& cell, sim::State& state) {
  state.repeat.*bound = sim::to_state_time(cell.decimal(), state.ticks);
}

sim::Trigger trigger_of(const Cell& cell) {
  const Linker& linker = cell.linker();
  const auto [kind, subject] = split_trigger(cell.text);
  if (kind == sim::TriggerKind::sequence) return {kind, linker.index_of<std::uint16_t>("sequences", subject)};
  if (sim::names_attachment(kind))
    return {kind, static_cast<std::uint16_t>(linker.index_of<std::uint16_t>("attachments", subject) + 1)};
  return {kind, sim::names_tag(kind) ? linker.tag_index(subject) : linker.buttons.index<std::uint16_t>(subject)};
}

std::optional<sim::StateIndex> target_state(const Cell& cell) {
  return cell.text == "stay" ? std::nullopt : std::optional(state_in_moveset(cell));
}

std::vector<std::uint8_t> sequence_steps(const Cell& cell) {
  std::vector<std::uint8_t> steps;
  for (const std::string_view step : words(cell.text)) {
    const std::optional<sim::Flick> flick = flick_in(step);
    steps.push_back(flick ? sim::step_of(*flick) : cell.linker().buttons.index<std::uint8_t>(button_in(step)));
  }
  return steps;
}

std::uint32_t hit_effect(const Cell& cell) { return cell.linker().hit_effects.ordinal(cell.text); }

Place place_of_transition(const Row& row, const Sheets& /*sheets*/) {
  const bool reacts = sim::is_reaction(split_trigger(row.text("trigger")).kind);
  return {with::two_units | (reacts ? with::skill | with::crit | with::damage : 0)};
}

/// For a property of a contact that may be a formula.
Described per_contact(Described column, sim::FormulaIndex sim::HitFormulas::*formula, Meanings more = with::damage) {
  return std::move(column)
      .varies(with::two_units | with::skill | with::crit | more)
      .to(formula)
      .in(&sim::HitProperties::formulas);
}

Table movesets() {
  using T = sim::LockOn;
  const std::vector<Column> columns{
      id(),
      required(reference("initial", "states", "The state that a unit spawns in.")),
      text("lock_button", Type::name, "The button that locks onto an enemy, and lets go.").to(&T::toggle, button_mask),
      text("next_button", Type::name, "The button that moves the lock to the next enemy on the right.")
          .to(&T::next, button_mask),
      text("previous_button", Type::name, "Likewise, on the left.").to(&T::previous, button_mask),
      decimal("lock_range", "15", distance, "Metres within which it locks on, and its attacks track.").to(&T::range)};
  return {"movesets", "State machines.", 1, columns};
}

Table states() {
  using T = sim::State;
  const std::vector<Column> columns{
      moveset().to(&T::moveset).to(&T::initial, initial_state),
      id().to(&T::id),
      required(decimal("duration", "", positive_to(3600), "Seconds, at speed 1."))
          .to(&T::ticks, ticks)
          .to(&T::duration, exact_ticks),
      reference("on_end", "states", "What follows when its time reaches 1.", {"loop", "stay"}, "loop").apply(ends_with),
      text("slot", Type::name, "The slot whose skill it uses.").to(&T::slot),
      text("groups", Type::names, "Groups that transitions can name as `@group`."),
      decimal("move", "0", between(0, 100), "The share of `move_speed` at which it steers.").to(&T::move),
      decimal("turn", "0", turn_rate, "Degrees a second that it turns.").to(&T::turn, turn_per_tick),
      text("animation", Type::name, "For clients. Blank: the id."),
      option<sim::Speed>("speed", "The attribute that gives its speed. `auto`: `skill_speed` if it has a slot.")
          .to(&T::speed),
      decimal("repeat_from", "0", normalized, "The normalized time at which the repeated part starts.")
          .apply(repeat_time<&sim::Repeat::from>),
      decimal("repeat_to", "1", normalized, "The time at which that part ends.")
          .not_below("repeat_from", "is before")
          .apply(repeat_time<&sim::Repeat::to>),
      whole("repeats", "0", between(0, 10'000), "How many more times that part plays.")
          .to(&sim::Repeat::times)
          .in(&T::repeat),
      option<sim::Facing>("facing", "What it turns toward.").to(&T::facing),
      decimal("jump", "0", speed, "Metres a second at which it leaves the ground on entry.").to(&T::jump),
      decimal("height", "1", {Decimal{100}, Decimal::whole(1)}, "The share of the unit's height that its body has.")
          .to(&T::height),
      option<sim::ComboEffect>("combo", "What entering it does to the combo's step.").to(&T::combo),
      ai_allows().to(&T::permissions, word_mask),
      tags("tags", "Tags that the unit has while it is in this state.").to(&T::tags, tag_set),
      decimal("move_scale", "1", between(0, 100), "What it multiplies the base layer's `move` by, from any layer.")
          .to(&T::move_scale),
      flag("charging", "Whether time in it builds its skill's charge.").to(&T::charging)};
  return {"states", "What a unit can be doing.", 2, columns};
}

Table transitions() {
  using T = sim::Transition;
  const std::vector<Column> columns{
      moveset(),
      required(reference("state", "states", "Where the row applies.", {"*", "@"})),
      required(text("trigger", Type::trigger, "What sets it off.")).to(&T::trigger, trigger_of),
      opens(),
      closes(),
      required(reference("target", "states", "Where it leads.", {"stay"})).to(&T::target, target_state),
      whole("priority", "0", signed_points, "The highest wins.").to(&T::priority),
      whole("step", "", between(0, sim::max_combo), "Only at this step of the combo.").to(&sim::Conditions::step),
      option<sim::Standing>("standing", "Only on the ground, or only in the air.").to(&sim::Conditions::standing),
      text("holding", Type::name, "Only while this button is down.").to(&sim::Conditions::holding, button_mask),
      decimal("min_move", "0", normalized, "Only while the move input is at least this long.")
          .to(&sim::Conditions::min_move),
      decimal("below_move", "", normalized, "Only while it is shorter than this.")
          .not_below("min_move")
          .to(&sim::Conditions::below_move),
      required_tags("Only while the unit has all these tags."),
      forbidden_tags("Only while it has none of these."),
      condition("Only while this holds.").varies(place_of_transition).to(&sim::Conditions::when),
      directions().to(&sim::Conditions::directions, word_mask),
      option<sim::RelativeTo>("relative_to", "What `direction` is measured from. With no lock, `lock` is `facing`.")
          .to(&sim::Conditions::relative_to),
      decimal("buffer", "", moment,
              "Seconds for which its press or release stays usable. Blank: the pack's `input_buffer`.")
          .to(&T::stale, stale_after)};
  return with_parts({"transitions", "The ways from one state to another.", 0, columns}, &T::window,
                    &sim::Conditions::tags, &T::conditions);
}

Table sequences() {
  using T = sim::Sequence;
  const std::vector<Column> columns{
      id(),
      required(text("steps", Type::steps, "Such as `move:forward move:forward press:attack`."))
          .to(&T::steps, sequence_steps),
      decimal("within", "0.3", positive_to(60), "The most seconds from one step to the next.").to(&T::within, ticks)};
  return {"sequences", "Inputs in a row, for the trigger `sequence:ID`.", 1, columns};
}

Table windows() {
  using T = sim::StateWindow;
  const std::vector<Column> columns{
      moveset(),
      state(),
      required(choice<sim::WindowKind>("kind", "What the window does.")).to(&T::kind),
      opens(),
      closes(),
      decimal("arc", "180", between(0, 360), "Degrees that a guard, a parry or tracking covers, in all.")
          .to(&T::half_arc, half_angle),
      decimal("turn", "720", turn_rate, "Degrees a second, for `track` and `steer`.").to(&T::turn, turn_per_tick)};
  return with_parts(
      {"windows", "The parts of a state in which a unit is protected, turns, climbs or takes cover.", 0, columns},
      &T::window);
}

/// Some of its columns are bound to its parts.
Table hitbox_columns() {
  using T = sim::Hitbox;
  using sim::HitProperties;
  const std::vector<Column> columns{
      moveset(),
      state(),
      opens(),
      closes(),
      required(reference("track", "track_keys", "The blade's path.")).to(&T::track),
      decimal("radius", "0.05", between(0, 100), "A blade's or a sphere's, in metres.").to(&T::radius),
      whole("strike", "1", points, "Hitboxes of one strike touch a victim once between them.").to(&T::strike),
      per_contact(decimal("damage_scale", "1", factor, "What its damage is multiplied by. With 0 it does none at all.")
                      .to(&HitProperties::damage_scale),
                  &sim::HitFormulas::damage_scale, 0),
      decimal("hit_stop", "0", moment, "Seconds for which a contact freezes the victim, and a blade's wielder.")
          .apply(freeze_length)
          .in(&HitProperties::hit_stop, &HitProperties::guard_stop),
      per_contact(decimal("launch", "0", between(-1000, 1000),
                          "Metres a second at which a launched victim rises. Below 0, it is driven down.")
                      .to(&HitProperties::launch),
                  &sim::HitFormulas::launch),
      option<sim::Shape>("shape", "A capsule from base to tip, a ball at the tip, or a box from base to tip.")
          .to(&T::shape),
      decimal("width", "0.5", between(0, 100), "A box's, in metres.").to(&T::half_width, half),
      decimal("height", "0.5", between(0, 100), "A box's, in metres.").to(&T::half_height, half),
      decimal("interval", "0", moment, "Seconds after which it may touch a victim again. With 0, never.")
          .to(&T::interval, interval),
      text("effect", Type::name, "What clients are told to show at the contact.")
          .to(&HitProperties::effect, hit_effect),
      decimal("guard_stop", "", moment, "Takes the place of `hit_stop` for a contact that is guarded or parried.")
          .apply(freeze_length)
          .in(&HitProperties::guard_stop),
      ease().in(&HitProperties::hit_stop, &HitProperties::guard_stop),
      whole_match().in(&HitProperties::hit_stop, &HitProperties::guard_stop),
      flag("knockdown", "Whether it tries the victim's `knockdown_*` rows.").to(&HitProperties::knockdown),
      flag("turns_victim", "Whether a victim that reacts turns to face the attacker.").to(&HitProperties::turns_victim),
      flag("unblockable", "Whether it passes guards and parries.").to(&HitProperties::unblockable),
      per_contact(
          decimal("chip", "0", normalized, "The share of its damage that passes a guard.").to(&HitProperties::chip),
          &sim::HitFormulas::chip, 0),
      per_contact(whole("poise_damage", "", points, "What it takes off poise. Blank: its damage.")
                      .to(&HitProperties::poise_damage),
                  &sim::HitFormulas::poise_damage),
      per_contact(
          whole("guard_damage", "", points, "What it takes off a guard. Blank: the damage that it would have done.")
              .to(&HitProperties::guard_damage),
          &sim::HitFormulas::guard_damage),
      per_contact(decimal("knockback", "0", distance, "Metres that a victim who reacts is thrown back.")
                      .to(&HitProperties::knockback),
                  &sim::HitFormulas::knockback),
      per_contact(decimal("guard_knockback", "0", distance, "Metres that a victim who guards is pushed back.")
                      .to(&HitProperties::guard_knockback),
                  &sim::HitFormulas::guard_knockback),
      decimal("knockback_time", "0.2", positive_to(60), "Seconds that either takes.")
          .to(&HitProperties::knockback_ticks, ticks),
      whole("rebounds", "0", between(0, 100), "Times that a victim whom it throws bounces off the ground and walls.")
          .to(&HitProperties::rebounds),
      decimal("rebound", "0.5", normalized, "The share of its speed that each of those leaves.")
          .to(&HitProperties::rebound)};
  return {"hitboxes", "The parts of a state in which a blade can hit.", 0, columns};
}

Table hitboxes() { return with_parts(hitbox_columns(), &sim::Hitbox::window, &sim::Hitbox::properties); }

Table track_keys() {
  using T = sim::TrackKey;
  const std::vector<Column> columns{
      required(text("track", Type::id, "The track.")),
      required(decimal("time", "", normalized, "The normalized time of this pose.")).to(&T::time).sorts(),
      coordinate("base_x", "The base, to the right.").to(&Vec3::x).in(&T::base),
      coordinate("base_y", "The base, above the feet.").to(&Vec3::y).in(&T::base),
      coordinate("base_z", "The base, ahead.").to(&Vec3::z).in(&T::base),
      coordinate("tip_x", "The tip, to the right.").to(&Vec3::x).in(&T::tip),
      coordinate("tip_y", "The tip, above the feet.").to(&Vec3::y).in(&T::tip),
      coordinate("tip_z", "The tip, ahead.").to(&Vec3::z).in(&T::tip)};
  return {"track_keys", "The poses of a blade, a hurtbox or a socket, in metres in its unit's own space.", 2, columns};
}

Table hit_stops() {
  using T = sim::TimedStop;
  const std::vector<Column> columns{
      moveset(),
      state(),
      required(decimal("time", "", normalized, "The normalized time after which it starts.")).to(&T::time, state_time),
      required(decimal("duration", "", positive_to(60), "Seconds.")).apply(freeze_length),
      ease(),
      whole_match()};
  return with_parts({"hit_stops", "Freezes at a set time in a state, with or without a contact.", 0, columns},
                    &T::stop);
}

Table motions() {
  using T = sim::Motion;
  const std::vector<Column> columns{
      moveset(),
      state(),
      opens(),
      closes(),
      decimal("x", "0", across_world, "Metres to the right.").to(&Vec3::x),
      decimal("y", "0", across_world, "Metres up.").to(&Vec3::y),
      decimal("z", "0", across_world, "Metres ahead.").to(&Vec3::z),
      reference("curve", "curve_keys", "How it is spread over its window. Blank: evenly.").to(&T::curve),
      flag("no_gravity", "Whether gravity is off while it runs, as it always is if `y` is not 0.").to(&T::holds_height),
      decimal("stop_distance", "", between(0, 100),
              "It stops this many metres short of an enemy's body. Blank: it does not.")
          .to(&T::stop_distance),
      decimal("turn", "0", between(-3600, 3600), "Degrees that it turns the unit to the right.").to(&T::turn)};
  return with_parts({"motions", "Displacements that a state makes by itself, in the unit's own space.", 0, columns},
                    &T::window, &T::offset);
}

Table curve_keys() {
  using T = sim::CurveKey;
  const std::vector<Column> columns{
      required(text("curve", Type::id, "The curve.")),
      required(decimal("time", "", normalized, "A share of the motion's window.")).to(&T::time).sorts(),
      required(decimal("value", "", between(-10, 10), "The share of the motion that is done by then.")).to(&T::value)};
  return {"curve_keys", "How much of a motion is done, and when. Straight lines join 0, 0 through the keys to 1, 1.", 2,
          columns};
}

Table cues() {
  using T = sim::Cue;
  const std::vector<Column> columns{
      moveset(),
      state(),
      required(decimal("time", "", normalized, "The normalized time at which it fires."))
          .to(&T::time, state_time)
          .sorts(),
      required(text("name", Type::name, "What clients are told.")).to(&T::name),
      flag("always", "Whether it also fires when the state is left before then.").to(&T::always),
      flag("first_pass", "Whether it is left out when its state loops, or its part repeats.").to(&T::first_pass),
      option<sim::Switching>("switch", "Whether it also sets or clears the switch of its name.").to(&T::switching)};
  return {"cues", "Named moments for clients: a sound, a trail, a camera shake.", 0, columns};
}

Table acts() {
  using T = sim::Act;
  const std::vector<Column> columns{
      moveset(),
      state(),
      opens().sorts(),
      closes(),
      option<sim::ActKind>("act", "What it does.").to(&T::kind),
      whole("count", "1", between(1, 100), "How many times, evenly spread from where the window opens.").to(&T::count),
      reference("item", "items",
                "The item. Blank: the weapon in hand; for `use`, the first consumable; for `pick_up`, any.")
          .to(&T::item)};
  return with_parts({"acts", "The moments at which a state releases its skill, or handles an item.", 0, columns},
                    &T::window);
}

Table state_effects() {
  using T = sim::EffectTrigger;
  const std::vector<Column> columns{
      moveset(), state(),
      required(choice("occasion", words_from(sim::TriggerEvent::enter, sim::TriggerEvent::leave), "When.")).to(&T::on),
      required(reference("effect", "effects", "The effect, which the unit gives itself.")).to(&T::effect)};
  return {"state_effects", "The effects that entering or leaving a state applies.", 0,
          with_trigger_columns(columns, with::one_unit | with::skill)};
}

}  // namespace

std::vector<Column> blow_columns() {
  std::vector<Column> columns = hitbox_columns().columns;
  std::erase_if(columns, [](const Column& c) {
    return c.bindings.empty() || *c.bindings[0].record != typeid(sim::HitProperties);
  });
  return columns;
}

std::vector<Table> moveset_tables() {
  return {movesets(),  states(),  transitions(), sequences(), windows(), hitboxes(),     track_keys(),
          hit_stops(), motions(), curve_keys(),  cues(),      acts(),    state_effects()};
}

}  // namespace riposte::pack::columns
