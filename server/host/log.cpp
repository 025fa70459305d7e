#include "host/log.hpp"

#include <fmt/chrono.h>
#include <spdlog/sinks/stdout_color_sinks.h>
#include <spdlog/spdlog.h>

#include "report/json.hpp"

namespace riposte::host {
namespace {

class JsonLines : public spdlog::formatter {
 public:
  void format(const spdlog::details::log_msg& entry, spdlog::memory_buf_t& out) override {
    const auto second = std::chrono::floor<std::chrono::seconds>(entry.time);
    const auto rest = std::chrono::duration_cast<std::chrono::milliseconds>(entry.time - second);
    const spdlog::string_view_t level = spdlog::level::to_string_view(entry.level);
    const std::string line = report::to_line(
        {{"time", fmt::format("{:%FT%T}.{:03}Z", fmt::gmtime(spdlog::log_clock::to_time_t(second)), rest.count())},
         {"level", std::string(level.begin(), level.end())},
         {"message", std::string(entry.payload.begin(), entry.payload.end())}});
    out.append(line);
    out.push_back('\n');
  }
  std::unique_ptr<spdlog::formatter> clone() const override { return std::make_unique<JsonLines>(); }
};

}  // namespace

void start_log(bool as_json) {
  spdlog::set_default_logger(spdlog::stderr_color_mt("riposte"));
  if (as_json) {
    spdlog::set_formatter(std::make_unique<JsonLines>());
  } else {
    spdlog::set_pattern("%Y-%m-%dT%H:%M:%S.%eZ %^%l%$ %v", spdlog::pattern_time_type::utc);
  }
}

}  // namespace riposte::host
