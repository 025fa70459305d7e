#include "support/host/event_stream.hpp"

#include <sstream>

#include <fmt/core.h>

#include "support/host/admin.hpp"

namespace riposte::test {

EventReader::EventReader(std::uint16_t port, const std::string& target, const std::string& headers) : socket_(port) {
  socket_.send(
      fmt::format("GET /v1/matches/{} HTTP/1.1\r\nAuthorization: Bearer {}\r\n{}\r\n", target, admin_key, headers));
  const std::string head = read_until("\r\n\r\n");
  if (head.find("text/event-stream") == std::string::npos) throw std::runtime_error(head + socket_.read(1000));
}

std::string EventReader::read_until(std::string_view mark) const {
  std::string text;
  for (std::string byte; !text.ends_with(mark) && !(byte = socket_.read(1)).empty();) text += byte;
  return text;
}

Json EventReader::next() {
  const client::Time deadline = patience();
  for (std::string block; !(block = read_until("\n\n")).empty() && std::chrono::steady_clock::now() < deadline;) {
    std::map<std::string, std::string> fields;
    std::istringstream lines(block);
    for (std::string name, value; std::getline(lines, name, ':') && std::getline(lines >> std::ws, value);)
      fields[name] = value;
    if (!fields.contains("data")) continue;
    Json event = Json::parse(fields["data"]);
    event["kind"] = fields["event"];
    if (fields.contains("id")) event["cursor"] = fields["id"];
    return event;
  }
  return {};
}

std::vector<Json> EventReader::until(const std::string& kind) {
  std::vector<Json> events;
  for (Json event; (events.empty() || events.back()["kind"] != kind) && !(event = next()).is_null();)
    events.push_back(event);
  return events;
}

}  // namespace riposte::test
