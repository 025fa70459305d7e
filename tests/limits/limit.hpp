#pragma once

#include <functional>
#include <ostream>
#include <string>

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "core/result.hpp"

// Each limit of docs/reference/limits.md, tried at its value and at one more. limit_test.cpp holds that none is left
// out.

namespace riposte::test {

struct Limit {
  const char* name;
  std::size_t most;
  /// Part of what it gives for one too many.
  const char* says;
  /// What comes of so many: nothing if they are taken whole.
  std::function<std::string(std::size_t)> outcome;

  friend std::ostream& operator<<(std::ostream& out, const Limit& limit) { return out << limit.name; }
};

class Limits : public testing::TestWithParam<Limit> {};

template <class Value>
std::string fault_of(const Result<Value>& result) {
  return result ? "" : result.error().message;
}

/// `pattern` so many times, with a number for any `{}`.
inline std::string repeated(std::size_t count, const std::string& pattern, const char* between = ",") {
  std::string text;
  for (std::size_t i = 0; i < count; ++i)
    text.append(i == 0 ? "" : between).append(fmt::format(fmt::runtime(pattern), i));
  return text;
}

}  // namespace riposte::test
