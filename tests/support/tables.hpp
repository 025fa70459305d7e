#pragma once

#include <string>
#include <vector>

#include "pack/pack.hpp"

namespace riposte::test {

using Lines = std::vector<std::string>;

/// The tables of tests/packs/duel, to be edited. Cells are written `column=value`, between commas that are not in
/// brackets.
///
/// In that pack, `slash` swings a 2 m blade from left to right through 180 degrees, between 0.2 and 0.4 of a second,
/// for 40 damage. `thrust` holds it straight ahead between 0.5 and 0.7, for 25. Units have 100 hp.
class Tables {
 public:
  Tables();
  /// Other tables, such as the built-in pack's.
  explicit Tables(pack::Source source) : source_(std::move(source)) {}

  /// Changes every row that has the cells of `where`. There must be one.
  Tables& set(const std::string& table, const std::string& where, const std::string& cells);
  /// `moveset` is filled in if the table needs it and `cells` does not.
  Tables& add(const std::string& table, const std::string& cells);
  /// Takes a row as the manual writes one, such as `states: id=slash, duration=2`. It changes the rows that have the
  /// parts of the key that it gives, or the hitboxes of its state. If there are none, it is added, and a first column
  /// that it lacks is `test`.
  Tables& put(const std::string& row);
  Tables& remove(const std::string& table, const std::string& where);
  /// Gives an arena, which must be there, this level.
  Tables& set_level(const std::string& arena, ByteView level);

  Tables reversed() const;
  /// As if they had been built into a pack, perhaps by an earlier release.
  Tables stored() const;

  /// It throws if the tables have problems.
  pack::Pack pack() const;
  /// As a user is shown them, less the folder.
  Lines problems() const;

 private:
  pack::SourceTable& table_named(const std::string& name);

  pack::Source source_;
};

/// It throws if there are problems.
pack::Pack checked(pack::Source source);
Lines problems_of(pack::Source source);
pack::Pack builtin_pack();

}  // namespace riposte::test
