#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <random>

#include "shared/files/files.hpp"
#include "tests/server/support/server.hpp"

using namespace barb::testing;
using Catch::Matchers::ContainsSubstring;
using nlohmann::json;

namespace {

// `changes` is the JSON of what differs from a plain request for the TOXICITY of "🙄 idiot".
Reply analyze(const Server& server, const std::string& changes) {
  auto request = json::parse(R"({"comment": {"text": "🙄 idiot"}, "requestedAttributes": {"TOXICITY": {}}})");
  request.update(json::parse(changes));
  return server.post("/v1alpha1/comments:analyze?key=any&alt=json&%24.xgafv=2", request.dump());
}

}  // namespace

TEST_CASE_METHOD(Server, "analyze scores attributes, and gives words as spans", "[perspective]") {
  CHECK(analyze(*this, R"({"span_annotations": true, "clientToken": "abc"})").json() == json::parse(R"({
    "attributeScores": {"TOXICITY": {"summaryScore": {"value": 0.9526, "type": "PROBABILITY"},
      "spanScores": [{"begin": 3, "end": 8, "score": {"value": 0.9526, "type": "PROBABILITY"}}]}},
    "languages": ["en"], "detectedLanguages": ["en"], "clientToken": "abc"})"));

  auto scores = analyze(*this, R"({"spanAnnotations": true, "requestedAttributes":
    {"INSULT": {}, "THREAT_EXPERIMENTAL": null, "OBSCENE": {"scoreThreshold": 0.5}}})")
                    .json()["attributeScores"];
  CHECK(scores["INSULT"]["spanScores"][0]["begin"] == 3);
  CHECK(scores["THREAT_EXPERIMENTAL"]["spanScores"][0]["begin"] == 0);
  CHECK_FALSE(scores.contains("OBSCENE"));
  CHECK_FALSE(analyze(*this, R"({"requestedAttributes": {"THREAT": {"score_threshold": 0.5}}})")
                  .json()
                  .contains("attributeScores"));
}

TEST_CASE_METHOD(Server, "requests shaped like Coral's and Discourse's pass", "[perspective]") {
  for (const char* shape : {R"({"languages": ["en"], "doNotStore": true})",
                            R"({"requestedAttributes": {"TOXICITY": {"scoreType": "PROBABILITY"}},
                                "doNotStore": true, "sessionId": "forum_7"})"}) {
    auto toxicity = analyze(*this, shape).json()["attributeScores"]["TOXICITY"];
    CHECK(toxicity["summaryScore"]["value"] > 0.9);
    CHECK(toxicity["spanScores"][0]["end"] == 8);
  }
}

TEST_CASE_METHOD(Server, "errors are the hosted service's", "[perspective]") {
  const std::vector<std::array<std::string, 3>> cases = {
      {R"({"comment": {"text": ""}})", "COMMENT_EMPTY", "Comment must be non-empty."},
      {json{{"comment", {{"text", std::string(20481, 'a')}}}}.dump(), "COMMENT_TOO_LONG",
       "Comment text was too many bytes. Value (20481) exceeded limit (20480)."},
      {R"({"requestedAttributes": {}})", "NO_REQUESTED_ATTRIBUTES", "Missing requested_attributes"},
      {R"({"languages": ["om", "en-GB", "de"]})", "LANGUAGE_NOT_SUPPORTED_BY_ATTRIBUTE",
       "Attribute TOXICITY does not support request languages: om, de"},
      {R"({"requestedAttributes": {"SPAM": {}}})", "INVALID_REQUEST", "Unknown requested attribute: SPAM"},
      {R"({"requestedAttributes": {"INSULT": {"scoreType": "RAW"}}})", "INVALID_REQUEST",
       "Requested score type RAW is not supported by attribute INSULT"},
      {R"({"comment": {"text": "a", "type": "HTML"}})", "INVALID_REQUEST",
       "Currently, only 'PLAIN_TEXT' comments are supported"},
      {R"({"comment": "a"})", "INVALID_REQUEST", "Invalid value at \"comment\": expected an object"}};
  for (const auto& [changes, type, message] : cases) {
    auto error = analyze(*this, changes).json()["error"];
    CHECK(error["code"] == 400);
    CHECK(error["details"][0]["errorType"] == type);
    CHECK(error["message"] == message);
  }
}

TEST_CASE_METHOD(Server, "foreign text is refused, and never scored", "[perspective]") {
  auto detail = analyze(*this, R"({"comment": {"text": "bonjour"}, "languages": ["en"]})")
                    .json()["error"]["details"][0];
  CHECK(detail["languageNotSupportedByAttributeError"]["attribute"] == "TOXICITY");
  const auto dropped = analyze(*this, R"({"languages": ["fr"], "dropUnsupportedAttributes": true})");
  CHECK(dropped.status == 200);
  CHECK_FALSE(dropped.json().contains("attributeScores"));
  CHECK(analyze(*this, R"({"comment": {"text": "bonjour idiot"}})").status == 400);
  CHECK_THAT(get("/metrics").body,
             ContainsSubstring("barb_language_refusals_total{language=\"declared\"} 1\n") &&
                 ContainsSubstring("barb_language_refusals_total{language=\"evident\"} 2\n"));
}

