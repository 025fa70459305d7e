#pragma once

#include "host/options.hpp"
#include "net/tls.hpp"

namespace riposte::host {

/// A server's secrets and its certificate, which it reads again as their files change.
class Credentials {
 public:
  explicit Credentials(const Options& options) : options_(options) {}

  /// Null if it has no certificate.
  Result<std::shared_ptr<net::TlsContext>> read_certificate();
  /// It generates those that have no other source, so the server must have its data folder.
  Result<> read_secrets();

  /// Takes whatever has changed and is sound, and keeps the rest as it was. It gives a new certificate, or null. Only
  /// one thread at a time may call it.
  std::shared_ptr<net::TlsContext> reload();

  Secret admin_key;
  Secret token_secret;
  Secret webhook_secret;

 private:
  struct Named {
    const char* name;
    const SecretSource* source;
    Secret* secret;
  };

  std::vector<Named> in_use();
  std::string certificate_files() const;
  void note_fault(const std::string& what, const std::string& fault);

  const Options& options_;
  std::string certificate_;                    ///< The bytes of both files, as last tried.
  std::map<std::string, std::string> faults_;  ///< Each is logged once.
};

}  // namespace riposte::host
