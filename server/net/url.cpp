#include <algorithm>
#include <charconv>

#include "net/connection.hpp"

namespace riposte::net {

std::optional<Url> parse_url(std::string_view text, std::string_view scheme) {
  if (!text.starts_with(scheme) || std::ranges::any_of(text, [](char c) { return c >= 0 && c <= ' '; }))
    return std::nullopt;
  text.remove_prefix(scheme.size());
  const bool is_secure = text.starts_with("s://");
  if (!is_secure && !text.starts_with("://")) return std::nullopt;
  text.remove_prefix(is_secure ? 4 : 3);
  std::string_view host = text.substr(0, text.find_first_of("/?"));
  if (host.find('@') != std::string_view::npos) return std::nullopt;
  const std::string_view target = text.substr(host.size());

  std::string_view port = is_secure ? "443" : "80";
  if (const std::size_t colon = host.rfind(':'); colon != std::string_view::npos && !host.ends_with(']')) {
    port = host.substr(colon + 1);
    host = host.substr(0, colon);
  }
  if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);
  std::uint16_t number = 0;
  const auto [end, error] = std::from_chars(port.data(), port.data() + port.size(), number);
  if (host.empty() || error != std::errc{} || end != port.data() + port.size() || number == 0) return std::nullopt;
  return Url{std::string(host), std::string(port), (target.starts_with('/') ? "" : "/") + std::string(target),
             is_secure};
}

}  // namespace riposte::net
