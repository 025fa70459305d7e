#include "host/auth/credentials.hpp"

#include <spdlog/spdlog.h>

#include "core/text.hpp"
#include "io/files.hpp"

namespace riposte::host {

std::vector<Credentials::Named> Credentials::in_use() {
  std::vector<Named> all{{"admin-key", &options_.admin_key, &admin_key},
                         {"token-secret", &options_.token_secret, &token_secret}};
  if (!options_.webhook.empty()) all.push_back({"webhook-secret", &options_.webhook_secret, &webhook_secret});
  return all;
}

std::string Credentials::certificate_files() const {
  constexpr std::size_t most_bytes = std::size_t{1} << 20;
  std::string bytes;
  for (const std::string& file : {options_.tls_cert, options_.tls_key}) {
    // A pipe could be read only once.
    std::error_code unknown;
    const Result<std::string> read =
        std::filesystem::is_regular_file(file, unknown) ? io::read_file(file, most_bytes) : Error{};
    if (read) bytes += *read;
  }
  return bytes;
}

Result<std::shared_ptr<net::TlsContext>> Credentials::read_certificate() {
  if (options_.tls_cert.empty()) return std::shared_ptr<net::TlsContext>();
  certificate_ = certificate_files();
  auto made = net::server_tls(options_.tls_cert, options_.tls_key);
  if (const auto* fault = std::get_if<std::string>(&made)) return Error{printable(*fault)};
  return std::get<0>(std::move(made));
}

Result<> Credentials::read_secrets() {
  for (const Named& each : in_use()) {
    const Result<std::string> text = find_secret(*each.source, options_.data, each.name, true);
    if (!text) return text.error();
    each.secret->set(*text);
  }
  return Done{};
}

void Credentials::note_fault(const std::string& what, const std::string& fault) {
  if (std::exchange(faults_[what], fault) != fault && !fault.empty())
    spdlog::warn("the {} stays as it was: {}", what, fault);
}

std::shared_ptr<net::TlsContext> Credentials::reload() {
  for (const Named& each : in_use()) {
    const std::filesystem::path file = each.source->file.empty() ? options_.data / each.name : each.source->file;
    if (std::error_code unknown; !each.source->text.empty() || std::filesystem::is_other(file, unknown)) continue;
    const Result<std::string> text = find_secret(*each.source, options_.data, each.name, false);
    note_fault(each.name, text.error().message);
    if (text && each.secret->set(*text)) spdlog::info("the {} has changed", each.name);
  }
  if (options_.tls_cert.empty() || certificate_files() == certificate_) return nullptr;
  const Result<std::shared_ptr<net::TlsContext>> tls = read_certificate();
  note_fault("certificate", tls.error().message);
  if (tls) spdlog::info("the certificate has changed");
  return tls ? *tls : nullptr;
}

}  // namespace riposte::host
