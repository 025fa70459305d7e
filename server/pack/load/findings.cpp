#include "pack/load/findings.hpp"

#include <algorithm>
#include <tuple>

namespace riposte::pack {

Problems Findings::take() && {
  std::ranges::stable_sort(problems_, {}, [](const Problem& p) { return std::tie(p.table, p.file, p.row); });
  // One cell of shorthand makes two rows, and both have its fault.
  problems_.erase(std::unique(problems_.begin(), problems_.end()), problems_.end());
  return std::move(problems_);
}

}  // namespace riposte::pack
