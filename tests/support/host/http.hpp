#pragma once

#include "report/json.hpp"

namespace riposte::test {

using report::Json;

struct Answer {
  int status = 0;
  std::string head;
  std::string body;

  Json json() const { return Json::parse(body); }
};

inline std::uint16_t port_of(const std::string& url) {
  return static_cast<std::uint16_t>(std::stoi(url.substr(url.rfind(':') + 1)));
}

/// One HTTP request to loopback. `headers` are whole lines.
Answer request(std::uint16_t port, const std::string& method_and_target, const std::string& body = "",
               const std::string& headers = "");

/// The value of one line of `/metrics`, such as `riposte_refusals_total{code="kicked"}`.
double metric(std::uint16_t port, const std::string& name);

}  // namespace riposte::test
