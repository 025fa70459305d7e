#pragma once

#include <cstdint>
#include <type_traits>
#include <vector>

#include "core/ensure.hpp"

namespace riposte {

/// Ids rise in spawn order, and a match never uses one twice.
enum class UnitId : std::uint32_t { none = 0 };

/// Likewise, for projectiles and pickups.
enum class EntityId : std::uint32_t { none = 0 };

/// A moment in a match. Tick 0 is the world as spawned.
enum class Tick : std::uint32_t {};

/// A length of time, in ticks.
using Ticks = std::int32_t;

/// The integer inside a typed id or index.
template <class Id>
  requires std::is_enum_v<Id>
constexpr std::underlying_type_t<Id> number(Id id) {
  return static_cast<std::underlying_type_t<Id>>(id);
}

constexpr Tick operator+(Tick tick, Ticks later) { return Tick{number(tick) + static_cast<std::uint32_t>(later)}; }
constexpr std::int64_t operator-(Tick later, Tick earlier) { return std::int64_t{number(later)} - number(earlier); }

/// A vector that only its own kind of index can subscript.
template <class Index, class T>
class IndexedBy : public std::vector<T> {
 public:
  T& operator[](Index index) { return this->data()[checked(index)]; }
  const T& operator[](Index index) const { return this->data()[checked(index)]; }
  /// In bytes, which spares the division that a size takes.
  bool has(Index index) const { return std::uint64_t{number(index)} * sizeof(T) < this->size() * sizeof(T); }

 private:
  std::size_t checked(Index index) const {
    ensure(has(index), "an index is within its list");
    return number(index);
  }
};

}  // namespace riposte
