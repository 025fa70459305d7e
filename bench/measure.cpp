#include "bench/measure.hpp"

#include <algorithm>
#include <ctime>
#include <filesystem>
#include <fstream>

#include <fmt/core.h>
#include <sched.h>
#include <unistd.h>

namespace riposte::bench {
namespace {

double seconds_on(clockid_t clock) {
  timespec time{};
  require(clock_gettime(clock, &time) == 0, "a process has ended too soon");
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e9;
}

/// As they were before any thread was held to one.
const cpu_set_t& usable_cores() {
  static const cpu_set_t cores = [] {
    cpu_set_t set{};
    sched_getaffinity(0, sizeof(set), &set);
    return set;
  }();
  return cores;
}

}  // namespace

double cpu_seconds_of(const std::function<void()>& work) {
  const double before = seconds_on(CLOCK_THREAD_CPUTIME_ID);
  work();
  return seconds_on(CLOCK_THREAD_CPUTIME_ID) - before;
}

double cpu_seconds_used(pid_t process) {
  clockid_t clock{};
  require(clock_getcpuclockid(process, &clock) == 0, "a process has ended too soon");
  return seconds_on(clock);
}

double kernel_seconds_used(pid_t process) {
  std::ifstream status(fmt::format("/proc/{}/stat", process));
  // It is the 13th field after the program's name, which ends in a bracket.
  std::string field;
  std::getline(status, field, ')');
  for (int i = 0; i < 13; ++i) status >> field;
  return std::stod(field) / static_cast<double>(sysconf(_SC_CLK_TCK));
}

std::map<pid_t, double> thread_seconds_used(pid_t process) {
  std::map<pid_t, double> seconds;
  for (const auto& thread : std::filesystem::directory_iterator(fmt::format("/proc/{}/task", process))) {
    double nanoseconds = 0;
    std::ifstream(thread.path() / "schedstat") >> nanoseconds;
    seconds[std::stoi(thread.path().filename())] = nanoseconds / 1e9;
  }
  return seconds;
}

double resident_mib(pid_t process) {
  double pages = 0;
  require(!(std::ifstream(fmt::format("/proc/{}/statm", process)) >> pages >> pages).fail(), "/proc cannot be read");
  return pages * static_cast<double>(sysconf(_SC_PAGESIZE)) / (1 << 20);
}

std::vector<double> medians_of(int rounds, const std::vector<std::function<double()>>& contenders) {
  std::vector<std::vector<double>> readings(contenders.size());
  for (int round = 0; round < rounds; ++round) {
    for (std::size_t i = 0; i < contenders.size(); ++i) readings[i].push_back(contenders[i]());
  }
  std::vector<double> medians;
  for (std::vector<double>& each : readings) {
    std::ranges::sort(each);
    medians.push_back(each[each.size() / 2]);
  }
  return medians;
}

OnCore::OnCore(int rank) {
  cpu_set_t chosen{};
  for (std::size_t core = 0; core < CPU_SETSIZE && rank >= 0; ++core) {
    if (CPU_ISSET(core, &usable_cores()) == 0) continue;
    if (rank-- == 0) CPU_SET(core, &chosen);
  }
  require(sched_setaffinity(0, sizeof(chosen), &chosen) == 0, "it takes two cores");
}

OnCore::~OnCore() { sched_setaffinity(0, sizeof(cpu_set_t), &usable_cores()); }

std::string at_least(double ratio, double target) {
  return fmt::format("{:.2f} ({} {})", ratio, ratio >= target ? "meets" : "MISSES", target);
}

std::string at_most(double ratio, double target) {
  return fmt::format("{:.2f} ({} {})", ratio, ratio <= target ? "within" : "OVER", target);
}

void require(bool holds, const std::string& otherwise) {
  if (!holds) throw std::runtime_error(otherwise);
}

}  // namespace riposte::bench