TEST_CASE("suggested scores are kept in a file that the operator names", "[perspective]") {
  const ScratchFolder folder;
  const auto file = folder.path() / "suggestions.jsonl";
  const std::string request = R"({"comment": {"text": "🙄 twit\n"}, "clientToken": "t", "languages": ["en"],
    "context": {"entries": [{"text": "parent"}]}, "communityId": "forum",
    "attributeScores": {"TOXICITY": {"summaryScore": {"value": 1}}, "THREAT": {"summaryScore": {}},
                        "INSULT": {"spanScores": [{"begin": 3, "end": 7, "score": {"value": 1}}]}}})";
  CHECK(Server().post("/v1alpha1/comments:suggestscore", request).json()["clientToken"] == "t");
  CHECK(Server({"--suggestions", file}).post("/v1alpha1/comments:suggestscore", request).status == 200);
  CHECK(json::parse(barb::read_file(file)) ==
        json::parse(
            R"({"format_version": 1, "text": "🙄 twit\n", "label": 1, "threat": 0, "spans": [2, 3, 4, 5]})"));
  CHECK(std::filesystem::status(file).permissions() == static_cast<std::filesystem::perms>(0600));
}

TEST_CASE("a suggestion that contradicts itself is kept as its TOXICITY has it", "[perspective]") {
  const ScratchFolder folder;
  const auto file = folder.path() / "suggestions.jsonl";
  const std::string request = R"({"comment": {"text": "you twit"}, "attributeScores": {
    "TOXICITY": {"summaryScore": {"value": 0}}, "INSULT": {"spanScores": [{"begin": 4, "score": {"value": 1}}]}}})";
  CHECK(Server({"--suggestions", file}).post("/v1alpha1/comments:suggestscore", request).status == 200);
  CHECK(json::parse(barb::read_file(file)) ==
        json{{"format_version", 1}, {"text", "you twit"}, {"label", 0}});
}

TEST_CASE("a suggestion that cannot be kept is an error, and the log says why", "[perspective]") {
  if (!std::filesystem::exists("/dev/full")) SKIP("there is no /dev/full");
  Server server({"--suggestions", "/dev/full"});
  const std::string request =
      R"({"comment": {"text": "twit"}, "attributeScores": {"TOXICITY": {"summaryScore": {"value": 1}}}})";
  CHECK(server.post("/v1alpha1/comments:suggestscore", request).status == 500);
  CHECK_THAT(server.stop().err, ContainsSubstring("No space left") && !ContainsSubstring("twit"));
}

TEST_CASE_METHOD(Server, "discovery points back at the server as it was reached", "[perspective]") {
  auto document =
      get("/$discovery/rest?version=v1alpha1", "Host: localhost:444\r\nX-Forwarded-Proto: https\r\n").json();
  CHECK(document["rootUrl"] == "https://localhost:444/");
  auto method = document["resources"]["comments"]["methods"]["analyze"];
  CHECK(method["path"] == "v1alpha1/comments:analyze");
  CHECK(document["schemas"][method["request"]["$ref"]]["properties"]["comment"]["$ref"] == "TextEntry");
  CHECK(get("/openapi.json").json()["paths"].contains("/v1/detect"));
}

TEST_CASE_METHOD(Server, "each part of a batch gets its own answer", "[perspective]") {
  const auto part = [](const std::string& id, const std::string& text) {
    return "--=b=\nContent-ID: <x +\n " + id +
           ">\n\nPOST /v1alpha1/comments:analyze?alt=json HTTP/1.1\nHost: a\n\n" +
           R"({"requestedAttributes": {"TOXICITY": {}}, "comment": {"text": ")" + text + "\"}}\n";
  };
  const std::string type = "Content-Type: multipart/mixed; boundary=\"=b=\"\r\n";
  const auto body =
      post("/batch", part("1", "") + part("2", "bonjour") + part("3", "idiot") + "--=b=--\n", type).body;
  std::size_t position = 0;
  for (const char* next : {"<response-x + 1>", "COMMENT_EMPTY", "<response-x + 2>", "LANGUAGE_NOT",
                           "<response-x + 3>", "200 OK", "0.9526"}) {
    position = body.find(next, position);
    REQUIRE(position != std::string::npos);
  }
  CHECK_THAT(post("/batch", part("1", "hi"), type).message(), ContainsSubstring("closing boundary"));
}

TEST_CASE_METHOD(Server, "no damage to a batch is the server's fault", "[perspective]") {
  const std::string batch = R"(--b
Content-ID: <1>

POST http://localhost/v1alpha1/comments:suggestscore?key=k HTTP/1.1
A: b

{"comment":{"text":"é🙄 a"},"attributeScores":{"INSULT":{"spanScores":[{"begin":1,"end":3,"score":{"value":1}}]}}}
--b
Content-ID: <2>

POST /v1alpha1/comments:analyze

{"comment":{"text":"idiot"},"languages":["en"],"requestedAttributes":{"INSULT":{"scoreThreshold":0.1}}}
--b--)";
  std::mt19937 random(1);
  Client client(port);
  for (int trial = 0; trial < 1000; ++trial) {
    auto damaged = batch;
    const auto piece = batch.substr(random() % batch.size(), random() % 8);
    damaged.replace(random() % damaged.size(), random() % 8, piece);
    client.send(request_text("POST", "/batch", damaged, "Content-Type: multipart/mixed; boundary=b\r\n"));
    const auto reply = client.receive();
    CAPTURE(damaged);
    REQUIRE((reply.status == 200 || reply.status == 400));
    REQUIRE_THAT(reply.body, !ContainsSubstring("INTERNAL"));
  }
}
