#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <csignal>
#include <optional>

#include "tests/server/support/server.hpp"
#include "tests/server/support/toy_bundle.hpp"

using namespace barb::testing;
using Catch::Matchers::ContainsSubstring;
using nlohmann::json;

namespace {

const std::string insult = R"({"texts": ["you idiot"]})";
const std::string default_model = BARB_SOURCE_DIR "/models/default";

std::string long_texts(std::size_t count) {
  std::string text;
  while (text.size() < 1'000'000) text += "You are an idiot. ";
  return json{{"texts", Strings(count, text)}}.dump();
}

}  // namespace

TEST_CASE("/v1/detect gives what barb scan gives, from any loaded bundle", "[serve]") {
  const ScratchFolder folder;
  Server server({"--model", default_model, "--model", ToyBundle{}.write(folder.path())});
  const std::string text = "🙄 You are an idiot.";
  const auto results = server.post("/v1/detect", json{{"texts", {"", text}}}.dump()).json()["results"];
  CHECK(results[0]["toxic"] == false);
  CHECK(results[1] == json::parse(run_barb({"scan", "--format", "jsonl", text}).out));

  const auto spans = [&](json request) {
    request.update({{"model", "toy"}, {"texts", {"🙄 fool"}}});
    return server.post("/v1/detect", request.dump()).json()["results"][0]["spans"];
  };
  CHECK(spans({{"sensitivity", "high"}, {"offsets", "utf16"}})[0]["start"] == 3);
  CHECK(spans({{"sensitivity", "high"}, {"allowedWords", {"Fool"}}}) == json::array());
  CHECK(server.get("/v1/models").json()["models"][1]["name"] == "toy");
  const auto device = server.get("/healthz").json()["device"];
  CHECK_THAT(server.stop().err, ContainsSubstring("\"device\":" + device.dump()));
}

