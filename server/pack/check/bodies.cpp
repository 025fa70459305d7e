#include <set>

#include "pack/check/checks.hpp"
#include "pack/check/known_names.hpp"
#include "pack/check/row_check.hpp"
#include "pack/load/cells.hpp"
#include "pack/load/readings.hpp"

namespace riposte::pack {
namespace {

void check_hurtbox(const RowCheck& row) {
  row.refuse_if(row.sets("track") && !row.sets("radius"), "track", "needs the column radius");
  row.only_if(row.sets("radius") && !row.sets("track"), {"base_x", "base_y", "base_z", "tip_x", "tip_y", "tip_z"},
              "there is a radius, and no track");
  row.only_if(row.sets("state"), {"moveset"}, "there is a state");
}

void check_hurtbox_states(const Sheets& sheets, Findings& findings) {
  if (sheets["states"].incomplete) return;
  std::map<std::string_view, KnownNames> by_moveset;
  for (const Row& state : sheets["states"].rows) {
    for (const std::string_view moveset : {std::string_view(), state.text("moveset")}) {
      const std::string what =
          "a state or a group of " + (moveset.empty() ? "any moveset" : "moveset " + in_quotes(moveset));
      KnownNames& known = by_moveset.try_emplace(moveset, what).first->second;
      for (const std::string& name : names_of_state(state)) known.add(name);
    }
  }
  for (const Row& row : sheets["hurtboxes"].rows) {
    if (const auto known = by_moveset.find(row.text("moveset")); known != by_moveset.end())
      known->second.check(row, "state", row.text("state"), findings);
  }
}

/// `rows` are one unit's.
void check_hurtbox_counts(const Sheets& sheets, std::span<const Row> rows, Findings& findings) {
  std::set<std::string_view> parts;
  for (const Row& row : rows) parts.insert(row.text("part"));
  if (parts.size() > sim::max_unit_parts)
    findings.add(rows.back(), "unit",
                 fmt::format("has {} parts, and the most is {}", parts.size(), sim::max_unit_parts));
  std::size_t most = usual_hurtboxes(rows).size();
  if (most <= sim::max_hurtboxes)
    for_each_hurtbox_state(sheets, rows, [&](const Row&, const std::vector<const Row*>& in_state) {
      most = std::max(most, in_state.size());
    });
  if (most > sim::max_hurtboxes)
    findings.add(rows.back(), "unit",
                 fmt::format("has {} hurtboxes in one state, and the most is {}", most, sim::max_hurtboxes));
}

void check_part(const RowCheck& row, Findings& findings) {
  row.only_if(row.sets("hp"), {"when_broken", "applies"}, "the part has hp");
  const Sheet& hurtboxes = row.sheets()["hurtboxes"];
  if (hurtboxes.incomplete || !hurtboxes.starting_with(row->text("unit"), row->text("part")).empty()) return;
  KnownNames parts("a part of that unit in the table hurtboxes");
  for (const Row& hurtbox : hurtboxes.starting_with(row->text("unit"))) parts.add(hurtbox.text("part"));
  parts.check(*row, "part", row->text("part"), findings);
}

/// A unit with no way out of the state that it is carried in would stay in that for good.
void check_attachment_triggers(const Sheets& sheets, Findings& findings) {
  if (sheets["attachments"].incomplete || sheets["transitions"].incomplete) return;
  KnownNames attachments("in the table attachments");
  for (const Row& row : sheets["attachments"].rows) attachments.add(row.text("id"));
  std::set<std::pair<std::string_view, std::string_view>> ways_out;
  for (const Row& row : sheets["transitions"].rows) {
    if (const TriggerText trigger = split_trigger(row.text("trigger")); trigger.kind == sim::TriggerKind::detached)
      ways_out.emplace(row.text("moveset"), trigger.subject);
  }
  for (const Row& row : sheets["transitions"].rows) {
    const TriggerText trigger = split_trigger(row.text("trigger"));
    if (!row.is_valid || !sim::names_attachment(trigger.kind)) continue;
    if (sheets["attachments"].starting_with(trigger.subject).empty()) {
      attachments.check(row, "trigger", trigger.subject, findings);
    } else if (trigger.kind == sim::TriggerKind::attached &&
               !ways_out.contains({row.text("moveset"), trigger.subject})) {
      findings.add(
          row, "trigger",
          fmt::format("needs a row of this moveset with the trigger detached:{}, for when that ends", trigger.subject));
    }
  }
}

}  // namespace

void check_bodies(const Sheets& sheets, Findings& findings) {
  for (const Row& row : sheets["hurtboxes"].rows) {
    if (row.is_valid) check_hurtbox({sheets, row, findings});
  }
  check_hurtbox_states(sheets, findings);
  for_each_run(sheets["hurtboxes"], [&](std::span<const Row> rows) { check_hurtbox_counts(sheets, rows, findings); });
  for (const Row& row : sheets["parts"].rows) {
    if (row.is_valid) check_part({sheets, row, findings}, findings);
  }
  check_attachment_triggers(sheets, findings);
}

}  // namespace riposte::pack
