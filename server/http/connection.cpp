// The only file that includes Beast.
#include "server/http/connection.hpp"

#include <boost/asio/as_tuple.hpp>
#include <boost/asio/co_spawn.hpp>
#include <boost/asio/detached.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <format>
#include <fstream>

namespace barb::http {
namespace {

namespace asio = boost::asio;
namespace wire = boost::beast::http;
using asio::awaitable;
using boost::system::error_code;
using Parser = wire::request_parser<wire::string_body>;

constexpr std::size_t max_header_bytes = std::size_t{16} << 10U;
constexpr std::size_t chunk_bytes = std::size_t{16} << 10U;

// Throws what the client should be told of a failed read, or a 499 if there is nobody to tell.
void check_read(error_code error) {
  if (!error) return;
  if (error == asio::error::operation_aborted) throw api::Refusal(408, "the request took too long to arrive");
  if (error == wire::error::body_limit) throw api::Refusal(413, "the request is over the limit of 8 MiB");
  if (error == wire::error::header_limit || error == wire::error::buffer_overflow) {
    throw api::Refusal(431, "the request's header is over the limit of 16 KiB");
  }
  const bool malformed = error.category() == make_error_code(wire::error::bad_method).category() &&
                         error != wire::error::partial_message && error != wire::error::end_of_stream;
  throw api::Refusal(malformed ? 400 : client_left, "the request is not valid HTTP: " + error.message());
}

std::string format_head(const api::Response& response, std::uint64_t size, bool keep_alive) {
  const auto reason = wire::obsolete_reason(static_cast<wire::status>(response.status));
  std::string head =
      std::format("HTTP/1.1 {} {}\r\nConnection: {}\r\nVary: Origin\r\nX-Content-Type-Options: nosniff\r\n",
                  response.status, std::string_view(reason), keep_alive ? "keep-alive" : "close");
  if (response.status != 204 && response.status != 304) head += std::format("Content-Length: {}\r\n", size);
  for (const auto& [name, value] : response.headers) head += std::format("{}: {}\r\n", name, value);
  return head + "\r\n";
}

// One request, from its first byte to its response.
struct Exchange {
  explicit Exchange(Budget& budget) : lease(budget) {
    parser.header_limit(max_header_bytes);
    parser.body_limit(api::max_request_bytes);
  }

  Parser parser;
  Lease lease;
  api::Request request;
  std::string_view route = "none";
  api::Headers cors;
  Clock::time_point started = Clock::now();
};

class Connection : public Peer, public std::enable_shared_from_this<Connection> {
 public:
  Connection(asio::ip::tcp::socket accepted, Site& site) : Peer{std::move(accepted)}, site_(site) {
    buffer_.reserve(chunk_bytes);  // Beast reads no more at once than there is room for
    site_.peers.insert(this);
  }
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  ~Connection() { site_.peers.erase(this); }

  // `self` keeps the connection alive. A failed write throws, which ends it.
  static awaitable<void> run(std::shared_ptr<Connection> self) {
    self->socket.set_option(asio::ip::tcp::no_delay(true));
    while (co_await self->await_request()) {
      if (co_await self->exchange()) continue;
      co_await self->linger();
      break;
    }
  }

 private:
  [[nodiscard]] const ServeSettings& settings() const { return site_.service.settings; }

  awaitable<bool> await_request() {
    if (buffer_.size() > 0) co_return true;
    idle = true;
    deadline = after(settings().idle_timeout);
    const auto [error, count] = co_await socket.async_read_some(buffer_.prepare(chunk_bytes), asio::as_tuple);
    buffer_.commit(count);
    idle = false;
    co_return !error;
  }

  // Says whether the connection may carry another request.
  awaitable<bool> exchange() {
    Exchange current(site_.budget);
    api::Response response;
    try {
      response = co_await answer(current);
    } catch (const std::exception&) {
      response = api::current_error_response();
    }
    record(current, response.status);
    if (response.status == client_left) co_return false;
    skip_buffered_body(current.parser);
    const bool keep_alive = current.parser.is_done() && current.parser.keep_alive() && !site_.draining;
    std::string().swap(current.parser.get().body());
    current.lease.hold(response.body.size());
    response.headers.merge(current.cors);
    co_await send(response, current.request.method == "HEAD", keep_alive);
    co_return keep_alive;
  }

  awaitable<api::Response> answer(Exchange& current) {
    api::Request& request = current.request;
    deadline = after(settings().header_timeout);
    check_read(
        std::get<0>(co_await wire::async_read_header(socket, buffer_, current.parser, asio::as_tuple)));
    const auto& head = current.parser.get();
    request.method = head.method_string();
    for (const auto& field : head) request.add_header(field.name_string(), field.value());
    request.set_target(head.target());

    const api::Route& route = api::find_route(request.path);
    current.route = route.path;
    current.cors = site_.service.access.check_site(request);
    if (request.method == "OPTIONS") co_return api::answer_preflight(request, route);
    api::admit(request, route, site_.service);
    if (route.method == "GET") {
      site_.service.metrics.set_load(site_.peers.size(), site_.waiting_requests,
                                     site_.budget.small_bytes + site_.budget.large_bytes);
      co_return route.plan(request, site_.service).respond({}, {});
    }
    co_await read_body(current);
    co_return co_await compute(route, std::move(request));
  }

