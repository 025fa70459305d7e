#include "pack/schema/columns.hpp"

namespace riposte::pack::columns {
namespace {

Described effect() { return required(reference("effect", "effects", "The effect.")); }

sim::Recipient recipient(const Cell& cell) {
  return cell.text == "bearer" ? sim::Recipient::self : sim::Recipient::target;
}

Described defence() {
  Described column = choice("defence", {"none", "physical", "magic"}, "Short for a `damage_type` of that name.");
  column.fallback = "none";
  return column;
}

constexpr Meanings while_it_lasts = with::two_units | with::hit;
constexpr Meanings on_applying = while_it_lasts | with::other;

Place place_of_action(const Row& effect, const Sheets& /*sheets*/) {
  return {effect.has("period") ? while_it_lasts : on_applying};
}

void lasts_for(const Cell& seconds, sim::Effect& effect) {
  convert(seconds, effect.duration_formula);
  const Decimal longest = effect.duration_formula == sim::FormulaIndex::none ? seconds.decimal() : seconds.column.most;
  effect.duration = longest.raw * seconds.linker().tick_rate;
}

Table effects() {
  using T = sim::Effect;
  constexpr Range share = between(-1000, 1000);
  const std::vector<Column> columns{
      id().to(&T::id),
      option<sim::Action>("action", "What it does when it is applied, or on each pulse if it has a `period`.")
          .to(&T::action),
      decimal("amount", "0", signed_points, "How much: see [Effects](rules/effects.md#actions).")
          .varies(place_of_action)
          .to(&T::amount),
      decimal("phy_scale", "0", share, "The share of its source's `phy_atk` that is added to that.").to(&T::phy_scale),
      decimal("magic_scale", "0", share, "Likewise, of `magic_atk`.").to(&T::magic_scale),
      decimal("hp_scale", "0", share, "Likewise, of its target's greatest hp.").to(&T::hp_scale),
      decimal("damage_share", "0", share, "Likewise, of the damage that set it off.").to(&T::damage_share),
      defence().to(&T::damage_type),
      decimal("time", "0", period,
              "Seconds that a push takes, a summoned unit stays, or the match is slowed. With 0, a push takes one "
              "tick, and a summoned unit stays for good.")
          .varies(place_of_action)
          .to(&T::time),
      reference("resource", "resources", "For `resource`.").to(&T::resource),
      reference("unit", "units", "For `summon`.").to(&T::unit),
      whole("max_summons", "8", between(1, 100), "The most of that unit that one master keeps. The oldest go.")
          .to(&T::max_summons),
      reference("skill", "skills", "For `cast`. For `cooldown`, a blank is every skill.").to(&T::skill),
      reference("item", "items", "For `give`.").to(&T::item),
      percentage("chance", "100", "The percentage of times that it is applied at all.")
          .varies(on_applying)
          .to(&T::chance),
      required_tags("Only to a unit that has all these tags."),
      forbidden_tags("Only to one that has none of these."),
      tags("tags", "What kind of effect it is. Its bearer has them for as long as it lasts.").to(&T::tags, tag_set),
      tags("immune", "Its bearer is immune to effects that have any of these.").to(&T::immune, tag_set),
      tags("cleanses", "It ends its target's effects that have any of these.").to(&T::cleanses, tag_set),
      percentage("slow", "0", "The percentage that it takes off `move_speed`. Only the strongest counts.")
          .varies(while_it_lasts)
          .to(&T::slow),
      decimal("duration", "0", period, "Seconds that it lasts. With 0 it is instant.")
          .varies(on_applying)
          .apply(lasts_for),
      flag("endless", "Whether it lasts until it is cleansed, or its bearer dies.").to(&T::endless),
      decimal("period", "", {Decimal{100}, Decimal::whole(3600)},
              "Seconds from one pulse to the next. Blank: it has none.")
          .to(&T::period, exact_time),
      whole("max_stacks", "1", between(1, 100), "Each stack counts its pulses and modifiers once more.")
          .to(&T::max_stacks),
      option<sim::StackBy>("stack_by", "Whether a bearer has one, or one from each source.").to(&T::stack_by),
      option<sim::Refresh>("refresh", "What applying it again does to the time until its next pulse.").to(&T::refresh),
      condition("It is applied only if this holds.").varies(on_applying).to(&T::when),
      reference("damage_type", "damage_types", "For `damage`. Blank: no defence counts.", {"physical", "magic"})
          .to(&T::damage_type),
      reference("variable", "variables", "For `variable`.").to(&T::variable),
      flag("spares_target", "For `slow_match`: whether its target goes on at full speed.").to(&T::spares_target),
      reference("attachment", "attachments", "For `attach`.").to(&T::attachment)};
  return with_parts({"effects", "What can be done to a unit: at once, for a time, or in pulses.", 1, columns},
                    &T::wants);
}

Table modifiers() {
  using T = sim::Modifier;
  const std::vector<Column> columns{effect(), attribute(),
                                    option<sim::Operation>("operation", "How.").to(&T::operation),
                                    required(decimal("value", "", signed_points, "By how much, or to what."))
                                        .varies(while_it_lasts)
                                        .to(&T::value)
                                        .to(&T::formula)};
  return {"modifiers", "What a lasting effect does to its bearer's attributes.", 0, columns};
}

Table effect_skills() {
  using T = sim::SlottedSkill;
  const std::vector<Column> columns{
      effect(), slot(), reference("skill", "skills", "The skill in that slot. Blank: none can be.").to(&T::skill),
      skill_level()};
  return {"effect_skills", "The skills that a lasting effect grants, substitutes or disables.", 2, columns};
}

Table effect_triggers() {
  using T = sim::EffectTrigger;
  const std::vector<Column> columns{
      effect(),
      required(choice("occasion", words_from(sim::TriggerEvent::hit, sim::TriggerEvent::assist),
                      "What its bearer does or suffers; or its own application, or end."))
          .to(&T::on),
      required(reference("applies", "effects", "The further effect.")).to(&T::effect),
      required(
          choice("recipient", {"other", "bearer"}, "`other` is the victim, the attacker, or this effect's source."))
          .to(&T::to, recipient)};
  return {"effect_triggers", "The further effects that an effect sets off.", 0,
          with_trigger_columns(columns, with::two_units | with::hit)};
}

}  // namespace

std::vector<Column> with_trigger_columns(std::vector<Column> columns, Meanings meanings) {
  using T = sim::EffectTrigger;
  const auto place = [=](const Row& row, const Sheets& /*sheets*/) {
    // What a skill does as it begins or is released has come of no hit.
    const bool has_hit = row.text("occasion") != "begin" && row.text("occasion") != "release";
    const bool has_damage = has_hit && row.text("occasion") != "assist";
    const Meanings lacking = has_damage ? 0 : with::crit | with::damage | with::taken | (has_hit ? with::skill : 0);
    return Place{meanings & ~lacking};
  };
  columns.insert(columns.end(),
                 {percentage("chance", "100", "The percentage of times that it does.").varies(place).to(&T::chance),
                  condition("Only if this holds.").varies(place).to(&T::when),
                  decimal("cooldown", "0", period, "Seconds after it has fired before it can again.")
                      .varies(place)
                      .to(&T::cooldown)});
  if ((meanings & with::damage) != 0) {
    columns.push_back(
        flag("once_per_cast", "Whether it fires only once for a release or a swing, however much that hits.")
            .to(&T::once_per_cast));
  }
  return columns;
}

std::vector<Table> effect_tables() { return {effects(), modifiers(), effect_skills(), effect_triggers()}; }

}  // namespace riposte::pack::columns
