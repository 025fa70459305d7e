#include <iostream>
#include <span>

#include "replay/compare/verify.hpp"

/// Verifies the recordings named. It needs only replay/ and below, so it builds with any toolchain.
int main(int argc, char** argv) {
  const auto files = std::span(argv, static_cast<std::size_t>(argc)).subspan(1);
  bool all_same = !files.empty();
  for (const char* file : files) {
    const riposte::replay::Verification result = riposte::replay::verify(file);
    std::cout << file << ": " << result.message << '\n';
    all_same = all_same && result.verdict == riposte::replay::Verdict::same;
  }
  return all_same ? 0 : 1;
}
