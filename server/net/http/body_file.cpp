#include "net/http/body_file.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

namespace riposte::net {

BodyFile::BodyFile(const std::filesystem::path& folder) {
  // Not every file system has O_TMPFILE.
  std::string name = folder / "upload-XXXXXX";
  descriptor_ = mkostemp(name.data(), O_CLOEXEC);
  if (descriptor_ < 0 || unlink(name.c_str()) != 0) note_fault();
}

BodyFile::~BodyFile() {
  if (!mapped_.empty()) munmap(mapped_.data(), mapped_.size());
  if (descriptor_ >= 0) close(descriptor_);
}

void BodyFile::append(std::string_view bytes) {
  while (!fault_ && !bytes.empty()) {
    const ssize_t written = write(descriptor_, bytes.data(), bytes.size());
    if (written < 0) return note_fault();
    bytes.remove_prefix(static_cast<std::size_t>(written));
    size_ += static_cast<std::size_t>(written);
  }
}

std::span<std::uint8_t> BodyFile::map() {
  if (fault_ || size_ == 0) return {};
  void* start = mmap(nullptr, size_, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor_, 0);
  if (start == MAP_FAILED) {
    note_fault();
  } else {
    mapped_ = {static_cast<std::uint8_t*>(start), size_};
  }
  return mapped_;
}

void BodyFile::note_fault() { fault_.assign(errno, std::generic_category()); }

}  // namespace riposte::net
