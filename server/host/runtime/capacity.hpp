#pragma once

#include <chrono>
#include <filesystem>

// How much processor and memory there is, and how much of the processor a thread has had.

namespace riposte::host {

/// The cores' worth of time that this process may use: its container's quota, or else the cores that it may run on.
double cores_available();

/// The least quota, in cores, of the control group that `membership` names and of those above it; or 0 if there is
/// none. `membership` is the text of /proc/self/cgroup, and `root` is where the groups are mounted.
double cpu_quota(const std::string& membership, const std::filesystem::path& root);

/// The bytes that this process may use: its container's limit, or else the machine's memory.
double memory_available();

/// As `cpu_quota`, in bytes.
double memory_limit(const std::string& membership, const std::filesystem::path& root);

/// Has the calling thread give way to the server's others whenever they want its core.
void lower_thread_priority();

/// The processor time that the calling thread has had. Unlike a clock, it blames no match for a stall of the machine.
std::chrono::nanoseconds thread_time();

/// Tells a match that is too heavy to share a worker from one that has had a slow tick.
class Overuse {
 public:
  /// Whether its ticks have by now taken 20 ms more than a quarter of the worker's time.
  bool add_tick(std::chrono::nanoseconds took, int tick_rate);

 private:
  std::chrono::nanoseconds excess_{};
};

}  // namespace riposte::host
