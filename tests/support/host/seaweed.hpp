#pragma once

#include <array>
#include <memory>

#include "bucket/s3.hpp"
#include "support/host/ports.hpp"
#include "support/host/process.hpp"

namespace riposte::test {

/// A real SeaweedFS on loopback, with one bucket that takes only signed requests.
class Seaweed {
 public:
  /// `./dev` installs it, and names its program in RIPOSTE_WEED.
  static bool is_installed();

  Seaweed();
  Seaweed(const Seaweed&) = delete;
  Seaweed& operator=(const Seaweed&) = delete;
  ~Seaweed();

  /// The prefix has characters that must be escaped and signed.
  static std::string url() { return "s3://matches/eu west+1"; }
  std::vector<std::string> environment() const;
  /// With keys under that prefix.
  bucket::S3& store() const { return *store_; }

  /// While it is frozen, requests hang. Those that were given up may still take effect afterwards.
  void set_frozen(bool is_frozen) const;

 private:
  TempFolder folder_;
  std::array<ReservedPort, 4> http_ports_;  ///< One for each of its services.
  std::array<ReservedPort, 4> grpc_ports_;
  bucket::S3Options options_;
  std::unique_ptr<Process> process_;
  std::unique_ptr<bucket::S3> store_;
};

}  // namespace riposte::test
