#pragma once

#include <algorithm>

#include <fmt/core.h>

#include "pack/load/findings.hpp"

namespace riposte::pack {

/// Judges one valid row.
class RowCheck {
 public:
  /// It finds no fault in the columns that are `spared`.
  RowCheck(const Sheets& sheets, const Row& row, Findings& findings, std::span<const std::string> spared = {})
      : sheets_(sheets), row_(row), findings_(findings), spared_(spared) {}

  const Row* operator->() const { return &row_; }
  const Row& operator*() const { return row_; }
  const Sheets& sheets() const { return sheets_; }

  bool is(std::string_view column, std::string_view word) const { return row_.text(column) == word; }
  /// Whether it has anything but its default.
  bool sets(std::string_view column) const { return row_.sets(column); }

  void refuse_if(bool is_wrong, std::string_view column, const std::string& message) const {
    if (is_wrong && std::ranges::find(spared_, column) == spared_.end()) findings_.add(row_, column, message);
  }
  /// None of `columns` may be set, unless they `have_use`.
  void only_if(bool have_use, std::initializer_list<std::string_view> columns, const std::string& when) const {
    for (const std::string_view column : columns)
      refuse_if(!have_use && sets(column), column, "has no use unless " + when);
  }
  /// `column` must be set if `kind` is `word`, and must not be otherwise.
  void just_if(std::string_view kind, std::string_view word, std::string_view column) const {
    refuse_if(is(kind, word) && !sets(column), kind, fmt::format("needs the column {}", column));
    only_if(is(kind, word), {column}, fmt::format("{} is {}", kind, word));
  }
  /// Refuses a reference to a valid row that does not pass `test`.
  template <class Test>
  void refer(std::string_view column, Test test, const std::string& message) const {
    if (!row_.has(column)) return;
    const std::string_view table = (*row_.table)[column].refers;
    const auto rows = sheets_[table].starting_with(row_.text(column));
    refuse_if(rows.size() == 1 && rows.front().is_valid && !test(rows.front()), column, message);
  }

 private:
  const Sheets& sheets_;
  const Row& row_;
  Findings& findings_;
  std::span<const std::string> spared_;
};

}  // namespace riposte::pack
