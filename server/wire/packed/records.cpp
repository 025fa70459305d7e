#include "wire/packed/records.hpp"

#include "wire/packed/replicated_fields.hpp"

namespace riposte::wire {
namespace {

using replicated::Half;
using replicated::Line;
using Binding = RecordReader::Binding;

template <class Member>
std::int64_t value_of(const Member& member) {
  return static_cast<std::int64_t>(member);
}
std::int64_t value_of(const std::optional<std::uint16_t>& member) { return member ? *member + 1 : 0; }
std::int64_t value_of(Half<const std::uint64_t> half) { return static_cast<std::uint32_t>(*half.whole >> half.shift); }

template <class Member>
void set_member(Member& member, std::int64_t value) {
  member = static_cast<Member>(value);
}
void set_member(std::optional<std::uint16_t>& member, std::int64_t value) {
  member = value == 0 ? std::nullopt : std::optional(static_cast<std::uint16_t>(value - 1));
}
void set_member(Half<std::uint64_t>& half, std::int64_t value) {
  *half.whole &= ~(std::uint64_t{0xffff'ffff} << half.shift);
  *half.whole |= static_cast<std::uint64_t>(value) << half.shift;
}

template <class Member>
concept List = requires(Member list) { list.size(); };

template <class Record>
std::vector<Field> fields_of(bool only_recorded, const std::string& list = "") {
  std::vector<Field> fields;
  auto add = [&]<class Member>(const Line& line, const Member& /*member*/) {
    if (only_recorded && !line.is_recorded) return;
    const std::string whole = list + std::string(line.part);
    fields.push_back({whole + (whole.empty() ? "" : ".") + std::string(line.name), line.coding});
    if constexpr (List<Member>)
      fields.back().elements = fields_of<typename Member::value_type>(false, fields.back().name);
  };
  const Record record;
  replicated::visit_fields(record, add);
  return fields;
}

/// How many fields it has.
template <class Element>
std::size_t width_of() {
  std::size_t width = 0;
  auto count = [&](const Line&, const auto&) { ++width; };
  const Element element;
  replicated::visit_fields(element, count);
  return width;
}

/// Gives the first of the values that it adds.
[[gnu::noinline]] std::int64_t* extended(Values& values, std::size_t more) {
  values.resize(values.size() + more);
  return values.data() + values.size() - more;
}

/// Flattened, so that each field's line folds to constants.
template <bool only_recorded = false, class Record>
[[gnu::flatten]] void flatten_record(const Record& record, std::size_t fields, Values& out) {
  std::size_t size = fields;
  auto count = [&]<class Member>(const Line& line, const Member& member) {
    if constexpr (List<Member>) {
      if (!only_recorded || line.is_recorded) size += member.size() * width_of<typename Member::value_type>();
    }
  };
  replicated::visit_fields(record, count);
  std::int64_t* field = extended(out, size);
  std::int64_t* element_field = field + fields;
  auto add = [&]<class Member>(const Line& line, const Member& member) {
    if (only_recorded && !line.is_recorded) return;
    if constexpr (List<Member>) {
      ensure(std::ssize(member) <= line.coding.most, "a replicated list is no longer than its field allows");
      *field++ = std::ssize(member);
      auto add_element = [&](const Line& part, const auto& value) {
        *element_field++ = std::clamp(value_of(value), part.coding.least, part.coding.most);
      };
      for (const auto& element : member) replicated::visit_fields(element, add_element);
    } else {
      *field++ = std::clamp(value_of(member), line.coding.least, line.coding.most);
    }
  };
  replicated::visit_fields(record, add);
}

std::size_t field_count(RecordKind kind) { return replicated_fields()[kind].codings.size(); }

template <bool only_recorded>
void flatten_world(const VisibleWorld& world, const FieldTable& table, FlatWorld& out) {
  const auto flatten_list = [&](const auto& records, RecordKind kind, Rows& rows) {
    for (const auto& record : records)
      flatten_record<only_recorded>(record, table[kind].codings.size(), rows.add(number(record.id)));
  };
  out.clear();
  out.tick = world.tick;
  flatten_list(world.units, RecordKind::unit, out.units);
  flatten_list(world.things, RecordKind::thing, out.things);
  flatten_record<only_recorded>(world.scoreboard, table[RecordKind::scoreboard].codings.size(), out.scoreboard);
}

std::vector<Binding> bindings_of(const std::vector<Field>& ours, const std::vector<Field>& theirs) {
  std::vector<Binding> bindings(ours.size());
  for (std::size_t i = 0; i < ours.size(); ++i) {
    const auto found = std::ranges::find(theirs, ours[i].name, &Field::name);
    if (found == theirs.end() || found->elements.empty() != ours[i].elements.empty()) continue;
    bindings[i] = {static_cast<std::size_t>(found - theirs.begin()), bindings_of(ours[i].elements, found->elements)};
  }
  return bindings;
}

/// The elements of the list at `place`.
Row elements_of(const Layout& layout, Row row, std::size_t place) {
  const auto length = [&](std::size_t list) {
    return static_cast<std::size_t>(row[list]) * layout.fields[list].elements.size();
  };
  std::size_t start = layout.codings.size();
  for (const std::size_t list : layout.lists) start += list < place ? length(list) : 0;
  return row.subspan(start, length(place));
}

/// `layout` is that of `row`, unless the row is a list's element.
template <class Record>
[[gnu::flatten]] void fill(Record& record, const std::vector<Binding>& bindings, Row row, const Layout& layout) {
  auto next = bindings.begin();
  auto set = [&]<class Member>(const Line& line, Member&& member) {
    const Binding& binding = *next++;
    const Coding& ours = line.coding;
    const std::int64_t value = binding.place ? std::clamp(row[*binding.place], ours.least, ours.most) : ours.initial;
    if constexpr (List<Member>) {
      member.resize(static_cast<std::size_t>(value));
      if (!binding.place || value == 0) return;
      const Row elements = elements_of(layout, row, *binding.place);
      const std::size_t width = layout.fields[*binding.place].elements.size();
      for (std::size_t i = 0; i < member.size(); ++i)
        fill(member[i], binding.elements, elements.subspan(i * width, width), layout);
    } else {
      set_member(member, value);
    }
  };
  replicated::visit_fields(record, set);
}

}  // namespace

const FieldTable& replicated_fields() {
  static const FieldTable table{{Layout(fields_of<VisibleUnit>(false)), Layout(fields_of<VisibleThing>(false)),
                                 Layout(fields_of<Scoreboard>(false)), Layout(fields_of<Own>(false)),
                                 Layout(fields_of<Event>(false))}};
  return table;
}

const FieldTable& recorded_fields() {
  static const FieldTable table{{Layout(fields_of<VisibleUnit>(true)), Layout(fields_of<VisibleThing>(true)),
                                 Layout(fields_of<Scoreboard>(true))}};
  return table;
}

void flatten(const VisibleUnit& unit, Values& out) { flatten_record(unit, field_count(RecordKind::unit), out); }
void flatten(const Own& own, Values& out) { flatten_record(own, field_count(RecordKind::own), out); }
void flatten(const Event& event, Values& out) { flatten_record(event, field_count(RecordKind::event), out); }

void flatten(const VisibleWorld& world, FlatWorld& out) { flatten_world<false>(world, replicated_fields(), out); }
void flatten_recorded(const VisibleWorld& world, FlatWorld& out) { flatten_world<true>(world, recorded_fields(), out); }

[[gnu::flatten]] VisibleWorld as_recorded(VisibleWorld world) {
  auto reset = []<class Member>(const Line& line, Member&& member) {
    if constexpr (!List<Member>) {
      if (!line.is_recorded) set_member(member, line.coding.initial);
    }
  };
  for (VisibleUnit& unit : world.units) replicated::visit_fields(unit, reset);
  for (VisibleThing& thing : world.things) replicated::visit_fields(thing, reset);
  return world;
}

RecordReader::RecordReader(FieldTable table) : table_(std::move(table)) {
  for (std::size_t kind = 0; kind < record_kinds; ++kind)
    bindings_.at(kind) = bindings_of(replicated_fields().layouts.at(kind).fields, table_.layouts.at(kind).fields);
}

template <class Record>
void RecordReader::read_record(RecordKind kind, Row row, Record& record) const {
  fill(record, bindings_.at(number(kind)), row, table_[kind]);
}

void RecordReader::read(const FlatWorld& flat, VisibleWorld& world) const {
  const auto read_list = [&]<class Record>(RecordKind kind, const Rows& rows, std::vector<Record>& records) {
    records.resize(rows.size());
    for (std::size_t place = 0; place < rows.size(); ++place) {
      records[place].id = decltype(Record::id){rows.id(place)};
      read_record(kind, rows[place], records[place]);
    }
  };
  world.tick = flat.tick;
  read_list(RecordKind::unit, flat.units, world.units);
  read_list(RecordKind::thing, flat.things, world.things);
  read(flat.scoreboard, world.scoreboard);
}

void RecordReader::read(Row row, Scoreboard& board) const { read_record(RecordKind::scoreboard, row, board); }
void RecordReader::read(Row row, Own& own) const { read_record(RecordKind::own, row, own); }
void RecordReader::read(Row row, Event& event) const { read_record(RecordKind::event, row, event); }

}  // namespace riposte::wire
