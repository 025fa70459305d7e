#pragma once

#include <array>
#include <string>
#include <utility>

#include "core/bytes.hpp"
#include "core/enum_names.hpp"
#include "core/fixed.hpp"
#include "core/hash.hpp"
#include "core/members.hpp"

// Plain data as varints, the same on every processor. The bytes have no tags, so only a reader with the same
// `layout_of` can read them: they are for sending, and never for storing.
//
// Whatever is zero or empty is the one byte 0. A struct is a mask of the members that are not, and then those members.
//
// Nothing is inlined: it runs once a match, and the WebAssembly file would grow by far more than time is saved.

namespace riposte {

template <class T>
concept OptionalValue = std::is_same_v<T, std::optional<typename T::value_type>>;
template <class T>
concept ListValue = std::is_base_of_v<std::vector<typename T::value_type>, T> || std::is_same_v<T, std::string>;
template <class T>
concept ArrayValue = std::is_same_v<T, std::array<typename T::value_type, sizeof(T) / sizeof(typename T::value_type)>>;
/// An enum whose values all have names, as against an id or an index.
template <class T>
concept NamedEnum = std::is_enum_v<T> && sizeof(T) == 1;

/// Specialize this for a type that is rebuilt from less than it holds. It needs a type `Stored`, and the functions
/// `Stored store(const T&)` and `std::optional<T> rebuild(Stored, MemoryBudget&)`.
template <class T>
struct Rebuilding;
template <class T>
concept Rebuilt = requires { typename Rebuilding<T>::Stored; };

/// What a reader may still allocate.
struct MemoryBudget {
  std::uint64_t bytes = 0;

  bool spend(std::uint64_t wanted) {
    if (wanted > bytes) return false;
    bytes -= wanted;
    return true;
  }
};

constexpr std::uint64_t hash_on(std::uint64_t hash, std::uint64_t word) { return mix(hash + golden_step) ^ word; }

/// Any one changed byte changes it.
template <class Range>
constexpr std::uint64_t hash_of_bytes(const Range& bytes) {
  std::uint64_t hash = 0;
  for (const auto byte : bytes) hash = hash_on(hash, static_cast<std::uint8_t>(byte));
  return mix(hash);
}

/// A hash of how `T` is built: its members' kinds and order, and its enums' names.
template <class T>
[[gnu::noinline]] std::uint64_t layout_of() {
  enum Kind : std::uint8_t { flag = 1, whole, natural, id, text, fixed, optional, list, array, names, members };
  if constexpr (Rebuilt<T>) {
    return layout_of<typename Rebuilding<T>::Stored>();
  } else if constexpr (std::is_integral_v<T>) {
    return std::is_same_v<T, bool> ? flag : std::is_signed_v<T> ? whole : natural;
  } else if constexpr (NamedEnum<T>) {
    constexpr std::uint64_t of_names = [] {
      std::uint64_t hash = names;
      for (const std::string_view name : enum_names<T>) hash = hash_on(hash, hash_of_bytes(name));
      return hash;
    }();
    return of_names;
  } else if constexpr (std::is_enum_v<T> || std::is_same_v<T, std::string> || std::is_same_v<T, Fixed>) {
    return std::is_enum_v<T> ? id : std::is_same_v<T, Fixed> ? fixed : text;
  } else if constexpr (OptionalValue<T> || ListValue<T>) {
    return hash_on(ListValue<T> ? list : optional, layout_of<typename T::value_type>());
  } else if constexpr (ArrayValue<T>) {
    return hash_on(hash_on(array, std::tuple_size_v<T>), layout_of<typename T::value_type>());
  } else {
    std::uint64_t hash = members;
    const T blank{};
    for_each_member(blank, [&]<class Member>(const Member&) { hash = hash_on(hash, layout_of<Member>()); });
    return mix(hash);
  }
}

/// Calls `visit` for each id and index anywhere in `value`, but for those in a type that is rebuilt.
template <class T, class Visit>
void for_each_id(T& value, const Visit& visit) {
  using Plain = std::remove_const_t<T>;
  if constexpr (std::is_integral_v<Plain> || NamedEnum<Plain> || Rebuilt<Plain>) {
    return;
  } else if constexpr (std::is_enum_v<Plain>) {
    visit(value);
  } else if constexpr (OptionalValue<Plain>) {
    if (value) for_each_id(*value, visit);
  } else if constexpr (ListValue<Plain> || ArrayValue<Plain>) {
    for (auto& each : value) for_each_id(each, visit);
  } else {
    for_each_member(value, [&](auto& member) { for_each_id(member, visit); });
  }
}

/// Most lengths are a designer's decimals, which take half the bytes. An even code is one; after a 1 comes any other.
[[gnu::noinline]] inline void put_value(Bytes& out, Fixed value) {
  const bool is_decimal = Fixed::from(value.to_decimal()) == value;
  put_varint(out, is_decimal ? zigzag(value.to_decimal().raw) * 2 : 1);
  if (!is_decimal) put_varint(out, zigzag(value.raw));
}

template <class T>
[[gnu::noinline]] void put_value(Bytes& out, const T& value) {
  if constexpr (Rebuilt<T>) {
    put_value(out, Rebuilding<T>::store(value));
  } else if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
    put_varint(out, std::is_signed_v<T> ? zigzag(static_cast<std::int64_t>(value)) : static_cast<std::uint64_t>(value));
  } else if constexpr (OptionalValue<T>) {
    put_varint(out, value ? 1 : 0);
    if (value) put_value(out, *value);
  } else if constexpr (std::is_same_v<T, std::string>) {
    put_varint(out, value.size());
    out.insert(out.end(), value.begin(), value.end());
  } else if constexpr (ListValue<T>) {
    put_varint(out, value.size());
    for (const auto& each : value) put_value(out, each);
  } else if constexpr (ArrayValue<T>) {
    for (const auto& each : value) put_value(out, each);
  } else if constexpr (member_count<T> == 1) {
    for_each_member(value, [&](const auto& member) { put_value(out, member); });
  } else {
    Bytes members;
    std::uint64_t mask = 0;
    int place = 0;
    for_each_member(value, [&](const auto& member) {
      const std::size_t before = members.size();
      put_value(members, member);
      if (members.size() == before + 1 && members.back() == 0) members.pop_back();
      mask |= std::uint64_t{members.size() > before} << place++;
    });
    put_varint(out, mask);
    out.insert(out.end(), members.begin(), members.end());
  }
}

