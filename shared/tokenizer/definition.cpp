#include "shared/tokenizer/definition.hpp"

#include <algorithm>
#include <cmath>
#include <exception>
#include <utility>

#include "shared/error.hpp"
#include "shared/text/unicode.hpp"

namespace barb::tokenizer {
namespace {

using nlohmann::json;

constexpr std::size_t max_file_bytes = std::size_t{64} << 20U;
constexpr std::size_t max_depth = 16;
constexpr std::size_t max_settings = 100'000;
constexpr std::size_t max_tokens = 2'000'000;

// Reads a decimal as Hugging Face's JSON parser does, digits over a power of ten, which can be one bit off.
// That bit breaks Unigram's ties, such as "**" + "*" against "*" + "**".
double reread(double exact, std::string_view spelling) {
  constexpr std::size_t max_digits = 19;
  const std::size_t point = spelling.find('.');
  if (point == std::string_view::npos || spelling.size() > max_digits + 1) return exact;
  std::uint64_t digits = 0;
  double power = 1;
  for (std::size_t index = exact < 0 ? 1 : 0; index < spelling.size(); ++index) {
    if (index == point) continue;
    if (!is_ascii_digit(spelling[index])) return exact;
    digits = (digits * 10) + (spelling[index] - '0');
    if (index > point) power *= 10;
  }
  return std::copysign(static_cast<double>(digits) / power, exact);
}

// Builds the settings as a tree, and diverts model.vocab and model.merges, which a tree makes four times
// slower.
class Reader {
 public:
  explicit Reader(Definition& definition) : definition_(&definition) {}

  bool null() { return add(nullptr); }
  bool boolean(bool value) { return add(value); }
  bool number_integer(std::int64_t value) {
    return in_list() ? add_number(static_cast<double>(value)) : add(value);
  }
  bool number_unsigned(std::uint64_t value) {
    return in_list() ? add_number(static_cast<double>(value)) : add(value);
  }
  bool number_float(double value, const std::string& spelling) {
    return in_list() ? add_number(reread(value, spelling)) : add(value);
  }
  bool string(std::string& value) { return in_list() ? add_string(value) : add(std::move(value)); }
  static bool binary(json::binary_t& /*value*/) { return false; }
  bool start_object(std::size_t /*size*/) { return open(json::value_t::object); }
  bool start_array(std::size_t /*size*/) { return open(json::value_t::array); }
  bool end_object() { return close(); }
  bool end_array() { return close(); }

  bool key(std::string& name) {
    if (in_list()) return add_string(name);
    if (parents_.size() == 1) in_model_ = name == "model";
    key_ = name;
    return true;
  }

  static bool parse_error(std::size_t byte, const std::string& /*token*/, const std::exception& /*error*/) {
    refuse("not valid JSON, at byte " + std::to_string(byte));
  }

 private:
  [[nodiscard]] bool in_list() const { return list_depth_ > 0; }
  [[noreturn]] void refuse_list() const { refuse("model." + key_ + " is malformed"); }

  json& place(json value) {
    if (++settings_ > max_settings) refuse("too many settings");
    if (parents_.empty()) return definition_->settings = std::move(value);
    json& parent = *parents_.back();
    return parent.is_array() ? parent.emplace_back(std::move(value)) : parent[key_] = std::move(value);
  }

  bool add(json value) {
    if (in_list()) refuse_list();
    place(std::move(value));
    return true;
  }

  bool open(json::value_t type) {
    if (in_list()) {
      if (++list_depth_ > 2 || type != json::value_t::array) refuse_list();
      return true;
    }
    if (parents_.size() == max_depth) refuse("nested too deeply");
    json& opened = place(type);
    if (in_model_ && parents_.size() == 2 && (key_ == "vocab" || key_ == "merges")) {
      list_depth_ = 1;
      in_merges_ = key_ == "merges";
    } else {
      parents_.push_back(&opened);
    }
    return true;
  }

  bool close() {
    if (in_list()) {
      if (awaits_number_ || definition_->merges.size() % 2 != 0) refuse_list();
      --list_depth_;
    } else {
      parents_.pop_back();
    }
    return true;
  }

  ByteSpan store(std::string_view token) {
    if (token.size() > max_token_bytes)
      refuse("a token is over " + std::to_string(max_token_bytes) + " bytes long");
    if (definition_->vocabulary.size() >= max_tokens || definition_->merges.size() >= 2 * max_tokens) {
      refuse("over " + std::to_string(max_tokens) + " tokens or merges");
    }
    std::string& strings = definition_->strings;
    strings += token;
    return byte_span(strings.size() - token.size(), strings.size());
  }

  // A merge is "left right" or ["left", "right"].
  bool add_string(std::string_view value) {
    if (!in_merges_) {
      if (std::exchange(awaits_number_, true)) refuse_list();
      definition_->vocabulary.push_back(
          {store(value), static_cast<std::int32_t>(definition_->vocabulary.size())});
    } else if (list_depth_ == 2) {
      definition_->merges.push_back(store(value));
    } else {
      const std::size_t space = value.find(' ');
      if (space == std::string_view::npos) refuse_list();
      definition_->merges.push_back(store(value.substr(0, space)));
      definition_->merges.push_back(store(value.substr(space + 1)));
    }
    return true;
  }

  // A vocabulary is {"token": id, …} or [["token", score], …].
  bool add_number(double value) {
    if (!std::exchange(awaits_number_, false)) refuse_list();
    Definition::Entry& entry = definition_->vocabulary.back();
    if (list_depth_ == 2) {
      entry.score = value;
    } else {
      if (value < 0 || value >= max_tokens) refuse("a token's id is out of range");
      entry.id = static_cast<std::int32_t>(value);
      if (entry.id != value) refuse_list();
    }
    return true;
  }

  Definition* definition_;
  std::vector<json*> parents_;
  std::string key_;
  std::size_t settings_ = 0;
  int list_depth_ = 0;
  bool in_model_ = false;
  bool in_merges_ = false;
  bool awaits_number_ = false;
};

}  // namespace

Definition read_definition(std::string_view json) {
  if (json.size() > max_file_bytes) refuse("larger than " + std::to_string(max_file_bytes >> 20U) + " MiB");
  Definition definition;
  Reader reader(definition);
  nlohmann::json::sax_parse(json, &reader);
  if (definition.vocabulary.empty()) refuse("model.vocab is missing or empty");
  definition.vocabulary_size = std::ranges::max(definition.vocabulary, {}, &Definition::Entry::id).id + 1;
  return definition;
}

std::int32_t checked_id(const nlohmann::json& id, std::int32_t vocabulary_size) {
  if (!id.is_number_unsigned() || id.get<std::uint64_t>() >= static_cast<std::uint64_t>(vocabulary_size)) {
    refuse("a special token's id is not in the vocabulary");
  }
  return id.get<std::int32_t>();
}

void require(const nlohmann::json& stage, const char* setting, const nlohmann::json& supported) {
  const auto found = stage.find(setting);
  if (found != stage.end() && !found->is_null() && *found != supported) refuse_unsupported(setting, *found);
}

std::string type_of(const nlohmann::json& stage) { return stage.at("type").get<std::string>(); }

void refuse(const std::string& reason) { throw Error("tokenizer.json: " + reason); }

void refuse_unsupported(std::string_view what, const nlohmann::json& value) {
  constexpr std::size_t longest = 80;
  const std::string escaped = value.dump(-1, ' ', /*ensure_ascii=*/true);
  refuse(std::string(what) + " " + escaped.substr(0, longest) + " is not supported; see docs/tokenizers.md");
}

}  // namespace barb::tokenizer
