#pragma once

#include <cstdint>

#include "core/bytes.hpp"
#include "core/result.hpp"
#include "pack/load/rows.hpp"
#include "pack/load/source.hpp"

namespace riposte::pack {

/// Tables that have passed every check.
class Pack {
 public:
  /// Lists every problem, by table and row, rather than stop at the first.
  static Result<Pack, Problems> from(Source source);

  const Sheets& sheets() const { return sheets_; }
  const Sheet& operator[](std::string_view table) const { return sheets_[table]; }
  /// The setting's value, or its default. The key must exist.
  std::string_view setting(std::string_view key) const;

  /// The rows, sorted, with named columns and defaults left out. docs/reference/content/formats.md gives the format.
  ByteView canonical() const { return canonical_; }
  std::uint64_t hash() const { return hash_; }

  /// Every table with every column, defaults written out, and its rows in their source's order.
  std::vector<SourceTable> to_tables() const;

  /// Those tables, with its levels.
  Source to_source() const;

  /// By name. The pack of a recording has only the one that its match was played on.
  const Levels& levels() const { return sheets_.levels; }
  bool has_all_levels() const;

  /// As in its source. The pack of a recording has none.
  std::span<const std::filesystem::path> folders() const { return folders_; }

 private:
  explicit Pack(Sheets sheets);

  Sheets sheets_;
  Bytes canonical_;
  std::uint64_t hash_;
  std::vector<std::filesystem::path> folders_;
};

}  // namespace riposte::pack