/// Reads what `put_value` wrote. Any bytes are safe: numbers fit their types, enums have names, and it allocates no
/// more than its budget.
class Unpacker {
 public:
  Unpacker(ByteView bytes, MemoryBudget budget) : bytes_(bytes), budget_(budget) {}

  /// If not, what it has taken means nothing.
  bool is_sound() const { return is_sound_; }
  bool is_at_end() const { return bytes_.empty(); }

  [[gnu::noinline]] void take(Fixed& value) {
    const std::uint64_t code = next();
    value = code == 1 ? Fixed{unzigzag(next())} : Fixed::from({unzigzag(code / 2)});
    require(code == 1 || code % 2 == 0);
  }

  [[gnu::noinline]] void take(std::string& value) {
    const ByteView text = bytes_.first(take_count(1));
    value.assign(text.begin(), text.end());
    bytes_ = bytes_.subspan(text.size());
  }

  template <class T>
  [[gnu::noinline]] void take(T& value) {
    if constexpr (Rebuilt<T>) {
      typename Rebuilding<T>::Stored stored;
      take(stored);
      std::optional<T> rebuilt = is_sound_ ? Rebuilding<T>::rebuild(std::move(stored), budget_) : std::nullopt;
      require(rebuilt.has_value());
      if (rebuilt) value = *std::move(rebuilt);
    } else if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
      take_number(value);
    } else if constexpr (OptionalValue<T>) {
      bool is_there = false;
      take(is_there);
      value.reset();
      if (is_there) take(value.emplace());
    } else if constexpr (ListValue<T> || ArrayValue<T>) {
      if constexpr (ListValue<T>) value.resize(take_count(sizeof(typename T::value_type)));
      for (auto& each : value) take(each);
    } else {
      take_members(value);
    }
  }

 private:
  void require(bool holds) { is_sound_ = is_sound_ && holds; }

  /// It is 0 in a member that was left out, and after any fault.
  [[gnu::noinline]] std::uint64_t next() {
    if (is_left_out_ || !is_sound_) return 0;
    const std::optional<std::uint64_t> code = take_varint(bytes_);
    require(code.has_value());
    return code.value_or(0);
  }

  /// Of a list, whose every element takes a byte or more here, and `size` in memory.
  std::size_t take_count(std::size_t size) {
    const std::uint64_t count = next();
    require(count <= bytes_.size() && budget_.spend(count * size));
    return is_sound_ ? static_cast<std::size_t>(count) : 0;
  }

  template <class T>
  void take_number(T& value) {
    const std::uint64_t code = next();
    if constexpr (std::is_signed_v<T>) {
      value = static_cast<T>(unzigzag(code));
      require(value == unzigzag(code));
    } else {
      value = static_cast<T>(code);
      require(static_cast<std::uint64_t>(value) == code);
    }
    if constexpr (NamedEnum<T>) require(code < enum_names<T>.size());
  }

  template <class T>
  void take_members(T& value) {
    const bool was_left_out = is_left_out_;
    std::uint64_t mask = member_count<T> == 1 ? 1 : next();
    for_each_member(value, [&](auto& member) {
      is_left_out_ = was_left_out || (mask & 1) == 0;
      mask >>= 1;
      take(member);
    });
    is_left_out_ = was_left_out;
    require(mask == 0);
  }

  ByteView bytes_;
  MemoryBudget budget_;
  bool is_left_out_ = false;
  bool is_sound_ = true;
};

}  // namespace riposte
