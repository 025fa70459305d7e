#include "net/stream.hpp"

#include <boost/asio/connect.hpp>
#include <boost/asio/ssl.hpp>

#ifdef _WIN32
#include <wincrypt.h>
#endif

namespace riposte::net {

namespace asio = boost::asio;
namespace ssl = asio::ssl;
using asio::ip::tcp;
using boost::system::error_code;

struct TlsContext {
  TlsContext() { SSL_CTX_set_min_proto_version(context.native_handle(), TLS1_2_VERSION); }
  ssl::context context{ssl::context::tls};
};

namespace {

#ifdef _WIN32
/// OpenSSL's default paths are those of the machine that built it, and know nothing of Windows' own store.
void trust_the_system(ssl::context& context, error_code& error) {
  HCERTSTORE roots = CertOpenSystemStoreW(0, L"ROOT");
  if (roots == nullptr) return error.assign(static_cast<int>(GetLastError()), boost::system::system_category());
  for (PCCERT_CONTEXT root = nullptr; (root = CertEnumCertificatesInStore(roots, root)) != nullptr;) {
    const unsigned char* bytes = root->pbCertEncoded;
    X509* certificate = d2i_X509(nullptr, &bytes, static_cast<long>(root->cbCertEncoded));
    if (certificate != nullptr) X509_STORE_add_cert(SSL_CTX_get_cert_store(context.native_handle()), certificate);
    X509_free(certificate);
  }
  CertCloseStore(roots, 0);
}
#else
void trust_the_system(ssl::context& context, error_code& error) { context.set_default_verify_paths(error); }
#endif

}  // namespace

std::variant<std::shared_ptr<TlsContext>, std::string> server_tls(const std::string& certificate_chain,
                                                                  const std::string& private_key) {
  auto tls = std::make_shared<TlsContext>();
  // Otherwise OpenSSL would ask the terminal for the password of an encrypted key.
  tls->context.set_password_callback([](std::size_t, ssl::context::password_purpose) { return std::string(); });
  error_code error;
  tls->context.use_certificate_chain_file(certificate_chain, error);
  if (error) return certificate_chain + ": cannot be read as a PEM certificate: " + error.message();
  tls->context.use_private_key_file(private_key, ssl::context::pem, error);
  if (error)
    return private_key + ": cannot be read as that certificate's PEM key, with no password: " + error.message();
  if (SSL_CTX_check_private_key(tls->context.native_handle()) != 1)
    return private_key + ": is not that certificate's key";
  return tls;
}

std::variant<std::shared_ptr<TlsContext>, std::string> client_tls(const std::string& trusted) {
  auto tls = std::make_shared<TlsContext>();
  tls->context.set_verify_mode(ssl::verify_peer);
  error_code error;
  if (trusted.empty()) {
    trust_the_system(tls->context, error);
    if (error) return "the system's certificates cannot be read: " + error.message();
  } else {
    tls->context.load_verify_file(trusted, error);
    if (error) return trusted + ": cannot be read as PEM certificates: " + error.message();
  }
  return tls;
}

std::shared_ptr<TlsContext> trusting_tls() { return std::make_shared<TlsContext>(); }

struct Stream::Tls {
  std::shared_ptr<TlsContext> shared;
  ssl::stream<Socket&> stream;
  Message record;
};

Stream::Stream(Socket socket, std::shared_ptr<TlsContext> context)
    : socket_(std::make_unique<Socket>(std::move(socket))) {
  if (!context) return;
  ssl::stream<Socket&> stream(*socket_, context->context);
  tls_ = std::make_unique<Tls>(Tls{std::move(context), std::move(stream)});
}

Stream::Stream(Stream&&) noexcept = default;
Stream::~Stream() = default;

void Stream::close() {
  is_closed_ = true;
  error_code ignored;
  if (socket_) socket_->close(ignored);
}

void Stream::accept(const Ready& ready) {
  error_code ignored;
  socket_->set_option(tcp::no_delay(true), ignored);
  if (!tls_) return ready({});
  tls_->stream.async_handshake(ssl::stream_base::server, ready);
}

void Stream::connect(const Url& url, const Ready& ready) {
  auto resolver = std::make_shared<tcp::resolver>(get_executor());
  resolver->async_resolve(
      url.host, url.port,
      [this, resolver, host = url.host, ready](const error_code& error, const tcp::resolver::results_type& found) {
        if (error || is_closed_) return ready(error ? error : asio::error::operation_aborted);
        asio::async_connect(*socket_, found, [this, host, ready](const error_code& failure, const tcp::endpoint&) {
          if (failure) return ready(failure);
          shake_hands_with(host, ready);
        });
      });
}

void Stream::shake_hands_with(const std::string& host, const Ready& ready) {
  error_code error;
  socket_->set_option(tcp::no_delay(true), error);
  if (!tls_) return ready({});
  asio::ip::make_address(host, error);
  // Only a name, not an address, may be sent as the one that it wants.
  if (error) SSL_set_tlsext_host_name(tls_->stream.native_handle(), host.c_str());
  tls_->stream.set_verify_callback(ssl::host_name_verification(host));
  tls_->stream.async_handshake(ssl::stream_base::client, ready);
}

void Stream::detach_tls() {
  if (tls_) SSL_set_bio(tls_->stream.native_handle(), BIO_new(BIO_s_mem()), BIO_new(BIO_s_mem()));
}

bool Stream::encrypt(Octets plain, Message& out) {
  SSL* session = tls_->stream.native_handle();
  for (std::size_t taken = 0; !plain.empty(); plain = plain.subspan(taken)) {
    if (SSL_write_ex(session, plain.data(), plain.size(), &taken) != 1) {
      ERR_clear_error();
      return false;
    }
    const std::size_t start = out.size();
    out.resize(start + BIO_ctrl_pending(SSL_get_wbio(session)));
    BIO_read(SSL_get_wbio(session), out.data() + start, static_cast<int>(out.size() - start));
  }
  return true;
}

bool Stream::decrypt(Octets received, Message& out) {
  SSL* session = tls_->stream.native_handle();
  // Whether a read has failed for good is told by this thread's queue of errors.
  ERR_clear_error();
  BIO_write(SSL_get_rbio(session), received.data(), static_cast<int>(received.size()));
  std::array<std::uint8_t, record_bytes> plain;
  for (std::size_t size = 0; SSL_read_ex(session, plain.data(), plain.size(), &size) == 1;)
    out.insert(out.end(), plain.data(), plain.data() + size);
  const bool goes_on = SSL_get_error(session, 0) == SSL_ERROR_WANT_READ;
  ERR_clear_error();
  return goes_on;
}

void Stream::read_secure(asio::mutable_buffer buffer, Moved done) {
  tls_->stream.async_read_some(buffer, std::move(done));
}

void Stream::write_secure(Message record, Moved done) {
  tls_->record = std::move(record);
  tls_->stream.async_write_some(asio::buffer(tls_->record), std::move(done));
}

}  // namespace riposte::net
