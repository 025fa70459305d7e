#pragma once

#include "core/enum_names.hpp"
#include "pack/compile/linker.hpp"

// What a cell becomes in the member that its column is bound to.

namespace riposte::pack::columns {

// ---- A column that names no conversion gets one of these, by the type of its member.

inline void convert(const Cell& cell, Decimal& value) { value = cell.decimal(); }
inline void convert(const Cell& cell, Fixed& value) { value = cell.fixed(); }
inline void convert(const Cell& cell, Angle& value) { value = Angle::from(cell.decimal()); }
inline void convert(const Cell& cell, std::string& value) { value = cell.text; }
inline void convert(const Cell& cell, sim::FormulaIndex& value) { value = cell.linker().formula_in(cell); }
inline void convert(const Cell& cell, sim::Amount& value) { value = {cell.decimal(), cell.linker().formula_in(cell)}; }
/// `none` is no type, and leaves the value as it is.
void convert(const Cell& cell, sim::DamageTypeIndex& value);
void convert(const Cell& cell, sim::ZoneIndex& value);
void convert(const Cell& cell, sim::PartIndex& value);
void convert(const Cell& cell, sim::AiIndex& value);
void convert(const Cell& cell, sim::CueIndex& value);
void convert(const Cell& cell, sim::CurveIndex& value);
void convert(const Cell& cell, sim::TrackIndex& value);
/// A slot that no state has gets the index after the last.
void convert(const Cell& cell, sim::SlotIndex& value);

template <std::integral Integer>
void convert(const Cell& cell, Integer& value) {
  // Ticks and masks are integers too.
  ensure(cell.column.type >= Type::whole, "a column of seconds or of names says what it is converted to");
  value = static_cast<Integer>(cell.decimal().whole_part());
}

/// The word of a choice, or a reference to a row. Where an index has a `none`, its list starts with a blank.
template <class Enum>
  requires std::is_enum_v<Enum>
void convert(const Cell& cell, Enum& value) {
  if constexpr (sizeof(Enum) == 1) {
    const std::optional<Enum> named = enum_named<Enum>(cell.text);
    ensure(named.has_value(), "a choice's words are those of its member's enum");
    value = named.value_or(value);
  } else {
    const std::uint32_t blanks = requires { Enum::none; } ? 1 : 0;
    value = Enum{cell.linker().index_of<std::uint32_t>(cell.column.refers, cell.text) + blanks};
  }
}

template <class Value>
void convert(const Cell& cell, std::optional<Value>& value) {
  convert(cell, value.emplace());
}

// ---- Times, lengths and angles.

inline Ticks ticks(const Cell& seconds) { return sim::to_ticks(seconds.decimal(), seconds.linker().tick_rate); }
inline sim::ExactTime exact_time(const Cell& seconds) { return seconds.decimal().raw * seconds.linker().tick_rate; }
inline sim::ExactTime exact_ticks(const Cell& seconds) {
  return sim::to_exact_ticks(seconds.decimal(), seconds.linker().tick_rate);
}
inline Fixed rounding(const Cell& seconds) { return sim::rounding_of(seconds.decimal(), seconds.linker().tick_rate); }
/// In ticks. It is rounded up, so that a whole number of them never falls just short of the end of what they fill.
inline Fixed interval(const Cell& seconds) {
  const Fixed ticks{(exact_ticks(seconds) * Fixed::unit + Decimal::scale - 1) / Decimal::scale};
  return ticks == zero ? zero : std::max(ticks, sim::shortest_interval);
}
inline sim::StateTime state_time(const Cell& cell) {
  return sim::to_state_time(cell.decimal(), cell.context.state_ticks);
}
inline Fixed per_tick(const Cell& per_second) { return per_second.fixed() / per_second.linker().tick_rate; }
inline Fixed per_tick_squared(const Cell& cell) {
  return cell.fixed() / (std::int64_t{cell.linker().tick_rate} * cell.linker().tick_rate);
}
inline Angle turn_per_tick(const Cell& cell) { return Angle::from(cell.decimal()) / cell.linker().tick_rate; }
inline Fixed half(const Cell& cell) { return cell.fixed() / 2; }
inline Angle half_angle(const Cell& degrees) { return Angle::from(degrees.decimal()) / 2; }

// ---- Names.

/// `physical`, `magic`, and then the pack's own.
std::vector<std::string_view> damage_type_ids(const Pack& pack);

sim::Tags tag_set(const Cell& tags);
void modified_stat(const Cell& attribute, sim::Modifier& modifier);
sim::Buttons button_mask(const Cell& buttons);
sim::StateIndex initial_state(const Cell& moveset);
/// A state of the moveset in the row's first cell.
sim::StateIndex state_in_moveset(const Cell& state);

/// The row that a cell refers to, as a record.
template <class Record>
Record referred(const Cell& cell) {
  return read_record<Record>(cell.linker().row_of(cell.column.refers, cell.text), cell.context);
}

}  // namespace riposte::pack::columns
