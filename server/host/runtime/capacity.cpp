#include "host/runtime/capacity.hpp"

#include <fstream>
#include <sstream>

#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include "io/files.hpp"

namespace riposte::host {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

/// In either version of control groups. No limit is written as `max`, or as -1.
double quota_in(const fs::path& group) {
  double quota = 0;
  double period = 0;
  if (std::ifstream both(group / "cpu.max"); both) {
    both >> quota >> period;
  } else {
    std::ifstream(group / "cpu.cfs_quota_us") >> quota;
    std::ifstream(group / "cpu.cfs_period_us") >> period;
  }
  return quota > 0 && period > 0 ? quota / period : 0;
}

/// Likewise. No limit is written as `max`, or as a huge number.
double memory_limit_in(const fs::path& group) {
  double bytes = 0;
  std::ifstream(group / "memory.max") >> bytes;
  std::ifstream(group / "memory.limit_in_bytes") >> bytes;
  return bytes;
}

double least_limit(const std::string& membership, const fs::path& root, const std::string& controller,
                   double (*limit_in)(const fs::path&)) {
  double least = 0;
  std::istringstream lines(membership);
  for (std::string line; std::getline(lines, line);) {
    // Each is `number:controllers:path`. Version 2 has no controllers.
    const std::size_t first = line.find(':');
    const std::size_t second = line.find(':', first + 1);
    if (second == std::string::npos) continue;
    const std::string controllers = line.substr(first + 1, second - first - 1);
    if (!controllers.empty() && (',' + controllers + ',').find(',' + controller + ',') == std::string::npos) continue;
    for (fs::path group = fs::path(line.substr(second + 1)).relative_path();; group = group.parent_path()) {
      const double limit = limit_in(root / (controllers.empty() ? "" : controller) / group);
      if (limit > 0 && (least == 0 || limit < least)) least = limit;
      if (group.empty()) break;
    }
  }
  return least;
}

double own_limit(double (*limit)(const std::string&, const fs::path&)) {
  const auto membership = io::read_file("/proc/self/cgroup", std::size_t{1} << 20);
  return membership ? limit(*membership, "/sys/fs/cgroup") : 0;
}

}  // namespace

double cpu_quota(const std::string& membership, const fs::path& root) {
  return least_limit(membership, root, "cpu", quota_in);
}

double memory_limit(const std::string& membership, const fs::path& root) {
  return least_limit(membership, root, "memory", memory_limit_in);
}

double cores_available() {
  cpu_set_t allowed{};
  const double cores = sched_getaffinity(0, sizeof(allowed), &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
  const double quota = own_limit(cpu_quota);
  return quota > 0 ? std::min(quota, cores) : cores;
}

double memory_available() {
  const double bytes = static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGESIZE));
  const double limit = own_limit(memory_limit);
  return limit > 0 ? std::min(limit, bytes) : bytes;
}

void lower_thread_priority() {
  // On Linux, each thread has a niceness of its own. At 10 more, it gets a tenth of a core that others want too.
  setpriority(PRIO_PROCESS, static_cast<id_t>(gettid()), getpriority(PRIO_PROCESS, static_cast<id_t>(getpid())) + 10);
}

std::chrono::nanoseconds thread_time() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

bool Overuse::add_tick(std::chrono::nanoseconds took, int tick_rate) {
  const std::chrono::nanoseconds share = std::chrono::nanoseconds(1s) / tick_rate / 4;
  excess_ = std::max(0ns, excess_ + took - share);
  return excess_ > 20ms;
}

}  // namespace riposte::host
