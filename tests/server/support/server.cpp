#include "tests/server/support/server.hpp"

#include <arpa/inet.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <csignal>

#include "tests/server/support/toy_bundle.hpp"

namespace barb::testing {
namespace {

constexpr int patience_seconds = 60;

Strings serve_arguments(Strings arguments, const std::filesystem::path& folder) {
  if (std::ranges::count(arguments, "--model") == 0) {
    arguments.insert(arguments.end(), {"--model", ToyBundle{}.write(folder / "toy")});
  }
  arguments.insert(arguments.begin(), {"serve", "--port", "0"});
  return arguments;
}

}  // namespace

std::string request_text(const std::string& method, const std::string& target, const std::string& body,
                         const std::string& headers) {
  return method + " " + target + " HTTP/1.1\r\n" +
         (headers.starts_with("Host:") ? "" : "Host: localhost\r\n") + headers +
         "Content-Length: " + std::to_string(body.size()) + "\r\n\r\n" + body;
}

Client::Client(int port) : socket_(::socket(AF_INET, SOCK_STREAM, 0)) {
  sockaddr_in address{};
  address.sin_family = AF_INET;
  address.sin_port = htons(port);
  address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  const timeval patience{.tv_sec = patience_seconds};
  ::setsockopt(socket_, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
  ::fcntl(socket_, F_SETFD, FD_CLOEXEC);
  if (::connect(socket_, reinterpret_cast<sockaddr*>(&address), sizeof address) != 0) {
    ::close(socket_);
    throw std::runtime_error("cannot connect");
  }
  stream_ = ::fdopen(socket_, "r");
}

Client::~Client() { std::fclose(stream_); }

void Client::send(const std::string& bytes) const {
  if (::write(socket_, bytes.data(), bytes.size()) != std::ssize(bytes))
    throw std::runtime_error("cannot send");
}

Reply Client::receive(bool with_body) {
  Reply reply;
  std::array<char, 1024> buffer{};
  while (std::fgets(buffer.data(), buffer.size(), stream_) != nullptr) {
    const std::string line(buffer.data(), std::string_view(buffer.data()).find('\r'));
    if (line.empty()) break;
    if (reply.status == 0) {
      reply.status = std::stoi(line.substr(line.find(' ')));
    } else {
      reply.headers[line.substr(0, line.find(':'))] = line.substr(line.find(':') + 2);
    }
  }
  if (with_body && reply.headers.contains("Content-Length"))
    reply.body.resize(std::stoul(reply.headers["Content-Length"]));
  if (std::fread(reply.body.data(), 1, reply.body.size(), stream_) != reply.body.size() ||
      std::ferror(stream_) != 0) {
    throw std::runtime_error("the reply was cut short");
  }
  return reply;
}

bool Client::has_reply() const {
  pollfd waiting{.fd = socket_, .events = POLLIN};
  return ::poll(&waiting, 1, 0) > 0;
}

Server::Server(Strings arguments, const Strings& environment)
    : program(serve_arguments(std::move(arguments), path()), environment) {
  const std::string prefix = "listening on http://127.0.0.1:";
  const auto line = program.read_line();
  if (!line.starts_with(prefix)) throw std::runtime_error(program.finish().err);
  port = std::stoi(line.substr(prefix.size()));
}

Reply Server::raw(const std::string& bytes) const {
  Client client(port);
  client.send(bytes);
  return client.receive();
}

Reply Server::get(const std::string& target, const std::string& headers) const {
  return raw(request_text("GET", target, "", headers));
}

Reply Server::post(const std::string& target, const std::string& body, const std::string& headers) const {
  return raw(request_text("POST", target, body, headers));
}

void Server::await_metric(const std::string& line) const {
  for (int tries = 0; get("/metrics").body.find('\n' + line + '\n') == std::string::npos; ++tries) {
    if (tries == 100 * patience_seconds) throw std::runtime_error("/metrics never showed " + line);
    ::usleep(10'000);
  }
}

Finished Server::stop() {
  program.signal(SIGTERM);
  return program.finish();
}

}  // namespace barb::testing