TEST_CASE("a bad request is named, and the next is served", "[serve]") {
  const Server server;
  Client client(server.port);
  const std::vector<std::tuple<std::string, int, std::string>> cases = {
      {"{\"texts\": [", 400, "invalid JSON"},
      {"{\"texts\": [\"\xFF\"]}", 400, "not valid UTF-8"},
      {R"({"texts": ["\ud83d"]})", 400, "surrogate"},
      {"[]", 400, "JSON object"},
      {R"({"text": "hi"})", 400, "\"texts\" must be a list"},
      {R"({"texts": ["a", 1]})", 400, "texts[1] must be a string"},
      {R"({"texts": [], "offsets": "words"})", 400, "offset unit"},
      {R"({"texts": [], "model": "other"})", 400, "no model is named"},
      {R"({"texts": [], "sensitivty": "low"})", 400, "sensitivty"},
      {R"({"texts": [], "a": 1e999})", 400, "overflow"},
      {"{\"texts\":" + std::string(64, '['), 400, "64 deep"},
      {json{{"texts", Strings(1025, "")}}.dump(), 400, "1024"},
      {json{{"texts", {std::string((1U << 20U) + 1, 'a')}}}.dump(), 413, "1 MiB"}};
  for (const auto& [body, status, cause] : cases) {
    client.send(request_text("POST", "/v1/detect", body) + request_text("POST", "/v1/detect", insult));
    const auto reply = client.receive();
    CHECK(reply.status == status);
    CHECK_THAT(reply.message(), ContainsSubstring(cause));
    CHECK(client.receive().status == 200);
  }
  CHECK(server.post("/v1/detect", std::string(9U << 20U, ' ')).status == 413);
  CHECK(server.get("/healthz", "X: " + std::string(20'000, 'x') + "\r\n").status == 431);
  CHECK(server.raw("hello there\r\n\r\n").status == 400);
  CHECK_THAT(server.post("/v1/detect", "\x1f\x8b", "Content-Encoding: gzip\r\n").message(),
             ContainsSubstring("send it uncompressed"));
  CHECK(server.get("/%zz").status == 400);
  CHECK(server.get("/v1/detect").headers["Allow"] == "POST, OPTIONS");
  client.send(request_text("POST", "/nowhere", insult) + request_text("GET", "/healthz"));
  CHECK(client.receive().status == 404);
  CHECK(client.receive().status == 200);
}

TEST_CASE("a body may be chunked, and may wait to be asked for", "[serve]") {
  const Server server;
  Client client(server.port);
  client.send("POST /v1/detect HTTP/1.1\r\nExpect: 100-continue\r\nTransfer-Encoding: chunked\r\n\r\n");
  CHECK(client.receive().status == 100);
  client.send("a\r\n{\"texts\":[\r\n9\r\n\"idiot\"]}\r\n0\r\n\r\n");
  CHECK(client.receive().json()["results"][0]["toxic"] == true);
}

TEST_CASE("the demo's files are served, and no others", "[serve]") {
  const ScratchFolder folder;
  std::filesystem::create_directory(folder.path() / "demo");
  const std::string page(100'000, 'p');
  static_cast<void>(folder.write("demo/index.html", page));
  const auto outside = folder.write("outside.txt", "private");
  const Server server({"--demo", folder.path() / "demo"});
  Client client(server.port);
  client.send(request_text("HEAD", "/") + request_text("GET", "/"));
  CHECK(client.receive(false).headers["Content-Length"] == "100000");
  auto reply = client.receive();
  CHECK(reply.body == page);
  CHECK(reply.headers["Cross-Origin-Embedder-Policy"] == "require-corp");
  CHECK(server.get("/", "If-None-Match: " + reply.headers["ETag"] + "\r\n").status == 304);
  for (const auto& target :
       Strings{"/../outside.txt", "/%2e%2e%2foutside.txt", "/%2F" + outside.substr(1), "/index.html%00"}) {
    CHECK(server.get(target).status == 404);
  }
}

TEST_CASE("headers, bodies and idle connections have deadlines", "[serve]") {
  const Server server({"--header-timeout", "0.1", "--body-timeout", "0.1"});
  CHECK(server.raw("POST /v1/detect HTTP/1.1\r\nHos").status == 408);
  CHECK(server.raw("POST /v1/detect HTTP/1.1\r\nContent-Length: 9\r\n\r\n{").status == 408);
  const Server impatient({}, {"BARB_SERVE_IDLE_TIMEOUT=0.1"});
  CHECK(Client(impatient.port).receive().status == 0);
}

TEST_CASE("long texts delay no short one, and stop when their clients leave", "[serve]") {
  const Server server({"--model", default_model, "--threads", "1", "--queue-seconds", "0.1"});
  std::optional<Client> patient(server.port);
  patient->send(request_text("POST", "/v1/detect", long_texts(8)));
  server.await_metric("barb_waiting_requests 1");

  auto refused = server.post("/v1/detect", long_texts(1));
  CHECK(refused.status == 429);
  CHECK(std::stoi(refused.headers["Retry-After"]) > 1);
  CHECK(server.post("/v1/detect", insult).status == 200);
  CHECK_FALSE(patient->has_reply());

  patient.reset();
  server.await_metric(R"(barb_requests_total{route="/v1/detect",status="499"} 1)");
  server.await_metric("barb_waiting_bytes 0");
}

TEST_CASE("bodies that are still arriving count against the queue", "[serve]") {
  const Server server({"--queue-mib", "12", "--body-timeout", "600"});
  Client slow(server.port);
  slow.send("POST /v1/detect HTTP/1.1\r\nContent-Length: 8000000\r\n\r\n" + std::string(7'000'000, ' '));
  server.await_metric("barb_waiting_bytes 7000000");
  CHECK(server.post("/v1/detect", long_texts(3)).status == 429);
  CHECK(server.post("/v1/detect", insult).status == 200);
}

TEST_CASE("a large response that nobody reads keeps no short request out", "[serve]") {
  const Server server({"--queue-mib", "12", "--body-timeout", "600"});
  std::string insults;
  while (insults.size() < 700'000) insults += "idiot, ";
  Client stalled(server.port);
  stalled.send(request_text("POST", "/v1/detect", json{{"texts", {insults, insults}}}.dump()));
  REQUIRE(std::stoul(stalled.receive(false).headers["Content-Length"]) > 12U << 20U);
  CHECK(server.post("/v1/detect", insult).status == 200);
}

TEST_CASE("texts that threads share get the results that they get alone", "[serve]") {
  const Server server({"--model", default_model, "--threads", "4"});
  Strings texts = {"", "Thank you."};
  for (int count = 0; count < 3; ++count) {
    auto& text = texts.emplace_back();
    for (int line = 0; line < 150; ++line)
      text +=
          std::to_string(line) + (line % (20 + count) == 0 ? ". You are an idiot. " : ". It is a fine day. ");
  }
  Strings scan = {"scan", "--format", "jsonl"};
  scan.insert(scan.end(), texts.begin(), texts.end());
  json alone;
  for (const auto& line : run_barb(scan).lines()) alone.push_back(json::parse(line));
  CHECK(server.post("/v1/detect", json{{"texts", texts}}.dump()).json()["results"] == alone);
}

TEST_CASE("SIGTERM lets a request finish, and the log holds no text or key", "[serve]") {
  Server server({"--log-requests", "--body-timeout", "600", "--drain-timeout", "600"});
  Client idle(server.port);
  {
    Client busy(server.port);
    const auto request = request_text("POST", "/v1/detect?key=sesame", insult);
    busy.send(request.substr(0, request.size() - 1));
    server.await_metric("barb_waiting_bytes " + std::to_string(insult.size() - 1));
    server.program.signal(SIGTERM);
    CHECK(idle.receive().status == 0);
    CHECK_THROWS(Client(server.port));
    busy.send("}");
    auto reply = busy.receive();
    CHECK(reply.json()["results"][0]["toxic"] == true);
    CHECK(reply.headers["Connection"] == "close");
  }
  const auto finished = server.program.finish();
  CHECK(finished.status == 0);
  CHECK_THAT(finished.err, ContainsSubstring(R"("route":"/v1/detect","status":200)") &&
                               !ContainsSubstring("idiot") && !ContainsSubstring("sesame"));
}

TEST_CASE("a model's NaN is the server's error", "[serve]") {
  const ScratchFolder folder;
  const Server server({"--model", ToyBundle{.gives_nan = true}.write(folder.path())});
  CHECK(server.post("/v1/detect", insult).status == 500);
  CHECK(server.post("/v1/detect", R"({"texts": ["hi"]})").status == 200);
}
