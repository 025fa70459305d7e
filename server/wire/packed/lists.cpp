#include "wire/packed/lists.hpp"

#include <bit>

namespace riposte::wire {
namespace {

constexpr int departure_count_order = 0;
constexpr int departure_order = 2;
constexpr int entry_count_order = 1;

std::uint32_t read_next_id(BitReader& in, std::uint32_t last, int order) {
  const std::uint64_t id = last + 1ULL + in.number(order);
  if (id > std::numeric_limits<std::uint32_t>::max()) in.fail();
  return static_cast<std::uint32_t>(id);
}

void read_entry(BitReader& in, const ListBaselines& baselines, std::uint32_t id, Rows& out) {
  const std::int64_t from = in.flag() ? in.number_as<std::uint32_t>(age_order) : baselines.back;
  Row baseline = baselines.layout.blank;
  if (from == 0) {
    if (baselines.on_arrival) baselines.on_arrival(id);
  } else {
    const Rows* rows = baselines.find(from);
    const std::optional<std::size_t> place = rows == nullptr ? std::nullopt : rows->place_of(id);
    if (!place) return in.fail();
    baseline = (*rows)[*place];
  }
  read_changes(in, baselines.layout, baseline, from, out.add(id));
}

}  // namespace

void ListWriter::departures(std::span<const std::uint32_t> ids) {
  out_.number(ids.size(), departure_count_order);
  std::uint32_t last = 0;
  for (const std::uint32_t id : ids) out_.number(id - std::exchange(last, id) - 1, departure_order);
}

void ListWriter::entries(std::size_t count) { out_.number(count, entry_count_order); }

std::size_t ListWriter::departures_bits(std::span<const std::uint32_t> ids) {
  std::size_t bits = number_bits(ids.size(), departure_count_order);
  std::uint32_t last = 0;
  for (const std::uint32_t id : ids) bits += number_bits(id - std::exchange(last, id) - 1, departure_order);
  return bits;
}

std::size_t ListWriter::most_id_bits(std::size_t count, std::uint32_t first_id, std::uint32_t last_id) {
  const std::size_t bits =
      number_bits(count, entry_count_order) + (count > 0 ? number_bits(first_id - 1, entry_order) : 0);
  if (count < 2) return bits;
  // A step from one id to the next takes at most twice its logarithm + 1, so even steps take most. And a step of 1 + n
  // takes at most 1 + 2n, which is less where few ids are left out.
  const std::size_t steps = count - 1;
  const std::size_t span = last_id - first_id;
  const auto logarithm = static_cast<std::size_t>(std::bit_width((span + steps - 1) / steps - 1));
  return bits + steps + 2 * std::min(steps * logarithm, span - steps);
}

std::size_t ListWriter::most_id_bits_of_any(std::size_t count, std::uint32_t first_id, std::uint32_t last_id) {
  const std::size_t span = last_id - first_id;
  return number_bits(count, entry_count_order) + number_bits(last_id - 1, entry_order) +
         std::min(2 * span, count * (1 + 2 * static_cast<std::size_t>(std::bit_width(span))));
}

void read_list(BitReader& in, const ListBaselines& baselines, Rows& out) {
  out.clear();
  std::vector<std::uint32_t> departures;
  for (auto left = in.number(departure_count_order); left > 0 && !in.failed(); --left)
    departures.push_back(read_next_id(in, departures.empty() ? 0 : departures.back(), departure_order));

  const Rows& newest = baselines.newest;
  std::size_t next = 0;
  const auto carry_on_below = [&](std::uint64_t id) {
    for (; next < newest.size() && newest.id(next) <= id; ++next) {
      if (newest.id(next) != id && !std::ranges::binary_search(departures, newest.id(next)))
        append_advanced(baselines.layout, newest[next], baselines.since_newest, out.add(newest.id(next)));
    }
  };
  std::uint32_t id = 0;
  for (auto left = in.number_as<std::size_t>(entry_count_order, baselines.most); left > 0 && !in.failed(); --left) {
    id = read_next_id(in, id, entry_order);
    carry_on_below(id);
    read_entry(in, baselines, id, out);
  }
  carry_on_below(std::numeric_limits<std::uint64_t>::max());
  if (out.size() > baselines.most) in.fail();
}

}  // namespace riposte::wire
