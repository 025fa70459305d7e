#include <boost/url/parse.hpp>

#include "net/connection.hpp"
#include "net/http/listener.hpp"

namespace riposte::net {

std::optional<Url> parse_url(std::string_view text, std::string_view scheme) {
  const auto url = boost::urls::parse_uri(text);
  if (!url || url->encoded_host().empty() || url->has_userinfo() || (url->has_port() && url->port_number() == 0))
    return std::nullopt;
  const bool is_secure = url->scheme() == std::string(scheme) + 's';
  if (!is_secure && url->scheme() != scheme) return std::nullopt;
  std::string target(url->encoded_path().empty() ? "/" : "");
  target += std::string(url->encoded_target());
  return Url{std::string(url->encoded_host_address()),
             url->has_port() ? std::string(url->port())
             : is_secure     ? "443"
                             : "80",
             std::move(target), is_secure};
}

std::optional<Query> Request::query() const {
  const auto url = boost::urls::parse_origin_form(target);
  if (!url) return std::nullopt;
  Query query;
  for (const boost::urls::param& parameter : url->params()) query.emplace(parameter.key, parameter.value);
  return query;
}

}  // namespace riposte::net
