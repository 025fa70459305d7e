#pragma once

#include <cstdint>

namespace riposte::test {

/// How often this thread has asked for memory.
std::int64_t allocations();

}  // namespace riposte::test
