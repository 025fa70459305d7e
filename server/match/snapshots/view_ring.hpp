#pragma once

#include "wire/packed/records.hpp"

namespace riposte::match {

/// Units or things. The numbers are those of `wire::RecordKind`.
enum class List : std::uint8_t { units, things };

inline const wire::Rows& rows_of(const wire::FlatWorld& world, List list) {
  return list == List::units ? world.units : world.things;
}
inline const wire::Layout& layout_of(List list) { return wire::replicated_fields()[wire::RecordKind{number(list)}]; }

/// A match's last few snapshots of the whole world. Every client's baselines are among them.
class ViewRing {
 public:
  /// Ticks must rise, but adding the newest again does nothing.
  void add(const wire::FlatWorld& view);
  /// Asks for the memory that the next snapshots will need.
  void prefetch() const;
  /// The newest always stays.
  void forget_before(Tick tick);

  std::size_t size() const { return size_; }
  /// The oldest is first.
  const wire::FlatWorld& operator[](std::size_t place) const { return views_[place]; }
  const wire::FlatWorld& newest() const { return views_[size_ - 1]; }
  std::optional<std::size_t> place_of(Tick tick) const;

  /// For a record of the newest: the last view in which it was not what a client would have made of the one before.
  Tick changed_at(List list, std::size_t place) const { return changed_at_.at(number(list))[place]; }

  /// The last view in which a record of the list arrived or left.
  Tick ids_changed_at(List list) const { return ids_changed_at_.at(number(list)); }

 private:
  void drop_oldest(std::size_t count);

  std::vector<wire::FlatWorld> views_;  ///< Those past `size_` are only spare memory.
  std::size_t size_ = 0;
  std::size_t most_used_ = 0;  ///< Since it last gave memory back.
  std::size_t calls_ = 0;      ///< To `forget_before`.
  std::array<std::vector<Tick>, 2> changed_at_;
  std::array<Tick, 2> ids_changed_at_{};
};

}  // namespace riposte::match
