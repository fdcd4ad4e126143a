#include "server/api/perspective_request.hpp"

#include <algorithm>
#include <format>
#include <map>

#include "shared/bundle/manifest.hpp"
#include "shared/text/unicode.hpp"

namespace barb::api {

using nlohmann::json;

void refuse_as(std::string_view error_type, const std::string& message, const json& more) {
  json detail = {{"@type", "type.googleapis.com/google.commentanalyzer.v1alpha1.Error"},
                 {"errorType", error_type}};
  detail.update(more);
  throw Refusal(400, message, {}, json::array({std::move(detail)}).dump());
}

void refuse_invalid(const std::string& message) { refuse_as("INVALID_REQUEST", message); }

void Field::expect(bool right_type, std::string_view type) const {
  if (present() && !right_type)
    refuse_invalid(std::format("Invalid value at {}: expected {}", quote(name_), type));
}

Field Field::operator[](std::string_view camel_case) const {
  static const json absent;
  expect(value_->is_object(), "an object");
  std::string snake_case;
  for (const char letter : camel_case) {
    if (is_ascii_upper(letter)) snake_case += '_';
    snake_case += to_ascii_lower(letter);
  }
  const auto found = value_->find(value_->contains(camel_case) ? camel_case : snake_case);
  return {found == value_->end() ? absent : *found, std::string(camel_case)};
}

std::string Field::text() const {
  expect(value_->is_string(), "a string");
  return present() ? value_->get<std::string>() : "";
}

bool Field::flag() const {
  expect(value_->is_boolean(), "true or false");
  return *value_ == true;
}

std::optional<double> Field::number() const {
  expect(value_->is_number(), "a number");
  return present() ? std::optional(value_->get<double>()) : std::nullopt;
}

std::vector<Field> Field::items() const {
  expect(value_->is_array(), "a list");
  std::vector<Field> items;
  for (const auto& item : *value_) items.emplace_back(item, name_);
  return items;
}

std::vector<Field> Field::entries() const {
  expect(value_->is_object(), "an object");
  std::vector<Field> entries;
  for (const auto& [key, value] : value_->items()) entries.emplace_back(value, key);
  return entries;
}

Comment read_comment(const Field& request) {
  constexpr std::size_t max_comment_bytes = 20480;
  constexpr std::size_t max_languages = 64;
  Comment comment{.text = request["comment"]["text"].text(), .client_token = request["clientToken"].text()};
  if (comment.text.empty()) refuse_as("COMMENT_EMPTY", "Comment must be non-empty.");
  if (comment.text.size() > max_comment_bytes) {
    refuse_as("COMMENT_TOO_LONG",
              std::format("Comment text was too many bytes. Value ({}) exceeded limit ({}).",
                          comment.text.size(), max_comment_bytes));
  }
  if (const auto type = request["comment"]["type"];
      type.present() && type.text() != "PLAIN_TEXT" && type.text() != "TEXT_TYPE_UNSPECIFIED") {
    refuse_invalid("Currently, only 'PLAIN_TEXT' comments are supported");
  }
  for (const Field& language : request["languages"].items()) comment.languages.push_back(language.text());
  if (comment.languages.size() > max_languages)
    refuse_invalid(std::format("More than {} languages", max_languages));

  const Field context = request["context"];
  if (!context["entries"].items().empty() && context["articleAndParentComment"].present()) {
    refuse_invalid(
        "Context can have either entries or article_and_parent_comment, but both fields were populated.");
  }
  for (const auto* name : {"sessionId", "communityId"}) static_cast<void>(request[name].text());
  return comment;
}

std::optional<std::size_t> category_of_attribute(const std::string& name) {
  static const std::map<std::string_view, std::string_view> categories = {
      {"TOXICITY", ""},
      {"TOXICITY_FAST", ""},
      {"SEVERE_TOXICITY", "severe"},
      {"INSULT", "insult"},
      {"PROFANITY", "profanity"},
      {"OBSCENE", "profanity"},
      {"THREAT", "threat"},
      {"IDENTITY_ATTACK", "identity_attack"},
      {"SEXUALLY_EXPLICIT", "sexual"}};
  constexpr std::string_view suffix = "_EXPERIMENTAL";
  const auto found = categories.find(
      std::string_view(name).substr(0, name.size() - (name.ends_with(suffix) ? suffix.size() : 0)));
  if (found == categories.end()) refuse_invalid(std::format("Unknown requested attribute: {:.80}", name));
  if (found->second.empty()) return std::nullopt;
  return std::ranges::find(category_names, found->second) - category_names.begin();
}

}  // namespace barb::api
