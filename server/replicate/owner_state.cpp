#include "replicate/owner_state.hpp"

#include "replicate/limits.hpp"
#include "sim/state/fields.hpp"

namespace riposte::replicate {
namespace {

// A record's number is its place in its list times `kinds`, plus its kind. A unit's lists take the kinds from
// `first_unit_list` on, in the order of fields.hpp.
enum Kind : std::uint8_t { the_world, the_unit, hit_record, projectile, touch, pickup, first_unit_list };
/// The kinds of a mount are those of a unit, plus this.
constexpr std::uint32_t of_mount = 32;
constexpr std::uint32_t kinds = 64;

/// Each element of a list has this tag, which no field has, so that one whose fields are all 0 is still there. For a
/// touch its value is the projectile's id.
constexpr std::uint16_t presence_tag = 0;

/// Gathers records in any order, and gives their values by key. Sorting the values themselves would take longer than
/// all the rest of a small snapshot.
class StateBuilder {
 public:
  void clear() {
    size_ = 0;
    records_.clear();
  }

  /// Flattened, so that each field's tag, and whether it is told, fold to constants.
  template <sim::Told least_told = sim::Told::exactly, class Record>
  [[gnu::flatten]] void add(std::uint32_t record, const Record& fields, std::int64_t presence = 1) {
    // With room for its presence, and for a last 0 that is written and not kept.
    wire::OwnerValue* const first = make_room(most_values_of(fields) + 2);
    wire::OwnerValue* next = first;
    *next++ = {record, presence_tag, 0, presence};
    sim::visit_values(fields, [&](const sim::Field& field, std::uint32_t place, std::int64_t value) {
      if (field.told > least_told) return;
      // It is written in any case, since no processor could predict which fields are 0.
      *next = {record, static_cast<std::uint16_t>(field.tag), static_cast<std::uint8_t>(place), value};
      next += value != 0 ? 1 : 0;
    });
    end_record({first, next});
  }

  void finish(wire::OwnerState& state) {
    sort_nearly_sorted(std::span(records_), [](const Extent& extent) { return extent.record; });
    state.clear();
    if (state.capacity() < size_) state.reserve(size_ + size_ / 4);
    for (const Extent& extent : records_) {
      const auto values = std::span(values_).subspan(extent.first, extent.count);
      state.insert(state.end(), values.begin(), values.end());
    }
  }

 private:
  struct Extent {
    std::uint32_t record = 0;
    std::size_t first = 0;
    std::size_t count = 0;
  };

  template <class Record>
  static std::size_t most_values_of(const Record& fields) {
    std::size_t count = 0;
    // No array has more places than a set of timers.
    sim::visit_fields(fields, [&]<class Value>(const sim::Field&, const Value&) {
      count += std::is_class_v<Value> ? sim::Timers::count : 1;
    });
    return count;
  }

  template <class Element, class Key>
  static void sort_nearly_sorted(std::span<Element> elements, Key key) {
    for (std::size_t i = 1; i < elements.size(); ++i) {
      for (std::size_t j = i; j > 0 && key(elements[j]) < key(elements[j - 1]); --j)
        std::swap(elements[j], elements[j - 1]);
    }
  }

  [[gnu::noinline]] wire::OwnerValue* make_room(std::size_t count) {
    if (values_.size() < size_ + count) values_.resize(2 * (size_ + count));
    return &values_[size_];
  }

  [[gnu::noinline]] void end_record(std::span<wire::OwnerValue> values) {
    sort_nearly_sorted(values, [](const wire::OwnerValue& value) { return value.tag; });
    records_.push_back({values.front().record, size_, values.size()});
    size_ += values.size();
  }

