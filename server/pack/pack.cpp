#include "pack/pack.hpp"

#include <algorithm>

#include <xxhash.h>

#include "pack/check/checks.hpp"
#include "pack/load/canonical.hpp"
#include "pack/load/levels.hpp"
#include "pack/load/read_formulas.hpp"
#include "pack/load/read_sheets.hpp"
#include "pack/load/write_sheets.hpp"

namespace riposte::pack {

Pack::Pack(Sheets sheets)
    : sheets_(std::move(sheets)),
      canonical_(write_canonical(sheets_)),
      hash_(XXH3_64bits(canonical_.data(), canonical_.size())) {}

Result<Pack, Problems> Pack::from(Source source) {
  Findings findings(std::move(source.problems));
  Sheets sheets = read_sheets(source.tables, findings);
  read_formulas(sheets, findings);
  read_levels(source, sheets, findings);
  check_references(sheets, findings);
  check_rules(sheets, findings);
  check_abilities(sheets, findings);
  check_bodies(sheets, findings);
  check_matches(sheets, findings);
  check_modes(sheets, findings);
  check_formulas(sheets, findings);
  check_ignored_cells(sheets, findings);
  Problems problems = std::move(findings).take();
  if (problems.empty()) {
    Pack pack(std::move(sheets));
    pack.folders_ = std::move(source.folders);
    if (pack.canonical().size() <= max_pack_bytes) return pack;
    problems.push_back({.file = source.tables.front().file,
                        .message = "belongs to a pack of over " + std::to_string(max_pack_bytes) + " bytes in all"});
  }
  return problems;
}

std::string_view Pack::setting(std::string_view key) const {
  const Column& setting = setting_keys()[key];
  const auto rows = sheets_["settings"].starting_with(key);
  return rows.empty() ? setting.fallback : rows.front().text("value");
}

bool Pack::has_all_levels() const {
  return std::ranges::all_of(sheets_["arenas"].rows, [&](const Row& arena) {
    return !arena.has("level") || levels().contains(arena.text("level"));
  });
}

Source Pack::to_source() const {
  const auto find = [levels = levels()](const std::string& name) -> std::optional<Result<Bytes>> {
    const auto found = levels.find(name);
    if (found == levels.end()) return std::nullopt;
    return Bytes(found->second->bytes().begin(), found->second->bytes().end());
  };
  return {.tables = to_tables(), .level_finders = {find}, .may_lack_levels = !has_all_levels(), .folders = folders_};
}

std::vector<SourceTable> Pack::to_tables() const { return write_sheets(sheets_); }

}  // namespace riposte::pack
