#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>

namespace riposte {

/// The name of an enumerator, read from the compiler's text for this function, or nothing for a value that has none.
/// A trailing underscore is dropped, so that a keyword can be a name.
template <auto value>
consteval auto enumerator_name() {
  std::string_view name = __PRETTY_FUNCTION__;
  name = name.substr(0, name.rfind(']'));
  name = name.substr(name.find_last_of(":) ") + 1);
  if (name.ends_with('_')) name.remove_suffix(1);
  return name.front() <= '9' ? std::string_view() : name;
}

template <class Enum, std::size_t... value>
consteval auto collect_enum_names() {
  if constexpr (enumerator_name<static_cast<Enum>(sizeof...(value))>().empty()) {
    return std::array{enumerator_name<static_cast<Enum>(value)>()...};
  } else {
    return collect_enum_names<Enum, value..., sizeof...(value)>();
  }
}

/// The names of an enum whose values count up from 0. Tables and JSON use them as words, so renaming a value of such
/// an enum changes a format.
template <class Enum>
inline constexpr auto enum_names = collect_enum_names<Enum>();

template <class Enum>
constexpr std::optional<Enum> enum_named(std::string_view name) {
  for (std::size_t i = 0; i < enum_names<Enum>.size(); ++i) {
    if (enum_names<Enum>[i] == name) return static_cast<Enum>(i);
  }
  return std::nullopt;
}

}  // namespace riposte
