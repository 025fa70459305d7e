#include "support/host/process.hpp"

#include <csignal>
#include <thread>
#include <utility>

#include <fcntl.h>
#include <gtest/gtest.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include "core/ensure.hpp"
#include "io/files.hpp"

namespace riposte::test {
namespace {

std::vector<char*> pointers_to(std::vector<std::string>& texts) {
  std::vector<char*> pointers(texts.size() + 1);
  for (std::size_t i = 0; i < texts.size(); ++i) pointers[i] = texts[i].data();
  return pointers;
}

}  // namespace

Process::Process(std::vector<std::string> arguments, std::vector<std::string> environment,
                 const std::filesystem::path& program) {
  arguments.insert(arguments.begin(), program);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addchdir_np(&actions, folder_.path().c_str());
  posix_spawn_file_actions_addopen(&actions, 1, "out", O_WRONLY | O_CREAT, 0600);
  posix_spawn_file_actions_addopen(&actions, 2, "err", O_WRONLY | O_CREAT, 0600);
  const int failure = posix_spawn(&id_, arguments[0].c_str(), &actions, nullptr, pointers_to(arguments).data(),
                                  pointers_to(environment).data());
  posix_spawn_file_actions_destroy(&actions);
  ensure(failure == 0, "the program starts");
}

Process::~Process() {
  if (id_ != 0) {
    kill(id_, SIGKILL);
    waitpid(id_, nullptr, 0);
  }
  // TSan lets a program go on after a race, and one that is killed has no exit code to say so.
  const auto said = io::read_file(folder_ / "err", std::size_t{1} << 30);
  if (said && (said->find("Sanitizer:") != std::string::npos || said->find(": runtime error:") != std::string::npos)) {
    ADD_FAILURE() << "a sanitizer found a fault in the program:\n" << *said;
  }
}

std::string Process::await_word(const std::string& marker) const {
  std::string log;
  for (int tries = 0; tries < 6000; ++tries) {
    log = read_text(folder_ / "out") + read_text(folder_ / "err");
    if (const std::size_t at = log.find(marker); at != std::string::npos && log.find('\n', at) != std::string::npos) {
      return log.substr(at, log.find_first_of(" \n", at) - at);
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  throw std::runtime_error("the program never said " + marker + ":\n" + log);
}

void Process::signal(int signal) const { ensure(id_ != 0 && kill(id_, signal) == 0, "the program is running"); }

Finished Process::wait() {
  int status = 0;
  rusage usage{};
  wait4(std::exchange(id_, 0), &status, 0, &usage);
  const auto seconds = [](timeval time) { return static_cast<double>(time.tv_sec * 1'000'000 + time.tv_usec) / 1e6; };
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read_text(folder_ / "out"), read_text(folder_ / "err"),
          seconds(usage.ru_utime) + seconds(usage.ru_stime)};
}

}  // namespace riposte::test
