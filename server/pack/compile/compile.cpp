#include "pack/compile/compile.hpp"

#include "pack/compile/linker.hpp"

namespace riposte::pack {
namespace {

sim::UnitType unit_type_of(const Linker& linker, const Row& row) {
  auto type = read_record<sim::UnitType>(row, {&linker});
  type.mantles = std::ranges::any_of(linker.pack["transitions"].starting_with(row.text("moveset")),
                                     [](const Row& each) { return each.text("trigger") == "ledge"; });
  if (type.kind == sim::UnitKind::prop && row.text("ai") == "simple") type.ai = sim::AiIndex::none;
  type.skills = linker.slotted_skills("unit_skills", type.id);
  type.items = linker.records_of<sim::StartingItem>("unit_items", type.id);
  type.resource_defs = linker.records_of<sim::ResourceDef>("unit_resources", type.id);
  // It is read as a percentage.
  for (sim::ResourceDef& resource_def : type.resource_defs)
    resource_def.start = {divide_rounded(Wide{resource_def.max.raw} * resource_def.start.raw, Decimal::whole(100).raw)};
  return type;
}

}  // namespace

sim::Definitions compile(const Pack& pack, int tick_rate) {
  ensure(tick_rate >= sim::min_tick_rate && tick_rate <= sim::max_tick_rate, "the tick rate has been checked");
  const Linker linker(pack, tick_rate);
  auto out = read_record<sim::Definitions>(linker.settings, {&linker},
                                           {.tick_rate = tick_rate,
                                            .longest_buffer = linker.longest_buffer,
                                            .buttons = linker.buttons.all(),
                                            .switches = linker.switches.all(),
                                            .hit_effects = linker.hit_effects.all(),
                                            .slots = linker.slots.all(),
                                            .tags = {sim::built_in_tags.begin(), sim::built_in_tags.end()}});
  const std::vector<std::string>& own_tags = linker.vocabulary.own_tags().all();
  out.tags.insert(out.tags.end(), own_tags.begin(), own_tags.end());
  out.cues.assign(linker.cues.all().begin(), linker.cues.all().end());
  compile_movesets(linker, out);
  compile_abilities(linker, out);
  for (const Row& row : pack["units"].rows) out.unit_types.push_back(unit_type_of(linker, row));
  for (const sim::UnitType& type : out.unit_types)
    out.highest_mantle = std::max(out.highest_mantle, type.mantles ? type.mantle_height : zero);
  compile_bodies(linker, out);
  compile_matches(linker, out);
  compile_modes(linker, out);
  compile_formulas(linker, out);
  return out;
}

}  // namespace riposte::pack
