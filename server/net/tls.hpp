#pragma once

#include <memory>
#include <string>
#include <variant>

namespace riposte::net {

/// Certificates and settings that connections share. Nothing older than TLS 1.2 is spoken.
struct TlsContext;

// Each gives a context, or why there is none. The files are PEM.

std::variant<std::shared_ptr<TlsContext>, std::string> server_tls(const std::string& certificate_chain,
                                                                  const std::string& private_key);
/// With no file, it trusts what the system does.
std::variant<std::shared_ptr<TlsContext>, std::string> client_tls(const std::string& trusted);

/// It takes any certificate, so it is only for asking what is no secret.
std::shared_ptr<TlsContext> trusting_tls();

}  // namespace riposte::net
