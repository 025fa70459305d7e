#pragma once

#include <cstddef>
#include <type_traits>

// The members of a plain struct, found by the compiler, so that no list of them can fall out of date.

namespace riposte {

template <class T, class Record>
concept MaybeConst = std::is_same_v<std::remove_const_t<T>, Record>;

/// Stands in for an initializer of any type. It is never called.
struct AnyInitializer {
  template <class Member>
  operator Member() const;
};

template <class Struct, class... Initializers>
consteval std::size_t count_members() {
  if constexpr (requires { Struct{Initializers{}..., AnyInitializer{}}; }) {
    return count_members<Struct, Initializers..., AnyInitializer>();
  } else {
    return sizeof...(Initializers);
  }
}

template <class Struct>
inline constexpr std::size_t member_count = count_members<std::remove_const_t<Struct>>();

// A structured binding needs a name for each member, so each number of members has a branch.
#define RIPOSTE_BIND(count, ...)                                   \
  if constexpr (member_count<Struct> == (count)) {                 \
    auto& [__VA_ARGS__] = value;                                   \
    [&](auto&... members) { (visit(members), ...); }(__VA_ARGS__); \
  }
#define RIPOSTE_BIND_EIGHT(count, ...)                     \
  RIPOSTE_BIND(count, __VA_ARGS__)                         \
  RIPOSTE_BIND((count) + 1, __VA_ARGS__, t)                \
  RIPOSTE_BIND((count) + 2, __VA_ARGS__, t, u)             \
  RIPOSTE_BIND((count) + 3, __VA_ARGS__, t, u, v)          \
  RIPOSTE_BIND((count) + 4, __VA_ARGS__, t, u, v, w)       \
  RIPOSTE_BIND((count) + 5, __VA_ARGS__, t, u, v, w, x)    \
  RIPOSTE_BIND((count) + 6, __VA_ARGS__, t, u, v, w, x, y) \
  RIPOSTE_BIND((count) + 7, __VA_ARGS__, t, u, v, w, x, y, z)
#define RIPOSTE_EIGHT(name) name##0, name##1, name##2, name##3, name##4, name##5, name##6, name##7
#define RIPOSTE_SIXTEEN(name) RIPOSTE_EIGHT(name##0), RIPOSTE_EIGHT(name##1)

/// Calls `visit` for each member, in order. A struct whose members it cannot all reach does not compile.
template <class Struct, class Visit>
void for_each_member(Struct& value, Visit visit) {  // NOLINT(readability-function-size): one branch is compiled.
  static_assert(member_count<Struct> >= 1 && member_count<Struct> <= 56);
  RIPOSTE_BIND_EIGHT(1, a)
  RIPOSTE_BIND_EIGHT(9, a, RIPOSTE_EIGHT(b))
  RIPOSTE_BIND_EIGHT(17, a, RIPOSTE_SIXTEEN(b))
  RIPOSTE_BIND_EIGHT(25, a, RIPOSTE_SIXTEEN(b), RIPOSTE_EIGHT(c))
  RIPOSTE_BIND_EIGHT(33, a, RIPOSTE_SIXTEEN(b), RIPOSTE_SIXTEEN(c))
  RIPOSTE_BIND_EIGHT(41, a, RIPOSTE_SIXTEEN(b), RIPOSTE_SIXTEEN(c), RIPOSTE_EIGHT(d))
  RIPOSTE_BIND_EIGHT(49, a, RIPOSTE_SIXTEEN(b), RIPOSTE_SIXTEEN(c), RIPOSTE_SIXTEEN(d))
}

#undef RIPOSTE_BIND
#undef RIPOSTE_BIND_EIGHT
#undef RIPOSTE_EIGHT
#undef RIPOSTE_SIXTEEN

}  // namespace riposte
