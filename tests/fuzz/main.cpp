#include <algorithm>
#include <cstdlib>
#include <iostream>

#include <spdlog/spdlog.h>

#include "fuzz/targets.hpp"
#include "support/paths.hpp"

// RIPOSTE_FUZZ_TARGET names the target. If RIPOSTE_FUZZ_SEEDS names a folder, its seeds are first written there.

namespace {

using riposte::test::fuzz::Target;

Target chosen() {
  const char* name = std::getenv("RIPOSTE_FUZZ_TARGET");
  for (const Target& target : riposte::test::fuzz::all_targets()) {
    if (name == nullptr) std::cout << target << '\n';
    if (name != nullptr && std::string_view(name) == target.name) return target;
  }
  if (name != nullptr) std::cerr << "There is no target " << name << '\n';
  std::exit(name == nullptr ? 0 : 2);
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): these are libFuzzer's names.

extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
  spdlog::set_level(spdlog::level::off);
  const Target target = chosen();
  if (const char* folder = std::getenv("RIPOSTE_FUZZ_SEEDS")) {
    int count = 0;
    for (const std::string& seed : target.seeds())
      riposte::test::write_text(std::filesystem::path(folder) / std::to_string(++count), seed);
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  static const Target target = chosen();
  target.run({data, size});
  return 0;
}

// NOLINTEND(readability-identifier-naming)
