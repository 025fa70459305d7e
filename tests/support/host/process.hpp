#pragma once

#include <string>
#include <vector>

#include <sys/types.h>

#include "support/paths.hpp"

namespace riposte::test {

struct Finished {
  int exit = -1;  ///< -1 if a signal ended it.
  std::string out;
  std::string err;
  double cpu_seconds = 0;
};

/// A program, running. It has only the environment given, as `NAME=value`.
/// A sanitizer's report in its log fails the test.
class Process {
 public:
  explicit Process(std::vector<std::string> arguments, std::vector<std::string> environment = {},
                   const std::filesystem::path& program = riposte_binary());
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  /// Waits for a line of its output or its log that has `marker`, and gives the word that starts there.
  std::string await_word(const std::string& marker) const;
  void signal(int signal) const;
  pid_t id() const { return id_; }
  /// Standard error so far.
  std::string log() const { return read_text(folder_ / "err"); }
  Finished wait();

 private:
  TempFolder folder_;
  pid_t id_ = 0;
};

inline Finished riposte(std::vector<std::string> arguments) { return Process(std::move(arguments)).wait(); }

}  // namespace riposte::test
