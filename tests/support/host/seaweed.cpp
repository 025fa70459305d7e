#include "support/host/seaweed.hpp"

#include <csignal>

#include <fmt/core.h>

#include "support/host/admin.hpp"

namespace riposte::test {
namespace {

constexpr std::array weed_services{"master", "volume", "filer", "s3"};

}  // namespace

bool Seaweed::is_installed() { return std::getenv("RIPOSTE_WEED") != nullptr; }

Seaweed::Seaweed()
    : options_{.bucket = "matches",
               .prefix = "eu west+1/",
               .region = "us-east-1",
               .access_key = "tester",
               .secret_key = "a/secret+for tests"} {
  const char* program = std::getenv("RIPOSTE_WEED");
  if (program == nullptr) throw std::runtime_error("there is no SeaweedFS: RIPOSTE_WEED is not set");
  const Json identity{{"name", "tester"},
                      {"credentials", {{{"accessKey", options_.access_key}, {"secretKey", options_.secret_key}}}},
                      {"actions", {"Admin", "Read", "Write", "List"}}};
  write_text(folder_ / "s3.json", Json{{"identities", {identity}}}.dump());
  std::vector<std::string> flags{"server",
                                 "-s3",
                                 "-ip=127.0.0.1",
                                 "-ip.bind=127.0.0.1",
                                 "-master.peers=none",
                                 "-master.telemetry=false",
                                 "-master.volumeSizeLimitMB=256",
                                 "-volume.max=64",
                                 "-s3.port.iceberg=0",
                                 "-filer.localSocket=filer.sock",
                                 "-s3.localSocket=s3.sock",
                                 "-dir=" + folder_.path().string(),
                                 "-s3.config=" + (folder_ / "s3.json").string()};
  for (std::size_t i = 0; i < weed_services.size(); ++i) {
    flags.push_back(fmt::format("-{}.port={}", weed_services.at(i), http_ports_.at(i).number()));
    flags.push_back(fmt::format("-{}.port.grpc={}", weed_services.at(i), grpc_ports_.at(i).number()));
  }
  options_.endpoint = fmt::format("http://127.0.0.1:{}", http_ports_.back().number());
  process_ = std::make_unique<Process>(flags, std::vector<std::string>(), program);
  store_ = std::make_unique<bucket::S3>(options_);

  bucket::S3Options whole = options_;
  whole.prefix.clear();
  bucket::S3 root(whole);
  const auto put = [&](const char* key) {
    return root.wait_for([&](const bucket::OnAnswer& done) {
                 root.send({bucket::Verb::put, key}, done);
               })
               .status == bucket::Status::ok;
  };
  // With no key, it makes the bucket.
  if (!eventually([&] { return put(""); }) || !eventually([&] {
        return root.ask({bucket::Verb::put, "ready", "yes"}).status == bucket::Status::ok;
      }))
    throw std::runtime_error("SeaweedFS did not start:\n" + process_->log());
}

Seaweed::~Seaweed() {
  process_.reset();
  for (std::size_t i = 0; i < weed_services.size(); ++i) {
    std::error_code absent;
    std::filesystem::remove(
        fmt::format("/tmp/seaweedfs-{}-grpc-{}.sock", weed_services.at(i), grpc_ports_.at(i).number()), absent);
  }
}

std::vector<std::string> Seaweed::environment() const {
  return {"AWS_ENDPOINT_URL=" + options_.endpoint, "AWS_ACCESS_KEY_ID=" + options_.access_key,
          "AWS_SECRET_ACCESS_KEY=" + options_.secret_key};
}

void Seaweed::set_frozen(bool is_frozen) const { process_->signal(is_frozen ? SIGSTOP : SIGCONT); }

}  // namespace riposte::test
