#include "host/web/page.hpp"

#include <algorithm>
#include <map>
#include <regex>
#include <span>

#include <boost/url/pct_string_view.hpp>
#include <fmt/core.h>
#include <xxhash.h>

#include "core/hash.hpp"
#include "core/text.hpp"
#include "host/api/admin_port.hpp"
#include "io/embedded.hpp"

namespace riposte::host {

std::span<const io::EmbeddedFile> page_files();

namespace {

constexpr std::string_view pack_files_path = "/files/";

/// A model's images and its decoder's worker are blobs, and a glTF may hold its buffers as `data:` addresses.
constexpr const char* page_policy =
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' data: blob:; "
    "connect-src 'self' data: blob:; worker-src blob:; base-uri 'none'; form-action 'none'";

std::string media_type_of(const std::filesystem::path& name) {
  static const std::map<std::string, std::string> types{{".html", "text/html; charset=utf-8"},
                                                        {".js", "text/javascript; charset=utf-8"},
                                                        {".css", "text/css; charset=utf-8"},
                                                        {".wasm", "application/wasm"},
                                                        {".png", "image/png"},
                                                        {".jpg", "image/jpeg"},
                                                        {".jpeg", "image/jpeg"},
                                                        {".webp", "image/webp"}};
  const auto found = types.find(ascii_lower(name.extension().string()));
  return found == types.end() ? "application/octet-stream" : found->second;
}

const io::EmbeddedFile* find_page_file(std::string_view name) {
  const auto found = std::ranges::find(page_files(), name, &io::EmbeddedFile::name);
  return found == page_files().end() ? nullptr : &*found;
}

bool accepts_encoding(const net::Request& request, std::string_view encoding) {
  static const std::regex offer(R"(([a-z]+)\s*(;\s*q=0(\.0*)?\s*(,|$))?)");
  const std::string offers = ascii_lower(request.header("accept-encoding").substr(0, 200));
  return std::any_of(std::sregex_iterator(offers.begin(), offers.end(), offer), std::sregex_iterator(),
                     [&](const std::smatch& each) { return each.str(1) == encoding && !each[2].matched; });
}

/// The answer with its version, or an empty one if the browser says that it has that version.
net::Response with_version(const net::Request& request, net::Response response, const std::string& version) {
  const std::string tag = '"' + version + '"';
  response.headers.emplace_back("ETag", "W/" + tag);
  if (request.header("if-none-match").find(tag) != std::string_view::npos)
    response = {304, "", response.content_type, response.headers};
  return only_get(request, std::move(response));
}

net::Response answer_with_page_file(const net::Request& request, const io::EmbeddedFile& file, bool may_move) {
  static const std::string build = [] {
    std::uint64_t hash = 0;
    for (const io::EmbeddedFile& each : page_files())
      hash = XXH3_64bits_withSeed(each.text.data(), each.text.size(), hash);
    return to_hex(hash);
  }();
  // The page asks for its parts by this build's version, so they can be kept for good.
  const bool is_versioned = request.target.ends_with("?v=" + build);
  net::Response response{200,
                         "",
                         media_type_of(file.name),
                         {{"Content-Security-Policy",
                           may_move ? replaced(page_policy, "connect-src", "connect-src ws: wss:") : page_policy},
                          {"Cache-Control", is_versioned ? "public, max-age=31536000, immutable" : "no-cache"},
                          {"Vary", "Accept-Encoding"}}};
  const io::EmbeddedFile* sent = &file;
  for (const auto& [encoding, ending] : {std::pair{"br", ".br"}, {"gzip", ".gz"}}) {
    const io::EmbeddedFile* compressed = find_page_file(std::string(file.name) + ending);
    if (compressed == nullptr || !accepts_encoding(request, encoding)) continue;
    sent = compressed;
    response.headers.emplace_back("Content-Encoding", encoding);
    break;
  }
  response.body = file.name == "index.html" ? replaced(file.text, "{version}", build) : std::string(sent->text);
  return with_version(request, std::move(response), build);
}

/// The name is only ever looked up, and never joined to a folder.
net::Response answer_with_pack_file(const net::Request& request, const PackFiles& files) {
  const auto name = boost::urls::make_pct_string_view(request.path().substr(pack_files_path.size()));
  const auto found = name ? files.find(name->decode()) : files.end();
  if (found == files.end()) return {404, "the pack has no such file\n"};
  std::error_code error;
  const auto saved = std::filesystem::last_write_time(found->second, error);
  const std::uintmax_t size = std::filesystem::file_size(found->second, error);
  if (error) return {404, "the file is gone\n"};
  return with_version(request,
                      {.content_type = media_type_of(found->first),
                       .headers = {{"Cache-Control", "no-cache"}},
                       .file = found->second,
                       .file_to = size},
                      fmt::format("{:x}-{:x}", size, static_cast<std::uint64_t>(saved.time_since_epoch().count())));
}

}  // namespace

bool has_page() { return find_page_file("index.html") != nullptr; }

net::Response answer_game_port(const net::Request& request, const PackFiles& files, bool may_move) {
  if (request.path().starts_with(pack_files_path)) return answer_with_pack_file(request, files);
  const std::string_view name =
      request.path() == "/" ? "index.html" : request.path().substr(request.path().empty() ? 0 : 1);
  if (name == "index.html" && !has_page()) return {404, std::string(page_files().front().text)};
  const io::EmbeddedFile* file = has_page() ? find_page_file(name) : nullptr;
  return file == nullptr ? answer_health(request) : answer_with_page_file(request, *file, may_move);
}

std::string page_url(const net::Listener& listener, bool is_secure) {
  const std::string authority = listener.authority();
  const bool is_any = authority.starts_with("0.0.0.0:") || authority.starts_with("[::]:");
  return fmt::format("http{}://{}/", is_secure ? "s" : "",
                     is_any ? fmt::format("localhost:{}", listener.port()) : authority);
}

}  // namespace riposte::host
