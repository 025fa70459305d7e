#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include <sys/types.h>

#include "core/result.hpp"

namespace riposte::bench {

/// The CPU time that this thread spends in `work`.
double cpu_seconds_of(const std::function<void()>& work);

/// Of all of a running process's threads, in the kernel too.
double cpu_seconds_used(pid_t process);
/// The kernel's part of that, as it samples it.
double kernel_seconds_used(pid_t process);
/// Of each of its threads, by their ids.
std::map<pid_t, double> thread_seconds_used(pid_t process);
double resident_mib(pid_t process);

/// Runs each contender in turn, round after round, so that a slow spell of the machine falls on all alike. It gives the
/// median of what each returns.
std::vector<double> medians_of(int rounds, const std::vector<std::function<double()>>& contenders);

/// While it lives, this thread is held to one of the cores that it may use, and so is all that it starts.
class OnCore {
 public:
  /// `rank` counts from 0. It throws if there are not so many.
  explicit OnCore(int rank);
  OnCore(const OnCore&) = delete;
  OnCore& operator=(const OnCore&) = delete;
  ~OnCore();
};

// A ratio beside its target.
std::string at_least(double ratio, double target);
std::string at_most(double ratio, double target);

void require(bool holds, const std::string& otherwise);

template <class Value>
void require(const Result<Value>& result) {
  require(static_cast<bool>(result), result.error().message);
}

}  // namespace riposte::bench
