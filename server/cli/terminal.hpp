#pragma once

#include <iostream>
#include <string_view>

#include "core/result.hpp"
#include "core/text.hpp"

namespace riposte::cli {

enum class Exit : std::uint8_t { success = 0, difference = 1, bad_input = 2 };

inline void print(std::string_view line) { std::cout << line << '\n'; }

/// To standard error, made safe for a terminal line by line.
inline void complain(std::string_view lines) {
  std::cout.flush();
  for (std::size_t start = 0; start < lines.size();) {
    const std::string_view line = lines.substr(start, lines.find('\n', start) - start);
    std::cerr << printable(line) + '\n';
    start += line.size() + 1;
  }
}

inline Exit refuse(const Error& error) {
  complain(error.message);
  return Exit::bad_input;
}

inline Exit refuse(const std::string& file, const Error& error) { return refuse({file + ": " + error.message}); }

}  // namespace riposte::cli
