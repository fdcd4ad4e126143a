// comments:analyze and comments:suggestscore.
#include <algorithm>
#include <cerrno>
#include <format>
#include <stdexcept>
#include <system_error>

#include "server/api/perspective_request.hpp"
#include "server/api/service.hpp"
#include "shared/text/labels.hpp"

namespace barb::api {
namespace {

using nlohmann::json;
using Languages = std::vector<std::string>;

struct Attribute {
  std::string name;
  std::optional<std::size_t> category;
  double threshold = 0;
};

struct Analysis {
  std::vector<Attribute> attributes;
  Languages languages;  // as declared
  std::string client_token;
  bool with_spans = false;
  bool drop_unsupported = false;
};

std::vector<Attribute> read_attributes(const Field& requested, const Manifest& manifest) {
  std::vector<Attribute> attributes;
  for (const Field& entry : requested.entries()) {
    const auto& attribute = attributes.emplace_back(entry.name(), category_of_attribute(entry.name()),
                                                    entry["scoreThreshold"].number().value_or(0));
    if (attribute.category && manifest.labels.empty()) {
      refuse_invalid(
          std::format("Unknown requested attribute: {}; this model scores only TOXICITY", entry.name()));
    }
    const Field type = entry["scoreType"];
    if (type.present() && type.text() != "PROBABILITY" && type.text() != "SCORE_TYPE_UNSPECIFIED") {
      refuse_invalid(std::format("Requested score type {:.40} is not supported by attribute {}", type.text(),
                                 entry.name()));
    }
  }
  if (attributes.empty()) refuse_as("NO_REQUESTED_ATTRIBUTES", "Missing requested_attributes");
  return attributes;
}

// A model of "en" covers "en-GB" and "en_US".
Languages not_covered(Languages languages, const Manifest& manifest) {
  const auto primary = [](std::string_view tag) {
    return ascii_lowercase(tag.substr(0, tag.find_first_of("-_")));
  };
  std::erase_if(languages, [&](const std::string& tag) {
    return std::ranges::count(manifest.languages, primary(tag), primary) > 0;
  });
  return languages;
}

json reply_to(const Analysis& analysis, const Languages& detected) {
  json reply = {{"languages", analysis.languages.empty() ? detected : analysis.languages},
                {"detectedLanguages", detected}};
  if (!analysis.client_token.empty()) reply["clientToken"] = analysis.client_token;
  return reply;
}

// The model tells that a text is foreign, and not which language it is in: that is BCP 47's "und".
const Languages undetermined = {"und"};

Response refuse_languages(const Analysis& analysis, const Languages& languages) {
  if (analysis.drop_unsupported) return json_response(reply_to(analysis, languages).dump());
  const auto& attribute = analysis.attributes.front().name;
  std::string list;
  for (const auto& language : languages) list += std::format("{}{:.35}", list.empty() ? "" : ", ", language);
  refuse_as("LANGUAGE_NOT_SUPPORTED_BY_ATTRIBUTE",
            std::format("Attribute {} does not support request languages: {}", attribute, list),
            {{"languageNotSupportedByAttributeError",
              {{"detectedLanguages", languages},
               {"requestedLanguages", analysis.languages.empty() ? languages : analysis.languages},
               {"attribute", attribute}}}});
}

json probability(double value) { return {{"value", value}, {"type", "PROBABILITY"}}; }

json score_attributes(const Analysis& analysis, const std::string& text, const Result& result) {
  const auto found = to_json(result, text, OffsetUnit::utf16);
  const auto length =
      OffsetCursor(text, OffsetUnit::utf16).from_byte(static_cast<std::uint32_t>(text.size()));
  json scores;
  for (const auto& [name, category, threshold] : analysis.attributes) {
    const double summary = category ? found.at("labels").at(category_names[*category]) : found.at("toxicity");
    if (summary < threshold) continue;
    json spans;
    for (const auto& span : found.at("spans")) {
      const double score = span.at("score");
      if (!analysis.with_spans || score < threshold ||
          (category && span.at("label") != category_names[*category]))
        continue;
      spans.push_back({{"begin", span.at("start").get<int>()},
                       {"end", span.at("end").get<int>()},
                       {"score", probability(score)}});
    }
    // Some clients read spanScores[0] without asking for spans.
    if (spans.empty()) spans.push_back({{"begin", 0}, {"end", length}, {"score", probability(summary)}});
    scores[name] = {{"summaryScore", probability(summary)}, {"spanScores", std::move(spans)}};
  }
  return scores;
}

double read_share(const Field& score) {
  const double value = score["value"].number().value_or(0);  // protobuf leaves a zero out
  if (value < 0 || value > 1) refuse_invalid("A suggested score must be from 0 to 1");
  return value;
}

std::vector<ByteSpan> read_toxic_spans(const Field& scores, const std::string& text) {
  const auto length =
      OffsetCursor(text, OffsetUnit::utf16).from_byte(static_cast<std::uint32_t>(text.size()));
  std::vector<ByteSpan> spans;
  for (const Field& span : scores["spanScores"].items()) {
    const double begin = span["begin"].number().value_or(0);
    const double end = span["end"].number().value_or(length);
    if (begin < 0 || begin >= end || end > length) refuse_invalid("A span must lie within the comment");
    // A span over the whole comment only repeats the summary.
    if (read_share(span["score"]) >= 0.5 && end - begin < length) {
      spans.push_back({static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(end)});
    }
  }
  return spans;
}

// A row as `barb-train tune` reads it, with no label if the scores do not say whether the comment is toxic.
json to_example(const Field& attributes, const std::string& text) {
  json example = {{"format_version", 1}, {"text", text}};
  std::vector<ByteSpan> units;  // of UTF-16, until they are sorted
  std::optional<double> toxicity;
  double worst = 0;
  for (const Field& scores : attributes.entries()) {
    const auto category = category_of_attribute(scores.name());
    const auto spans = read_toxic_spans(scores, text);
    units.insert(units.end(), spans.begin(), spans.end());
    if (!scores["summaryScore"].present()) continue;
    const double share = read_share(scores["summaryScore"]);
    worst = std::max(worst, share);
    if (category) {
      example[category_names[*category]] = share;
    } else {
      toxicity = share;
    }
  }
  if (toxicity == 0.0) units.clear();  // tune refuses a file in which a clean text has a toxic span
  if (toxicity || worst >= 0.5 || !units.empty())
    example["label"] = toxicity.value_or(units.empty() ? worst : 1);
  std::ranges::sort(units, {}, &ByteSpan::start);
  OffsetCursor cursor(text, OffsetUnit::utf16);
  std::vector<ByteSpan> spans;
  std::uint32_t done = 0;
  for (const auto [begin, end] : units) {
    if (end <= done) continue;
    spans.push_back({cursor.to_byte(std::max(begin, done)), cursor.to_byte(end)});
    done = end;
  }
  if (!spans.empty()) example["spans"] = to_offset_list(spans, text);
  return example;
}

}  // namespace

Plan analyze(const Request& request, Service& service) {
  const json body = parse_object(request.body);
  const Field fields(body, "request");
  const Detector& detector = service.models.front().detector;
  const Manifest& manifest = detector.pipeline().manifest;
  Comment comment = read_comment(fields);
  Analysis analysis{read_attributes(fields["requestedAttributes"], manifest), std::move(comment.languages),
                    std::move(comment.client_token), fields["spanAnnotations"].flag(),
                    fields["dropUnsupportedAttributes"].flag()};
  static_cast<void>(fields["doNotStore"].flag());
  if (const auto foreign = not_covered(analysis.languages, manifest); !foreign.empty()) {
    service.metrics.count_language_refusal(true);
    return Plan::answer(refuse_languages(analysis, foreign));
  }
  auto respond = [analysis = std::move(analysis), &manifest, &service](std::span<const std::string> texts,
                                                                       std::span<const Result> results) {
    // Even where some words are marked: below a client's threshold, the scores would read as clean.
    if (!results[0].supported) {
      service.metrics.count_language_refusal(false);
      return refuse_languages(analysis, undetermined);
    }
    json reply = reply_to(analysis, manifest.languages.size() == 1 ? manifest.languages : undetermined);
    if (auto scores = score_attributes(analysis, texts[0], results[0]); !scores.empty()) {
      reply["attributeScores"] = std::move(scores);
    }
    return json_response(reply.dump());
  };
  return {.detector = &detector, .texts = {std::move(comment.text)}, .respond = std::move(respond)};
}

Plan suggest_score(const Request& request, Service& service) {
  const json body = parse_object(request.body);
  const Field fields(body, "request");
  const Comment comment = read_comment(fields);
  if (fields["attributeScores"].entries().empty()) refuse_invalid("Missing attribute_scores");
  const json example = to_example(fields["attributeScores"], comment.text);
  if (service.suggestions && example.contains("label")) {
    const auto line = example.dump() + '\n';
    if (std::fwrite(line.data(), line.size(), 1, service.suggestions.get()) != 1) {
      log_event("suggestion_lost", {{"error", std::generic_category().message(errno)}});
      throw std::runtime_error("the suggestion could not be written");
    }
  }
  json reply = {{"requestedLanguages", comment.languages},
                {"detectedLanguages", comment.languages.empty() ? undetermined : comment.languages}};
  if (!comment.client_token.empty()) reply["clientToken"] = comment.client_token;
  return Plan::answer(json_response(reply.dump()));
}

}  // namespace barb::api
