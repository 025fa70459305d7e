#include "replay/format/packed_rows.hpp"

#include <array>
#include <bit>
#include <limits>

#include "core/ensure.hpp"
#include "replay/format/buffer_pool.hpp"
#include "wire/bits.hpp"

namespace riposte::replay {
namespace {

constexpr int widest_code = 41;
constexpr int count_order = 4;
constexpr int order_order = 2;

struct Coding {
  bool is_used = false;    ///< Otherwise the column is all zeros, and takes no bits.
  bool is_sparse = false;  ///< Each cell has a flag, and a number only if it is not zero.
  int order = 0;
};

/// The cheapest, going by the widths of the values.
Coding coding_of(std::span<const std::int64_t> cells, std::size_t width, std::size_t column) {
  std::array<std::int64_t, widest_code + 1> counts{};
  int widest = 0;
  for (std::size_t at = column; at < cells.size(); at += width) {
    const int bits = static_cast<int>(std::bit_width(zigzag(cells[at])));
    ensure(bits <= widest_code, "a packed cell is less than 2^40 from zero");
    ++counts.at(static_cast<std::size_t>(bits));
    widest = std::max(widest, bits);
  }
  if (widest == 0) return {};
  const auto rows = static_cast<std::int64_t>(cells.size() / width);
  Coding best;
  std::int64_t least = std::numeric_limits<std::int64_t>::max();
  // The cells that are wider than the order, and by how many bits in all.
  std::int64_t wider = rows - counts[0];
  std::int64_t excess = 0;
  for (int bits = 1; bits <= widest; ++bits) excess += counts.at(static_cast<std::size_t>(bits)) * bits;
  for (int order = 0; order <= widest; ++order) {
    if (order > 0) {
      excess -= wider;
      wider -= counts.at(static_cast<std::size_t>(order));
    }
    std::int64_t cost = (rows - counts[0]) * (order + 1) + 2 * excess;
    const std::int64_t zeros = counts[0] * (order + 1);
    cost += std::min(zeros, rows);
    if (cost < least) best = {true, rows < zeros, order};
    least = std::min(least, cost);
  }
  return best;
}

}  // namespace

Bytes pack_rows(std::span<const std::int64_t> cells, std::size_t width) {
  if (cells.empty()) return {};
  ensure(cells.size() / width <= most_packed_rows, "a block has room for its rows");
  thread_local wire::BitWriter out;
  thread_local std::vector<Coding> codings;
  out.clear();
  codings.clear();
  out.number(cells.size() / width, count_order);
  for (std::size_t column = 0; column < width; ++column) {
    const Coding& coding = codings.emplace_back(coding_of(cells, width, column));
    if (!out.flag(coding.is_used)) continue;
    out.flag(coding.is_sparse);
    out.number(static_cast<std::uint64_t>(coding.order), order_order);
  }
  for (; !cells.empty(); cells = cells.subspan(width)) {
    for (std::size_t column = 0; column < width; ++column) {
      const Coding& coding = codings[column];
      if (coding.is_used && (!coding.is_sparse || out.flag(cells[column] != 0)))
        out.signed_number(cells[column], coding.order);
    }
  }
  return pooled_copy(out.bytes());
}

bool unpack_rows(ByteView bytes, std::size_t width, const std::function<bool(std::span<const std::int64_t>)>& take) {
  if (bytes.empty()) return true;
  wire::BitReader in(bytes);
  const std::uint64_t rows = in.number(count_order);
  if (rows > most_packed_rows) return false;
  std::vector<Coding> codings(width);
  for (Coding& coding : codings) {
    if (!in.flag()) continue;
    const bool is_sparse = in.flag();
    const std::uint64_t order = in.number(order_order);
    if (order > widest_code) return false;
    coding = {true, is_sparse, static_cast<int>(order)};
  }
  std::vector<std::int64_t> row(width);
  for (std::uint64_t i = 0; i < rows; ++i) {
    for (std::size_t column = 0; column < width; ++column) {
      const Coding& coding = codings[column];
      row[column] = coding.is_used && (!coding.is_sparse || in.flag()) ? in.signed_number(coding.order) : 0;
    }
    if (in.failed() || !take(row)) return false;
  }
  return !in.failed() && in.at_last_byte();
}

}  // namespace riposte::replay
