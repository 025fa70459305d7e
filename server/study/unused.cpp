#include <map>
#include <set>

#include "pack/load/cells.hpp"
#include "pack/load/readings.hpp"
#include "study/warnings.hpp"

namespace riposte::study {
namespace {

using pack::Row;

/// Tables and ids.
using Named = std::set<std::pair<std::string_view, std::string_view>>;

/// A row that belongs to another, as a skill's costs do, is no use of it; and nor is a row's use of itself.
Named named_by_rows(const pack::Pack& pack) {
  Named named;
  for (const pack::Sheet& sheet : pack.sheets().all) {
    const pack::Table& table = *sheet.table;
    const std::string_view owner = table.owner();
    for (const pack::Column& column : std::span(table.columns).subspan(1)) {
      if (column.refers.empty()) continue;
      for (const Row& row : sheet.rows) {
        if (column.refers != owner || row.text(column.name) != row.cells[0])
          named.emplace(column.refers, row.text(column.name));
      }
    }
  }
  for (const Row& row : pack["transitions"].rows) {
    const pack::TriggerText trigger = pack::split_trigger(row.text("trigger"));
    if (trigger.kind == sim::TriggerKind::sequence) named.emplace("sequences", trigger.subject);
  }
  return named;
}

/// Whether the projectile, or a splash that it leads to, makes a contact.
bool harms(const pack::Pack& pack, std::string_view projectile) {
  const auto rows = pack["projectiles"].starting_with(projectile);
  return !rows.empty() && (!rows.front().flag("harmless") || harms(pack, rows.front().text("splash")));
}

/// These are only warnings, because a scenario or a seat can put a skill in a slot that has a hitbox. A skill with
/// neither shots nor effects is let be, as its hitbox may be yet to come.
void warn_of_skills_that_never_hit(const pack::Pack& pack, pack::Findings& findings) {
  std::set<std::string_view> striking_slots;
  for (const Row& hitbox : pack["hitboxes"].rows)
    striking_slots.insert(
        pack["states"].starting_with(hitbox.text("moveset"), hitbox.text("state")).front().text("slot"));
  std::map<std::string_view, bool> can_hit;
  for (const std::string_view table : {"unit_skills", "item_skills", "effect_skills", "loadout_skills"}) {
    for (const Row& row : pack[table].rows) can_hit[row.text("skill")] |= striking_slots.contains(row.text("slot"));
  }
  for (const Row& shot : pack["shots"].rows) can_hit[shot.text("skill")] |= harms(pack, shot.text("projectile"));

  const std::string why = "is unused: the skill has no hitbox, and no shot that makes a contact";
  for (const Row& skill : pack["skills"].rows) {
    const auto found = can_hit.find(skill.text("id"));
    const bool has_rows = !pack["shots"].starting_with(skill.text("id")).empty() ||
                          !pack["skill_effects"].starting_with(skill.text("id")).empty();
    if (!has_rows || found == can_hit.end() || found->second) continue;
    for (const std::string_view column : {"phy_damage", "magic_damage", "atk_scale"}) {
      if (skill.sets(column)) findings.add(skill, column, why);
    }
    for (const Row& effect : pack["skill_effects"].starting_with(skill.text("id"))) {
      if (effect.text("occasion") == "hit" || effect.text("occasion") == "crit") findings.add(effect, "occasion", why);
    }
  }
}

/// The attack is added to a skill's damage by `atk_scale`, so a formula that names it too would count it twice.
void warn_of_attacks_counted_twice(const pack::Pack& pack, pack::Findings& findings) {
  for (const Row& skill : pack["skills"].rows) {
    if (skill.sets("atk_scale")) continue;
    for (const auto& [column, attack] :
         {std::pair{"phy_damage", "source.phy_atk"}, {"magic_damage", "source.magic_atk"}}) {
      if (skill.written(column).find(attack) != std::string_view::npos)
        findings.add(
            skill, column,
            fmt::format(
                "names {}, which a blank atk_scale adds once more; set atk_scale to 0, or to 1 if that is meant",
                attack));
    }
  }
}

void warn_of_hits_that_there_are_not(const pack::Pack& pack, pack::Findings& findings) {
  for (const Row& row : pack["skill_effects"].rows) {
    if (row.text("occasion") != "begin" && row.text("occasion") != "release") continue;
    const Row& effect = pack["effects"].starting_with(row.text("effect")).front();
    for (const std::string_view name : {"hit.taken", "hit.damage"}) {
      if (effect.written("amount").find(name) != std::string_view::npos)
        findings.add(row, "effect",
                     fmt::format("reads {}, which is 0 on this occasion, since nothing has been hit", name));
    }
  }
}

void warn_of_sounds_that_never_play(const pack::Pack& pack, pack::Findings& findings) {
  struct Giver {
    std::string_view occasion;
    std::string_view table;
    std::string_view column;
  };
  std::vector<Giver> givers{{"cue", "cues", "name"},
                            {"cue", "rule_acts", "cue"},
                            {"launch", "projectiles", "id"},
                            {"impact", "projectiles", "id"},
                            {"death", "units", "id"}};
  for (const std::string_view occasion : {"hit", "guard", "parry"})
    givers.insert(givers.end(), {{occasion, "hitboxes", "effect"}, {occasion, "projectiles", "effect"}});
  std::map<std::string_view, std::set<std::string_view>> names;
  for (const Giver& giver : givers) {
    for (const Row& row : pack[giver.table].rows) names[giver.occasion].insert(row.text(giver.column));
  }
  for (const Row& sound : pack["sounds"].rows) {
    const std::set<std::string_view>& known = names[sound.text("occasion")];
    if (!sound.has("name") || known.contains(sound.text("name"))) continue;
    const std::vector<std::string_view> all(known.begin(), known.end());
    findings.add(sound, "name",
                 fmt::format("is the name of no {}, so the sound never plays{}", sound.text("occasion"),
                             findings.may_search(all.size()) ? did_you_mean(sound.text("name"), all) : ""));
  }
}

}  // namespace

void warn_of_unused(const pack::Pack& pack, pack::Findings& findings) {
  const Named named = named_by_rows(pack);
  // Units, arenas and modes are chosen by whoever starts a match.
  for (const std::string_view table : {"attributes", "resources", "movesets", "sequences", "track_keys", "curve_keys",
                                       "skills", "projectiles", "effects", "items", "ai", "attachments"}) {
    pack::for_each_run(pack[table], [&](std::span<const Row> rows) {
      const Row& row = *std::ranges::min_element(rows, {}, &Row::number);
      if (!named.contains({table, row.cells[0]}))
        findings.add(row, row.table->columns.front().name, "is unused: no other row names it");
    });
  }
  std::set<std::string_view> slots;
  for (const Row& state : pack["states"].rows) slots.insert(state.text("slot"));
  for (const Row& row : pack["unit_skills"].rows) {
    if (!slots.contains(row.text("slot"))) findings.add(row, "slot", "is unused: no state has this slot");
  }
  warn_of_skills_that_never_hit(pack, findings);
  warn_of_sounds_that_never_play(pack, findings);
  warn_of_attacks_counted_twice(pack, findings);
  warn_of_hits_that_there_are_not(pack, findings);
}

}  // namespace riposte::study