  std::vector<wire::OwnerValue> values_;  ///< Those past `size_` are only spare memory.
  std::size_t size_ = 0;
  std::vector<Extent> records_;
};

/// Another unit's attributes, and where it stood, are not for the bearer of its effect to know.
sim::Status as_told(sim::Status status, UnitId bearer) {
  if (status.source.unit == bearer) return status;
  status.source = {status.source.unit, status.source.team, status.source.skill, status.source.level};
  if (!status.is_placed) status.origin = {};
  return status;
}

template <class Record>
Record as_told(const Record& record, UnitId /*bearer*/) {
  return record;
}

/// `first_kind` is 0, or `of_mount`.
template <std::uint32_t first_kind>
void add_unit(StateBuilder& state, const sim::Unit& unit) {
  constexpr sim::Told least_told = first_kind == of_mount ? sim::Told::by_view : sim::Told::exactly;
  state.add<least_told>(first_kind + the_unit, unit);
  std::uint32_t kind = first_unit_list;
  sim::visit_lists(unit, [&](const sim::Field& field, const auto& list) {
    for (std::uint32_t place = 0; place < list.size() && field.told == sim::Told::exactly; ++place)
      state.add<least_told>(place * kinds + first_kind + kind, as_told(list[place], unit.id));
    ++kind;
  });
  ensure(kind <= of_mount, "each of a unit's lists has a kind");
}

/// The exact path of a scattered shot would give away most of a roll, from which the seed could be worked out.
bool is_told_exactly(const sim::Projectile& projectile, const sim::Definitions& definitions) {
  return std::ranges::all_of(definitions.skills[projectile.source.skill].shots,
                             [](const sim::Shot& shot) { return shot.spread.value.raw == 0 && !shot.spread.varies(); });
}

void add_projectiles(StateBuilder& state, const sim::World& world, const sim::Definitions& definitions, UnitId own,
                     const InView& in_view) {
  std::uint32_t exact = 0;
  std::uint32_t touches = 0;
  for (const sim::Projectile& each : world.projectiles) {
    const bool is_own = each.source.unit == own;
    if (is_own && exact < max_exact_things && is_told_exactly(each, definitions) && in_view.has_thing(each.id))
      state.add(exact++ * kinds + projectile, each);
    for (const sim::Victim& victim : each.victims) {
      if (touches < max_told_touches && (victim.unit == own || (is_own && in_view.has_unit(victim.unit))))
        state.add(touches++ * kinds + touch, victim, number(each.id));
    }
  }
}

/// Those that the unit could take before it next hears, and that the replicated fields do not tell all of.
void add_pickups(StateBuilder& state, const sim::World& world, const sim::Definitions& definitions,
                 const sim::Unit& unit) {
  std::uint32_t told = 0;
  for (const sim::Pickup& each : world.pickups) {
    const bool is_coming = each.count == 0 && each.wait <= definitions.tick_rate;
    if ((each.spot == 0 || is_coming) && told < max_exact_things &&
        within(each.position - unit.position, told_pickup_metres))
      state.add(told++ * kinds + pickup, each);
  }
}

/// Sets one value in a list's record. Records come in order, each with its presence first.
template <class Record>
bool set_in_list(std::vector<Record>& records, const wire::OwnerValue& value) {
  const std::size_t place = value.record / kinds;
  if (value.tag != presence_tag)
    return place < records.size() &&
           sim::assign(records[place], value.tag * sim::Timers::count + value.place, value.value);
  if (place != records.size()) return false;
  records.emplace_back();
  return true;
}

bool set_value(OwnerRecords& records, const wire::OwnerValue& value) {
  sim::World& world = records.world;
  const bool is_mount = value.record % kinds >= of_mount;
  sim::Unit& unit = is_mount ? records.mount : world.units[0];
  const std::uint32_t kind = value.record % of_mount;
  const std::uint32_t code = value.tag * sim::Timers::count + value.place;
  if (value.place >= sim::Timers::count) return false;
  switch (kind) {
    case the_world: return value.tag == presence_tag || sim::assign(world, code, value.value);
    case the_unit: return value.tag == presence_tag || sim::assign(unit, code, value.value);
    case hit_record: return set_in_list(world.hit_records, value);
    case projectile: return set_in_list(world.projectiles, value);
    case pickup: return set_in_list(world.pickups, value);
    case touch:
      if (value.tag == presence_tag) records.touches.push_back({EntityId{static_cast<std::uint32_t>(value.value)}});
      return !records.touches.empty() &&
             (value.tag == presence_tag || sim::assign(records.touches.back().victim, code, value.value));
    default:
      bool is_set = false;
      std::uint32_t next = first_unit_list;
      sim::visit_lists(unit, [&](const sim::Field& /*list*/, auto& list) {
        if (next++ == kind) is_set = set_in_list(list, value);
      });
      return is_set;
  }
}

}  // namespace

void owner_state_of(const sim::World& world, const sim::Definitions& definitions, const sim::Unit& unit,
                    const InView& in_view, wire::OwnerState& state) {
  thread_local StateBuilder builder;
  builder.clear();
  builder.add(the_world, world);
  add_unit<0>(builder, unit);
  const sim::Unit* mount = world.find(unit.parent);
  if (mount != nullptr && definitions.attachments[unit.attachment].kind != sim::AttachmentKind::hold &&
      in_view.has_unit(mount->id))
    add_unit<of_mount>(builder, *mount);
  std::uint32_t told = 0;
  for (const sim::HitRecord& record : world.hit_records) {
    const bool is_ours = record.attacker == unit.id || record.attacker == unit.parent || record.victim == unit.id;
    if (is_ours && told < max_told_touches && in_view.has_unit(record.attacker) && in_view.has_unit(record.victim))
      builder.add(told++ * kinds + hit_record, record);
  }
  add_projectiles(builder, world, definitions, unit.id, in_view);
  add_pickups(builder, world, definitions, unit);
  builder.finish(state);
}

Result<> read_owner_state(const wire::OwnerState& state, OwnerRecords& records) {
  // Assigning a blank one keeps the memory of the lists.
  static const sim::World blank{.units = {sim::Unit{}}};
  records.world = blank;
  records.mount = blank.units.front();
  records.touches.clear();
  if (!std::ranges::all_of(state, [&](const wire::OwnerValue& value) { return set_value(records, value); }))
    return Error{"the state to predict from has a field that this release does not know"};
  return Done{};
}

}  // namespace riposte::replicate
