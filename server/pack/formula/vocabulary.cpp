#include "pack/formula/vocabulary.hpp"

#include "core/text.hpp"
#include "pack/load/readings.hpp"

namespace riposte::pack {

Vocabulary::Vocabulary(const Sheets& sheets)
    : sheets_(sheets),
      own_tags_(names_of(tag_grants(sheets))),
      zones_(names_in(sheets["zones"].rows, "zone")),
      parts_(names_in(sheets["hurtboxes"].rows, "part")),
      curves_(names_in(sheets["level_curves"].rows, "curve")) {
  std::uint32_t index = 0;
  for (const Row& skill : sheets["skills"].rows) {
    ++index;
    for (const std::string_view tag : words(skill.text("tags"))) skills_by_tag_[std::string(tag)].push_back(index);
  }
}

const Row* Vocabulary::row_of(std::string_view table, std::string_view id) const {
  const std::span<const Row> rows = sheets_[table].starting_with(id);
  return rows.empty() || id.empty() ? nullptr : &rows.front();
}

std::optional<std::uint32_t> Vocabulary::index_of(std::string_view list, std::string_view id) const {
  if (list == "zones") return zones_.has(id) ? std::optional(zones_.ordinal(id)) : std::nullopt;
  if (list == "parts") return parts_.has(id) ? std::optional(parts_.ordinal(id)) : std::nullopt;
  if (list == "level_curves") return curves_.has(id) ? std::optional(curves_.index(id)) : std::nullopt;
  if (list == "tags") {
    const auto place =
        static_cast<std::uint32_t>(std::ranges::find(sim::built_in_tags, id) - sim::built_in_tags.begin());
    if (place < sim::built_in_tags.size()) return place;
    return own_tags_.has(id) ? std::optional(place + own_tags_.index(id)) : std::nullopt;
  }
  const Row* row = row_of(list, id);
  if (row == nullptr) return std::nullopt;
  // Every other list starts with a blank.
  return static_cast<std::uint32_t>(row - sheets_[list].rows.data()) + (list == "units" ? 0 : 1);
}

const Vocabulary::Sets& Vocabulary::states() const {
  const std::vector<Row>& rows = sheets_["states"].rows;
  if (!states_by_name_.empty()) return states_by_name_;
  for (std::uint32_t i = 0; i < rows.size(); ++i) {
    for (const std::string& name : names_of_state(rows[i])) states_by_name_[name].push_back(i);
  }
  return states_by_name_;
}

const std::vector<std::uint32_t>* Vocabulary::states_named(std::string_view name) const {
  const auto found = states().find(name);
  return found == states().end() ? nullptr : &found->second;
}

const std::vector<std::uint32_t>* Vocabulary::skills_tagged(std::string_view tag) const {
  const auto found = skills_by_tag_.find(tag);
  return found == skills_by_tag_.end() ? nullptr : &found->second;
}

std::vector<std::string_view> Vocabulary::ids_in(std::string_view list) const {
  std::vector<std::string_view> ids;
  if (list == "tags") ids.assign(sim::built_in_tags.begin(), sim::built_in_tags.end());
  if (list == "tags" || list == "zones" || list == "level_curves") {
    const Names& names = list == "tags" ? own_tags_ : list == "zones" ? zones_ : curves_;
    ids.insert(ids.end(), names.all().begin(), names.all().end());
  } else if (list == "parts") {
    ids.assign(parts_.all().begin(), parts_.all().end());
  } else if (list == "states" || list == "skill_tags") {
    for (const auto& entry : list == "states" ? states() : skills_by_tag_) ids.emplace_back(entry.first);
  } else {
    for (const Row& row : sheets_[list].rows) ids.push_back(row.text_at(0));
  }
  return ids;
}

bool Vocabulary::is_incomplete() const { return std::ranges::any_of(sheets_.all, &Sheet::incomplete); }

}  // namespace riposte::pack
