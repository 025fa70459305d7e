#pragma once

#include "pack/compile/conversions.hpp"

// Binds a column to the member of the simulation's record that it fills.

namespace riposte::pack::columns {

/// A column, while it is being described.
struct Described : Column {
  /// The member gets the cell as its own type says: see `convert`.
  template <class Record, class Member>
  Described to(Member Record::*member) && {
    return std::move(*this).template apply<Record>(
        [=](const Cell& cell, Record& record) { convert(cell, record.*member); });
  }

  /// The member gets what `conversion` makes of the cell.
  template <class Record, class Member, class Value>
  Described to(Member Record::*member, Value (*conversion)(const Cell&)) && {
    return std::move(*this).template apply<Record>(
        [=](const Cell& cell, Record& record) { record.*member = conversion(cell); });
  }

  /// For a column that is no one member's.
  template <class Record, class Store>
  Described apply(Store store) && {
    bindings.push_back({&typeid(Record), [=](const Cell& cell, void* to) { store(cell, *static_cast<Record*>(to)); }});
    return std::move(*this);
  }
  template <class Record>
  Described apply(void (*store)(const Cell&, Record&)) && {
    return std::move(*this).template apply<Record, decltype(store)>(store);
  }

  /// A formula here may name more than constants, and is then worked out in play. The member that it is bound to must
  /// be an Amount, or there must be a second that is a FormulaIndex.
  Described varies(Meanings meanings) && {
    return std::move(*this).varies([=](const Row&, const Sheets&) { return Place{meanings}; });
  }

  Described varies(std::function<Place(const Row&, const Sheets&)> by_row) && {
    place = std::move(by_row);
    return std::move(*this);
  }

  Described plain() && {
    is_plain = true;
    return std::move(*this);
  }

  Described shown() && {
    is_shown = true;
    return std::move(*this);
  }

  /// Moves the last binding into a larger record, once for each of these parts of that record.
  template <class... Parts>
  Described in(Parts... parts) && {
    const Binding inner = bindings.back();
    bindings.pop_back();
    (bindings.push_back(lifted(inner, parts)), ...);
    return std::move(*this);
  }

  /// An owner's rows are compiled in the order of this column's numbers.
  Described sorts(Order by = Order::rising) && {
    order = by;
    return std::move(*this);
  }

  Described not_below(std::string_view other, std::string_view fault = "is less than") && {
    floor = {other, fault};
    return std::move(*this);
  }

  /// A binding to a part, as one to the record that it is part of. Any other is left as it is.
  template <class Record, class Part>
  static Binding lifted(const Binding& inner, Part Record::*part) {
    return lifted(inner, typeid(Part), typeid(Record), [=](void* to) { return &(static_cast<Record*>(to)->*part); });
  }
  template <class Record, class Part>
  static Binding lifted(const Binding& inner, Part& (*part)(Record&)) {
    return lifted(inner, typeid(Part), typeid(Record), [=](void* to) { return &part(*static_cast<Record*>(to)); });
  }
  static Binding lifted(const Binding& inner, const std::type_info& part, const std::type_info& record,
                        const std::function<void*(void*)>& find_part) {
    if (*inner.record != part) return inner;
    return {&record, [=](const Cell& cell, void* to) { inner.store(cell, find_part(to)); }};
  }
};

/// A table whose record has parts, such as a window or a position, to which some of its columns are bound. A part of a
/// part comes first.
template <class... Parts>
Table with_parts(Table table, Parts... parts) {
  for (Column& column : table.columns) {
    for (Binding& binding : column.bindings) ((binding = Described::lifted(binding, parts)), ...);
  }
  return table;
}

}  // namespace riposte::pack::columns
