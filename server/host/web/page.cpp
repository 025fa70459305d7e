#include "host/web/page.hpp"

#include <algorithm>
#include <map>
#include <span>

#include <fmt/core.h>

#include "host/api/admin_port.hpp"
#include "io/embedded.hpp"

namespace riposte::host {

std::span<const io::EmbeddedFile> page_files();

bool has_page() { return page_files().front().name == "index.html"; }

net::Response answer_game_port(const net::Request& request) {
  static const std::map<std::string, std::string> types{
      {".html", "text/html"}, {".js", "text/javascript"}, {".css", "text/css"}};
  const std::string_view name =
      request.path() == "/" ? "index.html" : request.path().substr(request.path().empty() ? 0 : 1);
  if (name == "index.html" && !has_page()) return {404, std::string(page_files().front().text)};
  const auto file = std::ranges::find(page_files(), name, &io::EmbeddedFile::name);
  if (file == page_files().end() || !has_page()) return answer_health(request);
  return only_get(request, {200,
                            std::string(file->text),
                            types.at(std::filesystem::path(name).extension()) + "; charset=utf-8",
                            {{"Content-Security-Policy",
                              "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' data:; "
                              "base-uri 'none'; form-action 'none'"},
                             {"X-Content-Type-Options", "nosniff"},
                             {"Cache-Control", "no-cache"}}});
}

std::string page_url(const net::Listener& listener, bool is_secure) {
  const std::string authority = listener.authority();
  const bool is_any = authority.starts_with("0.0.0.0:") || authority.starts_with("[::]:");
  return fmt::format("http{}://{}/", is_secure ? "s" : "",
                     is_any ? fmt::format("localhost:{}", listener.port()) : authority);
}

}  // namespace riposte::host