  awaitable<void> read_body(Exchange& current) {
    deadline = after(settings().body_timeout);
    if (api::ascii_lowercase(current.request.header("expect")) == "100-continue") {
      co_await asio::async_write(socket, asio::buffer(std::string_view("HTTP/1.1 100 Continue\r\n\r\n")));
    }
    while (!current.parser.is_done()) {
      check_read(
          std::get<0>(co_await wire::async_read_some(socket, buffer_, current.parser, asio::as_tuple)));
      if (Clock::now() > deadline) check_read(asio::error::operation_aborted);
      current.lease.receive(current.parser.get().body().size());
    }
    current.request.body = std::move(current.parser.get().body());
  }

  // A refused request whose body is already here need not cost its client the connection.
  void skip_buffered_body(Parser& parser) {
    if (!parser.is_header_done() || parser.is_done() ||
        parser.content_length_remaining().value_or(-1) > buffer_.size())
      return;
    error_code ignored;
    buffer_.consume(parser.put(buffer_.data(), ignored));
  }

  awaitable<api::Response> compute(const api::Route& route, api::Request request) {
    deadline = Clock::time_point::max();
    api::Response response;
    asio::steady_timer done(socket.get_executor(), Clock::time_point::max());
    const std::size_t bytes = request.body.size();
    const auto task = site_.scheduler->submit(
        bytes,
        [&route, &service = site_.service, request = std::move(request)] {
          return route.plan(request, service);
        },
        [&, executor = socket.get_executor()](api::Response answer) {
          asio::post(executor, [&, answer = std::move(answer)]() mutable {
            response = std::move(answer);
            done.cancel();
          });
        });
    // A peek fails once the client has left, and succeeds if it has sent its next request.
    socket.async_receive(asio::buffer(peeked_), asio::socket_base::message_peek,
                         [self = shared_from_this(), task](error_code error, std::size_t) {
                           if (error && error != asio::error::operation_aborted)
                             self->site_.scheduler->abandon(task);
                         });
    ++site_.waiting_requests;
    co_await done.async_wait(asio::as_tuple);
    --site_.waiting_requests;
    socket.cancel();
    co_return response;
  }

  awaitable<void> send(const api::Response& response, bool head_only, bool keep_alive) {
    deadline = after(settings().body_timeout);
    std::uint64_t size =
        response.file.empty() ? response.body.size() : std::filesystem::file_size(response.file);
    const std::string head = format_head(response, size, keep_alive);
    const std::array buffers = {asio::buffer(head), asio::buffer(response.body, head_only ? 0 : size)};
    co_await asio::async_write(socket, buffers);
    if (head_only || response.file.empty()) co_return;

    // A model file is large, so a slow reader may take its time as long as it keeps reading.
    std::ifstream file(response.file, std::ios::binary);
    file.exceptions(std::ios::failbit);
    for (std::string chunk; size > 0; size -= chunk.size()) {
      chunk.resize(std::min<std::uint64_t>(size, chunk_bytes));
      file.read(chunk.data(), std::ssize(chunk));
      deadline = after(settings().body_timeout);
      co_await asio::async_write(socket, asio::buffer(chunk));
    }
  }

  // Closing on unread bytes would reset the connection, and a client that is still sending would lose the
  // reply.
  awaitable<void> linger() {
    socket.shutdown(asio::socket_base::shutdown_send);
    deadline = after(settings().header_timeout);
    idle = true;
    buffer_.clear();
    while (Clock::now() < deadline) co_await socket.async_read_some(buffer_.prepare(chunk_bytes));
  }

  void record(const Exchange& current, int status) const {
    const double seconds = std::chrono::duration<double>(Clock::now() - current.started).count();
    site_.service.metrics.count_request(current.route, status, seconds);
    if (settings().log_requests || status >= 500) {
      api::log_event(
          "request",
          {{"route", current.route}, {"status", static_cast<std::size_t>(status)}, {"seconds", seconds}});
    }
  }

  Site& site_;
  boost::beast::flat_buffer buffer_{2 * max_header_bytes};
  std::array<char, 1> peeked_{};
};

}  // namespace

void start_connection(asio::ip::tcp::socket socket, Site& site) {
  const auto executor = socket.get_executor();
  asio::co_spawn(executor, Connection::run(std::make_shared<Connection>(std::move(socket), site)),
                 asio::detached);
}

}  // namespace barb::http
