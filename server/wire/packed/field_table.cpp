#include "wire/packed/field_table.hpp"

#include "core/enum_names.hpp"
#include "core/ids.hpp"
#include "wire/limits.hpp"

namespace riposte::wire {
namespace {

constexpr std::uint64_t most_group = 31;
constexpr std::uint64_t most_order = 40;

/// Calls `visit(kind, field)` for each row of the table, in which a list's elements follow it.
template <class Visit>
void for_each_row(const FieldTable& table, std::span<const RecordKind> kinds, Visit visit) {
  for (std::uint8_t kind = 0; kind < record_kinds; ++kind) {
    if (!kinds.empty() && std::ranges::count(kinds, RecordKind{kind}) == 0) continue;
    for (const Field& field : table[RecordKind{kind}].fields) {
      visit(RecordKind{kind}, field);
      for (const Field& element : field.elements) visit(RecordKind{kind}, element);
    }
  }
}

struct TableRow {
  std::uint64_t record = 0;
  Field field;
  std::size_t width = 0;
};

TableRow read_row(BitReader& in) {
  TableRow row;
  row.field.name = in.text(max_field_name_bytes);
  row.record = in.number(1);
  Coding& coding = row.field.coding;
  // Within braces, these are read from left to right.
  coding = {in.number_as<std::uint8_t>(2, most_group),
            Code{in.number_as<std::uint8_t>(1, number(Code::list))},
            in.number_as<std::uint8_t>(2, most_order),
            in.flag(),
            in.signed_number(0),
            in.signed_number(0),
            in.signed_number(0)};
  row.width = in.number_as<std::size_t>(0, max_fields);
  const bool starts_at_zero = coding.code == Code::change || coding.code == Code::value || coding.least == 0;
  if (coding.initial < coding.least || coding.initial > coding.most || !starts_at_zero ||
      (coding.code == Code::list) != (row.width > 0) || (coding.code == Code::list && coding.initial != 0))
    in.fail();
  return row;
}

/// Whether `field` may come after those `before` it in a record.
bool may_follow(const std::vector<Field>& before, const Field& field) {
  const Coding* last = before.empty() ? nullptr : &before.back().coding;
  if (field.coding.code == Code::clock && (last == nullptr || last->code == Code::list || last->least < 0))
    return false;
  return last == nullptr || last->group <= field.coding.group;
}

}  // namespace

Layout::Layout(std::vector<Field> all) : fields(std::move(all)) {
  for (const Field& field : fields) {
    if (field.coding.code == Code::clock) clocks.push_back(codings.size());
    if (field.coding.code == Code::list) {
      lists.push_back(codings.size());
      list_widths.push_back(field.elements.size());
    }
    group_bits.push_back(field.coding.code == Code::clock ? 0 : 1U << field.coding.group);
    codings.push_back(field.coding);
    std::fill(starts.begin() + field.coding.group + 1, starts.end(), static_cast<std::uint16_t>(codings.size()));
    blank.push_back(field.coding.initial);
  }
}

void write_fields(BitWriter& out, const FieldTable& table, std::span<const RecordKind> kinds) {
  std::size_t count = 0;
  for_each_row(table, kinds, [&](RecordKind, const Field&) { ++count; });
  out.number(count, 6);
  for_each_row(table, kinds, [&](RecordKind kind, const Field& field) {
    const Coding& coding = field.coding;
    out.text(field.name);
    out.number(number(kind), 1);
    out.number(coding.group, 2);
    out.number(number(coding.code), 1);
    out.number(coding.order, 2);
    out.flag(coding.flagged);
    for (const std::int64_t value : {coding.least, coding.most, coding.initial}) out.signed_number(value, 0);
    out.number(field.elements.size(), 0);
  });
}

Bytes pack_fields(const FieldTable& table, std::span<const RecordKind> kinds) {
  BitWriter out;
  write_fields(out, table, kinds);
  return out.finish();
}

Result<FieldTable> read_fields(BitReader& in) {
  std::array<std::vector<Field>, record_kinds> fields;
  for (auto left = in.number_as<std::size_t>(6, max_fields); left > 0 && !in.failed();) {
    TableRow row = read_row(in);
    if (row.width >= left) in.fail();
    for (std::size_t i = 0; i < row.width && !in.failed(); ++i) {
      row.field.elements.push_back(read_row(in).field);
      if (row.field.elements.back().coding.code >= Code::clock) in.fail();
    }
    left -= 1 + row.field.elements.size();
    if (row.record >= record_kinds) continue;
    std::vector<Field>& record = fields.at(static_cast<std::size_t>(row.record));
    if (!may_follow(record, row.field)) in.fail();
    record.push_back(std::move(row.field));
  }
  if (in.failed()) return Error{"the table of fields is malformed"};
  FieldTable table;
  for (std::size_t kind = 0; kind < record_kinds; ++kind) table.layouts.at(kind) = Layout(std::move(fields.at(kind)));
  return table;
}

Result<FieldTable> unpack_fields(ByteView bytes) {
  BitReader in(bytes);
  return read_fields(in);
}

std::string fields_as_csv(const FieldTable& table) {
  std::string csv = "name,record,group,code,order,flagged,least,most,initial,width\n";
  for_each_row(table, {}, [&](RecordKind kind, const Field& field) {
    const Coding& c = field.coding;
    csv += field.name + ',' + std::string(enum_names<RecordKind>.at(number(kind))) + ',' + std::to_string(c.group) +
           ',' + std::string(enum_names<Code>.at(number(c.code)));
    for (const std::int64_t value : {std::int64_t{c.order}, std::int64_t{c.flagged ? 1 : 0}, c.least, c.most, c.initial,
                                     std::int64_t{std::ssize(field.elements)}})
      csv += ',' + std::to_string(value);
    csv += '\n';
  });
  return csv;
}

}  // namespace riposte::wire
