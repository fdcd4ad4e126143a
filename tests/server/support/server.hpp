// A real `barb serve` on a free loopback port, and a client that can send it any bytes.
#pragma once

#include <cstdio>
#include <map>
#include <nlohmann/json.hpp>
#include <string>

#include "tests/server/support/program.hpp"

namespace barb::testing {

struct Reply {
  int status = 0;  // 0 when the server closed the connection instead
  std::map<std::string, std::string> headers;
  std::string body;

  [[nodiscard]] nlohmann::json json() const { return nlohmann::json::parse(body); }
  [[nodiscard]] std::string message() const { return json().at("error").at("message"); }
};

// `headers` is whole lines. It replaces the usual Host if it has one.
std::string request_text(const std::string& method, const std::string& target, const std::string& body = "",
                         const std::string& headers = "");

class Client {
 public:
  explicit Client(int port);
  Client(const Client&) = delete;
  Client& operator=(const Client&) = delete;
  ~Client();

  void send(const std::string& bytes) const;
  Reply receive(bool with_body = true);
  [[nodiscard]] bool has_reply() const;

 private:
  int socket_;
  std::FILE* stream_ = nullptr;
};

// Serves the toy bundle unless `arguments` names a model.
class Server : public ScratchFolder {
 public:
  explicit Server(Strings arguments = {}, const Strings& environment = {});

  [[nodiscard]] Reply raw(const std::string& bytes) const;
  [[nodiscard]] Reply get(const std::string& target, const std::string& headers = "") const;
  [[nodiscard]] Reply post(const std::string& target, const std::string& body,
                           const std::string& headers = "") const;
  // Polls /metrics until it has this line.
  void await_metric(const std::string& line) const;
  Finished stop();

  Program program;
  int port = 0;
};

}  // namespace barb::testing
