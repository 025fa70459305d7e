#include <set>

#include "pack/load/readings.hpp"
#include "study/warnings.hpp"

namespace riposte::study {
namespace {

using pack::Row;

void warn_of_attachments(const pack::Pack& pack, pack::Findings& findings) {
  std::set<std::string_view> with_sockets;
  for (const Row& socket : pack["sockets"].rows) with_sockets.insert(socket.text("attachment"));
  for (const Row& effect : pack["effects"].rows) {
    if (effect.has("attachment") && !with_sockets.contains(effect.text("attachment")))
      findings.add(effect, "attachment", "is never granted: it has no row in sockets");
  }
  for (const std::string_view table : {"skill_effects", "state_effects"}) {
    for (const Row& row : pack[table].rows) {
      const bool is_for_itself = table == "state_effects" || row.text("recipient") == "self";
      if (is_for_itself && pack["effects"].starting_with(row.text("effect")).front().text("action") == "attach")
        findings.add(row, "effect", "is never granted: it would attach the unit to itself");
    }
  }
}

/// `rows` are one unit's hurtboxes.
void warn_of_upper_layers(const pack::Pack& pack, std::span<const Row> rows, pack::Findings& findings) {
  std::set<std::string_view> base_movesets{
      pack["units"].starting_with(rows.front().text("unit")).front().text("moveset")};
  for (const Row& item : pack["items"].rows) {
    if (item.whole("layer") == 0) base_movesets.insert(item.text("moveset"));
  }
  std::set<std::pair<std::string_view, std::string>> states;
  for (const Row& state : pack["states"].rows) {
    if (!base_movesets.contains(state.text("moveset"))) continue;
    for (const std::string& name : pack::names_of_state(state))
      states.insert({{"", name}, {state.text("moveset"), name}});
  }
  for (const Row& row : rows) {
    if (row.has("state") && !states.contains({row.text("moveset"), std::string(row.text("state"))}))
      findings.add(row, "state", "is unused: it is no state of this unit's base layer");
  }
}

/// Likewise. Its rows take the place of its whole body, so one of them should be there for good.
void warn_of_no_body(const pack::Pack& pack, std::span<const Row> rows, pack::Findings& findings) {
  const auto is_usual = [](const Row& row) { return !row.has("state"); };
  const auto is_body = [&](const Row& row) {
    const auto parts = pack["parts"].starting_with(row.text("unit"), row.text("part"));
    return is_usual(row) && std::ranges::none_of(parts, [](const Row& part) {
             return part.flag("blocks") || (part.whole("hp") > 0 && part.text("when_broken") == "gone");
           });
  };
  if (std::ranges::any_of(rows, is_usual) && std::ranges::none_of(rows, is_body))
    findings.add(rows.front(), "unit",
                 "has only parts that block or break off; add a row with no radius for its whole body");
}

}  // namespace

void warn_of_bodies(const pack::Pack& pack, pack::Findings& findings) {
  warn_of_attachments(pack, findings);
  pack::for_each_run(pack["hurtboxes"], [&](std::span<const Row> rows) {
    warn_of_upper_layers(pack, rows, findings);
    warn_of_no_body(pack, rows, findings);
  });
}

}  // namespace riposte::study
