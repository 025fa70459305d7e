#pragma once

#include <string>
#include <utility>
#include <vector>

#include "support/host/process.hpp"

namespace riposte::test {

/// Runs `riposte` under the limits that the shell commands in `limits` set.
inline Finished riposte_under(const std::string& limits, std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), {"-c", limits + R"(; exec "$0" "$@")", riposte_binary()});
  return Process(std::move(arguments), {}, "/bin/sh").wait();
}

}  // namespace riposte::test
