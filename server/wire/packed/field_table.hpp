#pragma once

#include <array>
#include <span>
#include <string>

#include "core/result.hpp"
#include "wire/bits.hpp"

// The table of replicated fields, as it is sent and stored. replicated_fields.hpp has this release's rows.

namespace riposte::wire {

/// The numbers of these two are permanent.
enum class RecordKind : std::uint8_t { unit, thing, scoreboard, own, event };
enum class Code : std::uint8_t { change, turn, value, clock, list };
inline constexpr std::size_t record_kinds = 5;

/// How one field is coded. docs/reference/packed.md says what each member means.
struct Coding {
  std::uint8_t group = 0;
  Code code{};
  std::uint8_t order = 0;
  bool flagged = false;
  std::int64_t least = 0;
  std::int64_t most = 0;
  std::int64_t initial = 0;
  friend bool operator==(const Coding&, const Coding&) = default;
};

struct Field {
  std::string name;
  Coding coding;
  std::vector<Field> elements;  ///< Of a list: the fields of each of its elements.
  friend bool operator==(const Field&, const Field&) = default;
};

/// A record, flat: a value for each field, which for a list is its count; and then the lists' elements in turn.
using Row = std::span<const std::int64_t>;
using Values = std::vector<std::int64_t>;

/// The fields of one kind of record.
struct Layout {
  Layout() = default;
  explicit Layout(std::vector<Field> all);

  std::vector<Field> fields;
  // What the coder's inner loops need of them, close together.
  std::vector<Coding> codings;
  std::vector<std::size_t> clocks;
  std::vector<std::size_t> lists;
  std::vector<std::size_t> list_widths;    ///< Beside those: the fields in an element.
  std::vector<std::uint32_t> group_bits;   ///< For each field, the bit of its group; but 0 for a clock.
  std::array<std::uint16_t, 33> starts{};  ///< For each group, its first field; and then the end.
  Values blank;
};

struct FieldTable {
  std::array<Layout, record_kinds> layouts;

  const Layout& operator[](RecordKind kind) const { return layouts.at(static_cast<std::size_t>(kind)); }
};

/// The fields of `kinds`, which are in order. With none, those of every kind.
void write_fields(BitWriter& out, const FieldTable& table, std::span<const RecordKind> kinds = {});
Bytes pack_fields(const FieldTable& table, std::span<const RecordKind> kinds = {});

/// Any bytes are safe.
Result<FieldTable> read_fields(BitReader& in);
Result<FieldTable> unpack_fields(ByteView bytes);

/// The table as proto/fields.csv has it.
std::string fields_as_csv(const FieldTable& table);

}  // namespace riposte::wire
