#include "pack/schema/columns.hpp"

namespace riposte::pack::columns {
namespace {

Table constants() {
  const std::vector<Column> columns{
      id(), required(decimal("value", "", signed_points,
                             "A number, or a formula that is read wherever the constant is named."))
                .varies(with::everything)};
  return {"constants", "Numbers and formulas that other formulas name.", 1, columns};
}

Table level_curves() {
  using T = sim::LevelKey;
  const std::vector<Column> columns{
      required(text("curve", Type::id, "The curve, which a formula calls as a function.")),
      required(
          decimal("level", "", between(-1'000'000, 1'000'000), "A level, or any other number that it is asked for."))
          .to(&T::level)
          .sorts(),
      required(decimal("value", "", signed_points, "Its value there.")).plain().to(&T::value)};
  return {"level_curves", "Values by level. Straight lines join the rows, and a curve is flat beyond them.", 2,
          columns};
}

Table stats() {
  using T = sim::StatDef;
  const std::vector<Column> columns{
      id().to(&T::id), decimal("base", "0", signed_points, "Its value where `attributes` gives none.").to(&T::base),
      decimal("min", "-1000000000", signed_points, "Growth and modifiers bring it no lower.").to(&T::least),
      decimal("max", "1000000000", signed_points, "They bring it no higher.").not_below("min").to(&T::most)};
  return {"stats", "The game's own attributes.", 1, columns};
}

Table damage_types() {
  using T = sim::DamageType;
  Described formula =
      required(text("formula", Type::formula,
                    "The damage that is left of `amount`, such as `amount * 100 / (100 + target.armour)`."));
  formula.most = Decimal::whole(sim::most_points * 1000);
  const std::vector<Column> columns{
      id().to(&T::id),
      std::move(formula).varies(with::two_units | with::skill | with::crit | with::amount).to(&T::formula)};
  return {"damage_types", "How defences work. With no row, `physical` and `magic` subtract `phy_def` and `magic_def`.",
          1, columns};
}

Table variables() {
  using T = sim::VariableDef;
  const std::vector<Column> columns{
      id().to(&T::id),
      text("name", Type::text, "A name for players to see."),
      option<sim::VariableScope>("scope", "Whether the match has one, or each team, or each unit.").to(&T::scope),
      reference("mode", "modes", "The mode that has it. Blank: every match.").to(&T::mode),
      decimal("start", "0", signed_points, "Its first value.").to(&T::start),
      decimal("min", "-1000000000", signed_points, "It goes no lower.").to(&T::least),
      decimal("max", "1000000000", signed_points, "It goes no higher.").not_below("min").to(&T::most),
      option<sim::Reset>("resets", "Whether it goes back to its start with each round, or with each of a unit's lives.")
          .to(&T::resets),
      option<sim::SeenBy>("seen_by",
                          "The clients that are sent it. `owner` is the unit's player, or the team's players.")
          .to(&T::seen_by),
      reference("follows", "variables", "Another variable of the match, whose value this one goes toward.")
          .to(&T::follows),
      decimal("rate", "1", positive_to(sim::most_points), "The most by which it does so in a second.").to(&T::rate)};
  return {"variables", "Numbers that rules and effects change, and formulas read.", 1, columns};
}

}  // namespace

std::vector<Table> formula_tables() { return {constants(), level_curves(), stats(), damage_types(), variables()}; }

}  // namespace riposte::pack::columns
