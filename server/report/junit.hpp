#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace riposte::report {

struct TestCase {
  enum class Status : std::uint8_t { passed, skipped, failed, error };

  std::string name;
  Status status{};
  std::vector<std::string> lines;  ///< The first is its message.
};

/// One suite of JUnit's XML. It has no times, so the same results give the same bytes.
std::string to_junit(const std::string& suite, const std::vector<TestCase>& cases);

}  // namespace riposte::report
