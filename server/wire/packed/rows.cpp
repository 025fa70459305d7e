#include "wire/packed/rows.hpp"

namespace riposte::wire {
namespace {

constexpr int mask_order = 3;
constexpr int clock_ticks_order = 2;

/// Calls `visit(place)` for each field of the groups in `mask`, in order.
template <class Visit>
void for_each_field(const Layout& layout, std::uint32_t mask, Visit visit) {
  for (; mask != 0; mask &= mask - 1) {
    const auto group = static_cast<std::size_t>(std::countr_zero(mask));
    for (std::size_t place = layout.starts.at(group); place < layout.starts.at(group + 1); ++place) visit(place);
  }
}

std::int64_t advanced(const Layout& layout, Row row, std::size_t place, std::int64_t elapsed) {
  const Coding& coding = layout.codings[place];
  if (coding.code != Code::clock || row[place - 1] == 0) return row[place];
  // The rate is never negative, and this way its product cannot overflow.
  const std::int64_t rate = row[place - 1];
  const bool is_small = (rate | elapsed) >> 31 == 0;
  if (!is_small && elapsed > coding.most / rate) return coding.most;
  return std::min(coding.most, row[place] + rate * elapsed);
}

/// Walks the elements of a row's lists, in turn.
class ListCursor {
 public:
  ListCursor(const Layout& layout, Row row) : layout_(layout), row_(row), next_(layout.codings.size()) {}

  /// The elements of all the lists that are left before the field at `place`.
  Row take_before(std::size_t place) {
    const std::size_t first = next_;
    for (; list_ < layout_.lists.size() && layout_.lists[list_] < place; ++list_)
      next_ += static_cast<std::size_t>(row_[layout_.lists[list_]]) * layout_.list_widths[list_];
    return row_.subspan(first, next_ - first);
  }

  /// Those of the list at `place`. It passes over any that are left before that.
  Row take(std::size_t place) {
    take_before(place);
    return take_before(place + 1);
  }

