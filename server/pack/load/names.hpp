#pragma once

#include <algorithm>

#include "pack/load/rows.hpp"

namespace riposte::pack {

/// Different names, sorted. A name's place among them is its index.
class Names {
 public:
  explicit Names(std::vector<std::string> names);

  const std::vector<std::string>& all() const { return names_; }
  bool has(std::string_view name) const { return std::ranges::binary_search(names_, name); }
  template <class Index = std::uint32_t>
  Index index(std::string_view name) const {
    return static_cast<Index>(std::ranges::lower_bound(names_, name) - names_.begin());
  }
  /// 0 for a blank.
  std::uint32_t bit(std::string_view name) const { return name.empty() ? 0 : 1U << index(name); }
  /// 0 for a blank, and otherwise one more than its index.
  std::uint32_t ordinal(std::string_view name) const { return name.empty() ? 0 : index(name) + 1; }

 private:
  std::vector<std::string> names_;
};

Names names_in(std::span<const Row> rows, std::string_view column);

}  // namespace riposte::pack
