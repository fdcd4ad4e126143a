#include "server/cli/writer.hpp"

#include <unistd.h>

#include <cstdlib>
#include <format>
#include <nlohmann/json.hpp>

#include "server/cli/console.hpp"
#include "server/cli/escapes.hpp"
#include "shared/text/labels.hpp"
#include "shared/text/unicode.hpp"

namespace barb {
namespace {

using Json = nlohmann::ordered_json;

bool wants_colour(Colour colour) {
  if (colour != Colour::automatic) return colour == Colour::always;
  const char* refusal = std::getenv("NO_COLOR");
  return ::isatty(STDOUT_FILENO) != 0 && (refusal == nullptr || *refusal == '\0');
}

class TextWriter final : public Writer {
 public:
  explicit TextWriter(bool colour) : colour_(colour) {}

  [[nodiscard]] std::string render(const Scanned& scanned) const override {
    if (!scanned.error.empty()) return std::format("error       {}\n", escape_for_terminal(scanned.error));
    const Result& result = scanned.result;
    const auto text = rewrite(scanned, escape_for_terminal, [&](std::string_view words, const Span&) {
      const auto safe = escape_for_terminal(words);
      return colour_ ? std::format("\x1b[1;4;31m{}\x1b[0m", safe) : std::format("[{}]", safe);
    });
    const auto labels = result.toxic() ? std::format("  ({})", list_labels(result)) : "";
    // A score means nothing in a language that the model does not know.
    const auto score = result.toxic() || result.supported ? std::format(" {:.2f}", result.toxicity) : "";
    return std::format("{:<11} {}{}\n", std::format("{}{}", verdict(result), score), text, labels);
  }

 private:
  bool colour_;
};

class RedactedTextWriter final : public Writer {
 public:
  [[nodiscard]] std::string render(const Scanned& scanned) const override {
    return (scanned.error.empty() ? escape_for_terminal(redacted(scanned)) : "") + '\n';
  }
};

Json other_columns(const Post& post) {
  if (!post.row.json.empty()) {
    auto others = Json::parse(post.row.json);
    others.erase((*post.columns)[post.text_column]);
    return others;
  }
  auto others = Json::object();
  for (std::size_t column = 0; column < post.row.cells.size(); ++column) {
    if (column != post.text_column) others[(*post.columns)[column]] = post.row.cells[column];
  }
  return others;
}

class JsonLinesWriter final : public Writer {
 public:
  explicit JsonLinesWriter(const ScanSettings& settings) : settings_(settings) {}

  [[nodiscard]] std::string render(const Scanned& scanned) const override {
    const bool good = scanned.error.empty();
    auto object = good ? to_json(scanned.result, scanned.post.text(), settings_.offsets)
                       : Json{{"error", scanned.error}};
    if (good && settings_.redact) {
      for (auto& span : object["spans"]) span["text"] = mask(span["text"].get<std::string>());
      object["redacted"] = redacted(scanned);
    }
    if (auto others = other_columns(scanned.post); !others.empty()) object["row"] = std::move(others);
    return escape_for_terminal(object.dump(-1, ' ', false, Json::error_handler_t::replace)) + '\n';
  }

 private:
  const ScanSettings& settings_;
};

// The task's spans-pred.txt: a post's number from 0, a tab, and its code-point offsets.
class SemEvalWriter final : public Writer {
 public:
  [[nodiscard]] std::string render(const Scanned& scanned) const override {
    std::string list;
    if (scanned.result.toxic()) {
      for (const auto offset : to_offset_list(scanned.result.byte_spans(), scanned.post.text())) {
        list += std::format("{}{}", list.empty() ? "" : ", ", offset);
      }
    }
    return std::format("{}\t[{}]\n", scanned.post.index, list);
  }
};

}  // namespace

void Writer::write(Scanned scanned) { print(scanned.rendered); }

std::unique_ptr<Writer> make_writer(const ScanSettings& settings, const PostReader& posts) {
  switch (settings.format) {
    case ScanFormat::jsonl:
      return std::make_unique<JsonLinesWriter>(settings);
    case ScanFormat::csv:
      return make_csv_writer(settings, posts);
    case ScanFormat::html:
      return make_html_report(settings);
    case ScanFormat::semeval:
      return std::make_unique<SemEvalWriter>();
    case ScanFormat::text:
      break;
  }
  if (settings.redact) return std::make_unique<RedactedTextWriter>();
  return std::make_unique<TextWriter>(wants_colour(settings.colour));
}

std::string mask(std::string_view text) {
  std::string masked;
  for (std::size_t position = 0; position < text.size();) {
    const auto end = grapheme_end(text, position);
    masked += is_whitespace(character_at(text, position)) ? text.substr(position, end - position) : "*";
    position = end;
  }
  return masked;
}

std::string rewrite(const Scanned& scanned, const std::function<std::string(std::string_view)>& plain,
                    const std::function<std::string(std::string_view, const Span&)>& marked) {
  const std::string_view text = scanned.post.text();
  std::string rewritten;
  std::size_t done = 0;
  for (const Span& span : scanned.result.spans) {
    rewritten += plain(text.substr(done, span.bytes.start - done));
    rewritten += marked(span.bytes.in(text), span);
    done = span.bytes.end;
  }
  return rewritten + plain(text.substr(done));
}

std::string redacted(const Scanned& scanned) {
  return rewrite(
      scanned, [](std::string_view text) { return std::string(text); },
      [](std::string_view words, const Span&) { return mask(words); });
}

std::string_view verdict(const Result& result) {
  if (result.toxic()) return "toxic";
  return result.supported ? "clean" : "unsupported";
}

std::string list_labels(const Result& result) {
  std::string list;
  for (const Span& span : result.spans) {
    if (list.find(span.label) == std::string::npos)
      list += std::format("{}{}", list.empty() ? "" : ", ", span.label);
  }
  return list;
}

}  // namespace barb
