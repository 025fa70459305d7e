#include "bucket/s3_options.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

#include <boost/url/parse.hpp>

#include "core/text.hpp"

namespace riposte::bucket {
namespace {

/// The first of them that is set. A secret that was pasted into a file often ends in a line break.
std::string variable_among(std::initializer_list<const char*> names) {
  for (const char* name : names) {
    const char* value = std::getenv(name);
    if (value != nullptr && !trimmed(value).empty()) return std::string(trimmed(value));
  }
  return "";
}

bool is_host_label(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, [](char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '-' || c == '.' || c == '_';
  });
}

}  // namespace

Result<S3Options> s3_options(std::string_view url) {
  const std::string_view rest = is_s3_url(url) ? url.substr(std::string_view("s3://").size()) : "";
  S3Options options{.bucket = std::string(rest.substr(0, rest.find('/'))),
                    .endpoint = variable_among({"AWS_ENDPOINT_URL_S3", "AWS_ENDPOINT_URL"}),
                    .region = variable_among({"AWS_REGION", "AWS_DEFAULT_REGION"}),
                    .access_key = variable_among({"AWS_ACCESS_KEY_ID"}),
                    .secret_key = variable_among({"AWS_SECRET_ACCESS_KEY"}),
                    .session_token = variable_among({"AWS_SESSION_TOKEN"}),
                    .trusted = variable_among({"AWS_CA_BUNDLE"})};
  if (!is_host_label(options.bucket)) return Error{"is not like s3://BUCKET/PREFIX"};
  options.prefix = rest.substr(std::min(rest.size(), options.bucket.size() + 1));
  if (!options.prefix.empty() && !options.prefix.ends_with('/')) options.prefix += '/';
  const std::string path = '/' + options.prefix;
  if (!is_utf8(path) || has_control(path) || std::ranges::any_of(std::array{"//", "/./", "/../"}, [&](const char* odd) {
        return path.find(odd) != std::string::npos;
      }))
    return Error{"has a prefix with an empty part, a part of dots, or a control character"};
  if (options.region.empty()) options.region = "us-east-1";
  if (!is_host_label(options.region)) return Error{"AWS_REGION: " + in_quotes(options.region) + " is not a region"};
  if (options.access_key.empty() || options.secret_key.empty())
    return Error{"needs AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY in the environment"};
  if (has_control(options.access_key + options.session_token))
    return Error{"AWS_ACCESS_KEY_ID and AWS_SESSION_TOKEN must each be one line"};
  while (options.endpoint.ends_with('/')) options.endpoint.pop_back();
  const auto endpoint = boost::urls::parse_uri(options.endpoint);
  if (!options.endpoint.empty() && (!endpoint || (endpoint->scheme() != "http" && endpoint->scheme() != "https") ||
                                    endpoint->has_userinfo() || endpoint->has_query()))
    return Error{"AWS_ENDPOINT_URL must start with http:// or https://, and have no user, password or query"};
  return options;
}

}  // namespace riposte::bucket
