#include "wire/packed/rows.hpp"

namespace riposte::wire {
namespace {

constexpr int mask_order = 3;
constexpr int clock_ticks_order = 2;

constexpr bool has_group(std::uint64_t mask, const Coding& coding) { return (mask >> coding.group & 1) != 0; }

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
  ListCursor(const Layout& layout, Row row) : row_(row), next_(layout.codings.size()) {}

  Row take(const Field& list, std::size_t place) {
    const Row elements = row_.subspan(next_, static_cast<std::size_t>(row_[place]) * list.elements.size());
    next_ += elements.size();
    return elements;
  }

 private:
  Row row_;
  std::size_t next_;
};

void write_value(BitWriter& out, const Coding& coding, std::int64_t from, std::int64_t to, std::int64_t rate = 0) {
  if (coding.flagged && !out.flag(to != from)) return;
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
  for (std::size_t i = 0; i < to.size(); ++i) {
    const Coding& coding = list.elements[i % width].coding;
    write_value(out, coding, i < from.size() ? from[i] : coding.initial, to[i]);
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
  std::uint32_t mask = 0;
  const auto mark = [&](std::size_t place) { mask |= 1U << layout.codings[place].group; };
  for (std::size_t place = 0; place < layout.codings.size(); ++place) {
    if (from[place] != to[place] && layout.codings[place].code != Code::clock) mark(place);
  }
  for (const std::size_t place : layout.clocks) {
    if (advanced(layout, from, place, elapsed) != to[place]) mark(place);
  }
  ListCursor from_lists(layout, from);
  ListCursor to_lists(layout, to);
  for (const std::size_t place : layout.lists) {
    const Field& list = layout.fields[place];
    if (!std::ranges::equal(from_lists.take(list, place), to_lists.take(list, place))) mark(place);
  }
  return mask;
}

void write_changes(BitWriter& out, const Layout& layout, Row from, std::int64_t elapsed, Row to) {
  const std::uint32_t mask = changed_groups(layout, from, elapsed, to);
  out.number(mask, mask_order);
  ListCursor from_lists(layout, from);
  ListCursor to_lists(layout, to);
  for (std::size_t place = 0; place < layout.codings.size(); ++place) {
    const Coding& coding = layout.codings[place];
    if (mask >> coding.group == 0) return;
    if (coding.code == Code::list) {
      const Field& list = layout.fields[place];
      const Row before = from_lists.take(list, place);
      const Row after = to_lists.take(list, place);
      if (has_group(mask, coding)) write_list(out, list, before, after);
    } else if (has_group(mask, coding)) {
      write_value(out, coding, advanced(layout, from, place, elapsed), to[place], place == 0 ? 0 : to[place - 1]);
    }
  }
}

void read_changes(BitReader& in, const Layout& layout, Row from, std::int64_t elapsed, Values& out) {
  const auto mask = in.number_as<std::uint32_t>(mask_order);
  const std::size_t start = out.size();
  append_advanced(layout, from.first(layout.codings.size()), elapsed, out);
  ListCursor from_lists(layout, from);
  for (std::size_t place = 0; place < layout.codings.size(); ++place) {
    const Coding& coding = layout.codings[place];
    if (coding.code == Code::list) {
      const Row before = from_lists.take(layout.fields[place], place);
      if (has_group(mask, coding) && (!coding.flagged || in.flag())) {
        const std::int64_t count = read_list(in, layout.fields[place], before, out);
        out[start + place] = count;
      } else {
        out.insert(out.end(), before.begin(), before.end());
      }
    } else if (has_group(mask, coding)) {
      out[start + place] = read_value(in, coding, out[start + place], place == 0 ? 0 : out[start + place - 1]);
    }
  }
}

}  // namespace riposte::wire