 private:
  const Layout& layout_;
  Row row_;
  std::size_t next_;
  std::size_t list_ = 0;
};

void write_code(BitWriter& out, const Coding& coding, std::int64_t from, std::int64_t to, std::int64_t rate) {
  const std::int64_t steps = coding.most + 1;
  switch (coding.code) {
    case Code::change: return out.signed_number(to - from, coding.order);
    case Code::turn: return out.signed_number((to - from + steps + steps / 2) % steps - steps / 2, coding.order);
    case Code::clock:
      if (out.flag(rate > 0 && to % rate == 0))
        return out.number(static_cast<std::uint64_t>(to / rate), clock_ticks_order);
      [[fallthrough]];
    default: return out.number(static_cast<std::uint64_t>(to - coding.least), coding.order);
  }
}

inline void write_value(BitWriter& out, const Coding& coding, std::int64_t from, std::int64_t to,
                        std::int64_t rate = 0) {
  if (!coding.flagged || out.flag(to != from)) write_code(out, coding, from, to, rate);
}

std::int64_t read_unchecked(BitReader& in, const Coding& coding, std::int64_t from, std::int64_t rate) {
  const std::int64_t steps = coding.most + 1;
  switch (coding.code) {
    case Code::change: return from + in.signed_number(coding.order);
    case Code::turn: return ((from + in.signed_number(coding.order)) % steps + steps) % steps;
    case Code::clock:
      if (in.flag()) {
        const auto most = static_cast<std::uint64_t>(coding.most / std::max<std::int64_t>(1, rate));
        return in.number_as<std::int64_t>(clock_ticks_order, most) * rate;
      }
      [[fallthrough]];
    default: return coding.least + static_cast<std::int64_t>(in.number(coding.order));
  }
}

std::int64_t read_value(BitReader& in, const Coding& coding, std::int64_t from, std::int64_t rate = 0) {
  if (coding.flagged && !in.flag()) return from;
  const std::int64_t value = read_unchecked(in, coding, from, rate);
  if (value < coding.least || value > coding.most) in.fail();
  return in.failed() ? from : value;
}

void write_list(BitWriter& out, const Field& list, Row from, Row to) {
  if (list.coding.flagged && !out.flag(!std::ranges::equal(from, to))) return;
  const std::size_t width = list.elements.size();
  out.number(to.size() / width, list.coding.order);
  for (std::size_t at = 0; at < to.size();) {
    for (const Field& element : list.elements) {
      write_value(out, element.coding, at < from.size() ? from[at] : element.coding.initial, to[at]);
      ++at;
    }
  }
}

/// Returns how many elements it added to `out`.
std::int64_t read_list(BitReader& in, const Field& list, Row from, Values& out) {
  const auto most = static_cast<std::uint64_t>(list.coding.most);
  const auto count = in.number_as<std::int64_t>(list.coding.order, most);
  std::size_t at = 0;
  for (std::int64_t done = 0; done < count; ++done) {
    if (in.failed()) return done;
    for (const Field& element : list.elements) {
      out.push_back(read_value(in, element.coding, at < from.size() ? from[at] : element.coding.initial));
      ++at;
    }
  }
  return count;
}

}  // namespace

void append_advanced(const Layout& layout, Row row, std::int64_t elapsed, Values& out) {
  const std::size_t start = out.size();
  out.insert(out.end(), row.begin(), row.end());
  for (const std::size_t place : layout.clocks) out[start + place] = advanced(layout, row, place, elapsed);
}

std::uint32_t changed_groups(const Layout& layout, Row from, std::int64_t elapsed, Row to) {
  const std::size_t fields = layout.group_bits.size();
  std::uint32_t mask = 0;
  // With no branch, and in 32 bits, this compiles to vector instructions.
  for (std::size_t place = 0; place < fields; ++place) {
    const auto differs = static_cast<std::uint64_t>(from[place] ^ to[place]);
    const auto folded = static_cast<std::uint32_t>(differs) | static_cast<std::uint32_t>(differs >> 32);
    mask |= layout.group_bits[place] & (folded == 0 ? 0U : ~0U);
  }
  for (const std::size_t place : layout.clocks) {
    if (advanced(layout, from, place, elapsed) != to[place]) mask |= 1U << layout.codings[place].group;
  }
  // A list whose length has changed is marked already.
  if (from.size() == fields || to.size() == fields) return mask;
  ListCursor from_lists(layout, from);
  ListCursor to_lists(layout, to);
  for (const std::size_t place : layout.lists) {
    const std::uint32_t bit = layout.group_bits[place];
    if ((mask & bit) == 0 && to[place] != 0 && !std::ranges::equal(from_lists.take(place), to_lists.take(place)))
      mask |= bit;
  }
  return mask;
}

void write_changes(BitWriter& out, const Layout& layout, Row from, std::int64_t elapsed, Row to) {
  write_changes(out, layout, from, elapsed, to, changed_groups(layout, from, elapsed, to));
}

void write_changes(BitWriter& out, const Layout& layout, Row from, std::int64_t elapsed, Row to, std::uint32_t mask) {
  out.number(mask, mask_order);
  ListCursor from_lists(layout, from);
  ListCursor to_lists(layout, to);
  for_each_field(layout, mask, [&](std::size_t place) {
    const Coding& coding = layout.codings[place];
    if (coding.code == Code::list) {
      write_list(out, layout.fields[place], from_lists.take(place), to_lists.take(place));
    } else if (coding.code == Code::clock) {
      write_value(out, coding, advanced(layout, from, place, elapsed), to[place], to[place - 1]);
    } else {
      write_value(out, coding, from[place], to[place]);
    }
  });
}

void read_changes(BitReader& in, const Layout& layout, Row from, std::int64_t elapsed, Values& out) {
  const auto mask = in.number_as<std::uint32_t>(mask_order);
  const std::size_t start = out.size();
  append_advanced(layout, from.first(layout.codings.size()), elapsed, out);
  ListCursor from_lists(layout, from);
  const auto keep_lists_before = [&](std::size_t place) {
    const Row kept = from_lists.take_before(place);
    out.insert(out.end(), kept.begin(), kept.end());
  };
  for_each_field(layout, mask, [&](std::size_t place) {
    const Coding& coding = layout.codings[place];
    if (coding.code != Code::list) {
      out[start + place] = read_value(in, coding, out[start + place], place == 0 ? 0 : out[start + place - 1]);
    } else if (!coding.flagged || in.flag()) {
      keep_lists_before(place);
      const std::int64_t count = read_list(in, layout.fields[place], from_lists.take(place), out);
      out[start + place] = count;
    }
  });
  keep_lists_before(layout.codings.size());
}

}  // namespace riposte::wire
