#pragma once

#include <string>
#include <utility>
#include <variant>

namespace riposte {

/// Why an input was refused, in words for the person who supplied it.
struct Error {
  std::string message;
};

/// The value of an operation that has nothing to give back.
struct Done {};

/// A value, or the reason why there is none. It stands in for C++23's std::expected.
template <class T = Done, class E = Error>
class [[nodiscard]] Result {
 public:
  Result(T value) : outcome_(std::in_place_index<0>, std::move(value)) {}
  Result(E error) : outcome_(std::in_place_index<1>, std::move(error)) {}

  explicit operator bool() const { return outcome_.index() == 0; }
  T& operator*() & { return std::get<0>(outcome_); }
  T&& operator*() && { return std::get<0>(std::move(outcome_)); }
  const T& operator*() const& { return std::get<0>(outcome_); }
  T* operator->() { return &**this; }
  const T* operator->() const { return &**this; }
  const E& error() const { return std::get<1>(outcome_); }

 private:
  std::variant<T, E> outcome_;
};

}  // namespace riposte
