#pragma once

#include <cstddef>

namespace riposte {

/// Asks the processor for memory that will soon be read. Any address will do, and no result depends on it.
inline void prefetch(const void* from, std::size_t bytes = 1) {
  constexpr std::size_t line = 64;
  for (std::size_t at = 0; at < bytes; at += line) __builtin_prefetch(static_cast<const char*>(from) + at);
  // Otherwise g++ finds that this has no effect, and drops the call.
  __asm__ volatile("");
}

}  // namespace riposte
