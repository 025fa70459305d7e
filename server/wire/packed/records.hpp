#pragma once

#include "core/event.hpp"
#include "wire/own.hpp"
#include "wire/packed/rows.hpp"
#include "wire/visible.hpp"

// Between this release's records and flat rows, by replicated_fields.hpp.

namespace riposte::wire {

/// The table that this release sends.
const FieldTable& replicated_fields();
/// The one that it stores in recordings: of units, things and the scoreboard, less what only a predictor needs.
const FieldTable& recorded_fields();

// Each adds a row in the layout of `replicated_fields` to `out`. A value is cut to its field's range.
void flatten(const VisibleUnit& unit, Values& out);
void flatten(const Own& own, Values& out);
void flatten(const Event& event, Values& out);

/// It uses the memory of `out` again.
void flatten(const VisibleWorld& world, FlatWorld& out);
/// Likewise, in the layout of `recorded_fields`.
void flatten_recorded(const VisibleWorld& world, FlatWorld& out);

/// With the initial value in each field that recordings leave out.
VisibleWorld as_recorded(VisibleWorld world);

/// Makes this release's records from rows in any release's table. It finds each field by its name. One that the table
/// lacks gets its initial value, and one that this release lacks is passed over.
class RecordReader {
 public:
  explicit RecordReader(FieldTable table);

  const FieldTable& table() const { return table_; }

  /// Each uses the memory of its last argument again.
  void read(const FlatWorld& flat, VisibleWorld& world) const;
  void read(Row row, Scoreboard& board) const;
  void read(Row row, Own& own) const;
  void read(Row row, Event& event) const;

  /// Where one of our fields is among the table's.
  struct Binding {
    std::optional<std::size_t> place;
    std::vector<Binding> elements;
  };

 private:
  template <class Record>
  void read_record(RecordKind kind, Row row, Record& record) const;

  FieldTable table_;
  std::array<std::vector<Binding>, record_kinds> bindings_;
};

}  // namespace riposte::wire
