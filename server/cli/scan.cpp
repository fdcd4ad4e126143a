#include <unistd.h>

#include <format>

#include "server/cli/commands.hpp"
#include "server/cli/console.hpp"
#include "server/cli/in_order.hpp"
#include "server/cli/writer.hpp"
#include "shared/error.hpp"

namespace barb {
namespace {

// "posts.csv" is a clean text, which is not what its typist wanted to know.
void warn_of_file_names(const std::vector<std::string>& texts) {
  for (const std::filesystem::path text : texts) {
    std::error_code ignored;
    if (text.has_extension() && std::filesystem::is_regular_file(text, ignored)) {
      complain(std::format("scanning \"{0}\" as a text; for the file, use --input {0}", text.string()));
    }
  }
}

}  // namespace

int scan(const ScanSettings& settings) {
  if (settings.format == ScanFormat::semeval && settings.offsets != OffsetUnit::codepoints) {
    throw Error("--format semeval counts code points, and takes no other --offsets");
  }
  warn_of_file_names(settings.texts);
  const Detector detector(settings.model, settings.device);
  auto posts = settings.texts.empty() ? PostReader(settings) : PostReader(settings.texts);
  const auto writer = make_writer(settings, posts);
  // Results that scroll past on the terminal are their own progress bar.
  RowTally tally(posts.table() != nullptr ? posts.table()->name() : "",
                 settings.format == ScanFormat::html || ::isatty(STDOUT_FILENO) == 0);
  bool any_toxic = false;

  const auto scan_post = [&](Post post) {
    Scanned scanned{.post = std::move(post)};
    try {
      scanned.post.check();
      scanned.result = detector.detect(scanned.post.text(), settings.detect);
    } catch (const Error& error) {
      scanned.error = scanned.post.locate(error.what());
    }
    scanned.rendered = writer->render(scanned);
    return scanned;
  };
  const auto write = [&](Scanned scanned) {
    any_toxic = any_toxic || scanned.result.toxic();
    tally.add(scanned.error, scanned.post.progress);
    writer->write(std::move(scanned));
  };
  map_in_order(settings.threads, [&] { return posts.next(); }, scan_post, write);
  tally.finish();
  writer->finish();

  if (tally.bad_rows() > 0) return exit_bad_rows;
  return settings.fail_on_toxic && any_toxic ? exit_toxic : exit_success;
}

}  // namespace barb
