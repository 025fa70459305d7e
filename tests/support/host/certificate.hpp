#pragma once

#include <filesystem>
#include <string>

namespace riposte::test {

/// A certificate for 127.0.0.1 that vouches for itself, and its key, in one PEM file.
std::string write_certificate(const std::filesystem::path& file);

}  // namespace riposte::test
