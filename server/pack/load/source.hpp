#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/bytes.hpp"
#include "core/result.hpp"

// What every reader of a file format produces, and every writer takes.

namespace riposte::pack {

/// A fault in a pack, and where it is. Parts that do not apply are empty, or 0.
struct Problem {
  std::string file;
  std::string table;
  std::size_t row = 0;
  std::string column;
  std::string value;
  std::string message;     ///< Continues a sentence that starts with the value, if there is one.
  std::string suggestion;  ///< The nearest valid name.

  friend bool operator==(const Problem&, const Problem&) = default;
};

using Problems = std::vector<Problem>;

/// One line, safe for a terminal.
std::string describe(const Problem& problem);

struct SourceRow {
  std::size_t number = 0;  ///< As the designer's own program shows it.
  std::vector<std::string> cells;
  bool faulty = false;  ///< Its reader has reported a cell, and left it blank.
};

/// A table as it was written: all text, and nothing checked. Those of one name add up.
struct SourceTable {
  std::string file;
  std::string name;
  SourceRow header;
  std::vector<SourceRow> rows;
  /// It comes from a pack that has been built, which an earlier release may have done.
  bool is_stored = false;
  /// Its reader has reported a problem, so rows may be missing.
  bool incomplete = false;
  /// For transitions that were written in a column of `states`: that column.
  std::string shorthand;
  /// It is a designer's own file or sheet, has no rows, and does not say that this is meant.
  bool lacks_rows = false;
  /// For a layer: the columns that it was written without, and has taken from those below.
  std::vector<std::string> inherited_columns;
  /// For the rows that the nodes of a level's model give: its arena. They replace just those of that which have a
  /// `node`.
  std::string imported_arena;
  /// A command has made it, and no designer.
  bool is_generated = false;
};

/// The bytes of the level of that name, if they are there. An error names the file.
using LevelFinder = std::function<std::optional<Result<Bytes>>(const std::string& name)>;

struct Source {
  std::vector<SourceTable> tables;
  Problems problems;
  std::vector<LevelFinder> level_finders;
  /// It is a recording's, which has only the level that its match was played on.
  bool may_lack_levels = false;
  /// Where each of its layers keeps the files that cells name, from the lowest up.
  std::vector<std::filesystem::path> folders;
};

}  // namespace riposte::pack
