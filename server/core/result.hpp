#pragma once

#include <optional>
#include <string>
#include <utility>

#include "core/ensure.hpp"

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
  Result(T value) : value_(std::move(value)) {}
  Result(E error) : error_(std::move(error)) {}

  explicit operator bool() const { return value_.has_value(); }
  T& operator*() & { return checked(value_); }
  T&& operator*() && { return std::move(checked(value_)); }
  const T& operator*() const& { return checked(value_); }
  T* operator->() { return &**this; }
  const T* operator->() const { return &**this; }
  const E& error() const { return error_; }

 private:
  static auto& checked(auto& value) {
    if (!value) throw_bug("a result is checked before it is used");
    return *value;
  }

  std::optional<T> value_;
  E error_{};
};

}  // namespace riposte
