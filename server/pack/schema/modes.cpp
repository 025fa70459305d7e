#include "pack/load/rule_rows.hpp"
#include "pack/schema/columns.hpp"

namespace riposte::pack::columns {
namespace {

Described mode() { return required(reference("mode", "modes", "The mode.")); }

Table modes() {
  using T = sim::Mode;
  const std::vector<Column> columns{
      id().to(&T::id),
      required(choice<sim::ModeKind>("kind", "See [Modes](rules/modes.md).")).to(&T::kind),
      decimal("countdown", "3", between(0, 3600), "Seconds before play starts, in each round.")
          .to(&T::countdown, ticks),
      decimal("time_limit", "0", period, "Seconds of play in a round. With 0, no limit.").to(&T::time_limit, ticks),
      whole("score_limit", "0", points, "The points that win. With 0, no limit."),
      decimal("respawn", "0", period, "Seconds that the dead wait. With 0, they stay dead.").to(&T::respawn, ticks),
      flag("friendly_fire", "Whether attacks hit their own team.").to(&T::friendly_fire),
      whole("wave_team", "0", team_number, "The team that waves are on.").to(&T::wave_team),
      decimal("wave_pause", "3", between(0, 3600), "Seconds from the end of one wave to the next."),
      whole("teams", "0", between(0, 64),
            "The teams, from 1, that a practice match shares its guests among. With 0, each guest has its own.")
          .to(&T::teams),
      option<sim::LoadoutChanges>(
          "loadouts", "When a player can change loadout. `respawn` takes in `round`, and that any countdown.")
          .to(&T::loadouts),
      reference("practice_opponent", "units",
                "Each guest's opponent in a practice match. Blank: the setting of that name.")};
  return {"modes", "How a match is won.", 1, columns};
}

Table waves() {
  using T = sim::Squad;
  const std::vector<Column> columns{
      mode(),
      required(whole("wave", "", between(1, 10'000), "Waves come from the lowest to the highest."))
          .to(&T::wave)
          .sorts(),
      required(reference("unit", "units", "Who comes.")).to(&T::type),
      whole("count", "1", between(1, 10'000), "How many.").to(&T::count),
      reference("ai", "ai", "What drives them. Blank: the unit's own.", {"simple"}).to(&T::ai)};
  return {"waves", "Who comes in each of a mode's waves.", 0, columns};
}

std::optional<std::uint32_t> subject_index(const Cell& cell) {
  const std::string_view list = subject_list_of(occasion_of(cell.row));
  return list == "cues" ? cell.linker().cues.index(cell.text) : cell.linker().vocabulary.index_of(list, cell.text);
}

Table rules() {
  using T = sim::Rule;
  const auto place = [](const Row& row, const Sheets& /*sheets*/) { return place_of_rule(row); };
  const std::vector<Column> columns{
      mode(),
      id().to(&T::id),
      required(choice<sim::Occasion>("occasion", "What sets it off: see [Rules](rules/mode-rules.md#occasions)."))
          .to(&T::occasion),
      text("subject", Type::name,
           "Only for this zone, timer, variable, item, skill, effect, cue, loadout, part or attachment. Blank: any.")
          .to(&T::subject, subject_index),
      condition("Only if this holds.").varies(place).to(&T::when),
      whole("priority", "0", signed_points, "The highest runs first, and has the last word on who wins.")
          .to(&T::priority)};
  return {"rules", "What a mode does: on this occasion, when this holds, the rule's acts.", 2, columns};
}

Table rule_acts() {
  using T = sim::RuleAct;
  const std::vector<Column> columns{
      mode(),
      required(text("rule", Type::id, "The rule.")),
      required(whole("step", "", points, "A rule's acts are done from the lowest step to the highest.")).sorts(),
      required(choice<sim::RuleActKind>("act", "What it does: see [Rules](rules/mode-rules.md#acts).")).to(&T::kind),
      choice("recipient", words_from(sim::ActRecipient::source, sim::ActRecipient::each),
             "The unit that it is done to. Blank: the source, if the act needs one."),
      condition("Only if this holds. With `each`, it picks the units.").varies(place_of_act).to(&T::when),
      decimal("value", "1", signed_points, "The new value, or how much or how many.")
          .varies(place_of_act)
          .to(&T::value),
      whole("team", "", between(-1, 65'535), "The team, or -1 for none. Blank: the recipient's.")
          .varies(place_of_act)
          .to(&T::team),
      decimal("time", "0", period, "Seconds.").varies(place_of_act).to(&T::time),
      reference("variable", "variables", "For `set` and `add`.").to(&T::variable),
      reference("effect", "effects", "For `effect`.").to(&T::effect),
      reference("item", "items", "For `give`, `remove`, `drop`, `place` and `clear`.").to(&T::item),
      reference("unit", "units", "For `spawn`.").to(&T::unit),
      whole("level", "1", between(1, sim::max_level), "For `spawn`.").varies(place_of_act).to(&T::level),
      reference("ai", "ai", "For `spawn` and `ai`.", {"simple"}).to(&T::ai),
      text("route", Type::name, "Likewise.").to(&T::route),
      text("zone", Type::name, "For `spawn` and `place`: where.").to(&T::zone),
      reference("timer", "timers", "For `timer` and `stop_timer`.").to(&T::timer),
      text("cue", Type::name, "For `cue`: what clients are told.").to(&T::cue)};
  return {"rule_acts", "What each rule does.", 3, columns};
}

Table timers() {
  using T = sim::TimerDef;
  const std::vector<Column> columns{
      id().to(&T::id),
      text("name", Type::text, "A name for players to see. The page shows a timer only if it has one."),
      reference("mode", "modes", "The mode that has it. Blank: every mode.").to(&T::mode),
      decimal("delay", "", period, "Seconds from the start of play until it goes off. Blank: only an act starts it.")
          .to(&T::delay, exact_ticks),
      decimal("period", "", {Decimal{100}, period.most}, "Seconds until it goes off again. Blank: it does not.")
          .to(&T::period, exact_ticks)};
  return {"timers", "Countdowns that set off rules.", 1, columns};
}

}  // namespace

std::vector<Table> mode_tables() { return {modes(), waves(), rules(), rule_acts(), timers()}; }

}  // namespace riposte::pack::columns
