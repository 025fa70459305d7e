#pragma once

#include "support/host/http.hpp"
#include "support/host/raw_socket.hpp"

namespace riposte::test {

/// A backend's end of `GET /v1/matches/{id}/events`. It throws unless the server opens the stream.
class EventReader {
 public:
  EventReader(std::uint16_t port, const std::string& target, const std::string& headers = "");

  /// The next event's data, with its `kind` and any `cursor`; or null at the stream's end.
  Json next();
  /// Up to the next of that kind, or to the end.
  std::vector<Json> until(const std::string& kind);

 private:
  std::string read_until(std::string_view mark) const;

  RawSocket socket_;
};

}  // namespace riposte::test
