#include "wire/packed/owner_state.hpp"

#include <bit>

#include "wire/limits.hpp"

// Each change is a number: 0 ends them, and n passes over n - 1 of the old values. Then a flag tells a new value, which
// has its key, from a change to the next old one.

namespace riposte::wire {
namespace {

/// A timer changes by a little, and a length by thirty bits.
void write_difference(BitWriter& out, std::int64_t from, std::int64_t to) {
  if (from != 0 && out.flag(to == 0)) return;
  const std::uint64_t code =
      zigzag(static_cast<std::int64_t>(static_cast<std::uint64_t>(to) - static_cast<std::uint64_t>(from)));
  if (out.flag(code < 64)) return out.number(code, 2);
  const int width = static_cast<int>(std::bit_width(code)) - 1;
  out.bits(static_cast<std::uint64_t>(width), 6);
  for (int done = 0; done < width; done += 32) {
    const int count = std::min(32, width - done);
    out.bits(code >> done & ((std::uint64_t{1} << count) - 1), count);
  }
}

std::int64_t read_difference(BitReader& in, std::int64_t from) {
  if (from != 0 && in.flag()) return 0;
  std::uint64_t code = 0;
  if (in.flag()) {
    code = in.number(2);
  } else {
    const auto width = static_cast<int>(in.bits(6));
    code = std::uint64_t{1} << width;
    for (int done = 0; done < width; done += 32) code |= in.bits(std::min(32, width - done)) << done;
  }
  return static_cast<std::int64_t>(static_cast<std::uint64_t>(from) + static_cast<std::uint64_t>(unzigzag(code)));
}

void write_key(BitWriter& out, const OwnerValue& last, const OwnerValue& next) {
  out.number(next.record - last.record, 0);
  out.number(static_cast<std::uint64_t>(next.record == last.record ? next.tag - last.tag : next.tag), 1);
  out.number(next.place, 0);
}

OwnerValue read_key(BitReader& in, const OwnerValue& last) {
  const std::uint32_t record = last.record + in.number_as<std::uint16_t>(0);
  const auto tag = static_cast<std::uint16_t>((record == last.record ? last.tag : 0) + in.number_as<std::uint16_t>(1));
  return {record, tag, in.number_as<std::uint8_t>(0)};
}

}  // namespace

void write_owner_state(BitWriter& out, const OwnerState& from, const OwnerState& to) {
  auto old = from.begin();
  auto now = to.begin();
  OwnerValue last;
  std::uint64_t passed = 0;
  while (old != from.end() || now != to.end()) {
    // Most values are as they were.
    if (old != from.end() && now != to.end() && *old == *now) {
      ++passed;
      ++now;
      last = *old++;
      continue;
    }
    if (old == from.end() || (now != to.end() && now->key() < old->key())) {
      out.number(std::exchange(passed, 0) + 1, 2);
      out.flag(true);
      write_key(out, last, *now);
      write_difference(out, 0, now->value);
      last = *now++;
      continue;
    }
    const std::int64_t value = now != to.end() && now->key() == old->key() ? (now++)->value : 0;
    if (value == old->value) {
      ++passed;
    } else {
      out.number(std::exchange(passed, 0) + 1, 2);
      out.flag(false);
      write_difference(out, old->value, value);
    }
    last = *old++;
  }
  out.number(0, 2);
}

void read_owner_state(BitReader& in, const OwnerState& from, OwnerState& to) {
  to.clear();
  auto old = from.begin();
  OwnerValue last;
  while (const auto step = in.number_as<std::ptrdiff_t>(2, static_cast<std::uint64_t>(from.end() - old) + 1)) {
    for (const auto end = old + (step - 1); old != end; ++old) to.push_back(last = *old);
    const bool is_new = in.flag();
    if ((!is_new && old == from.end()) || to.size() >= max_owner_values) return in.fail();
    last = is_new ? read_key(in, last) : *old++;
    last.value = read_difference(in, last.value);
    if (last.value != 0) to.push_back(last);
  }
  to.insert(to.end(), old, from.end());
  if (std::ranges::adjacent_find(to, [](const OwnerValue& a, const OwnerValue& b) { return a.key() >= b.key(); }) !=
      to.end())
    in.fail();
}

}  // namespace riposte::wire
