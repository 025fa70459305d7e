#pragma once

#include <map>

#include "pack/load/names.hpp"
#include "sim/defs/mode.hpp"

namespace riposte::pack {

/// The names that a pack gives its formulas, with the indices that they are compiled to.
class Vocabulary {
 public:
  /// `sheets` must outlive it.
  explicit Vocabulary(const Sheets& sheets);

  const Sheets& sheets() const { return sheets_; }

  /// The row of a table that has ids, or null.
  const Row* row_of(std::string_view table, std::string_view id) const;

  /// The index of an id in one of the simulation's lists: a table, `tags`, `zones`, `parts` or `level_curves`.
  std::optional<std::uint32_t> index_of(std::string_view list, std::string_view id) const;

  /// The indices of the states that have an id or a `@group`, or of the skills that have a tag. Null if none has.
  const std::vector<std::uint32_t>* states_named(std::string_view name) const;
  const std::vector<std::uint32_t>* skills_tagged(std::string_view tag) const;

  /// All that `index_of` knows in a list; or for `states` and `skill_tags`, all that the two above know.
  std::vector<std::string_view> ids_in(std::string_view list) const;

  /// Whether rows may be missing that would give a formula a name.
  bool is_incomplete() const;

  const Names& own_tags() const { return own_tags_; }
  const Names& zones() const { return zones_; }
  const Names& parts() const { return parts_; }
  const Names& curves() const { return curves_; }

 private:
  using Sets = std::map<std::string, std::vector<std::uint32_t>, std::less<>>;

  /// They are gathered when first asked for, since most packs never do.
  const Sets& states() const;

  const Sheets& sheets_;
  Names own_tags_;
  Names zones_;
  Names parts_;
  Names curves_;
  Sets skills_by_tag_;
  mutable Sets states_by_name_;
};

}  // namespace riposte::pack
