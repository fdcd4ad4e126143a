#include <CLI/CLI.hpp>
#include <iostream>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "shared/files/platform.hpp"
#include "trainer/data/download.hpp"
#include "trainer/data/dump.hpp"
#include "trainer/export/command.hpp"
#include "trainer/train.hpp"
#include "trainer/tune.hpp"

namespace barb {
namespace {

namespace fs = std::filesystem;

struct Arguments {
  std::string recipe;
  std::vector<std::string> overrides;
  std::vector<fs::path> runs;
  fs::path out;
  fs::path data = cache_folder() / "data";
  std::string device = "auto";
  std::string precision = "int8";
  std::string split = "development";
  Tuning tuning;
};

void add_data_folder(CLI::App& command, Arguments& arguments) {
  command.add_option("--data-dir", arguments.data, "Where the public data is, or is downloaded to");
}

void add_device(CLI::App& command, std::string& device) {
  command.add_option("--device", device)
      ->check(CLI::IsMember({"auto", "cpu", "cuda"}))
      ->capture_default_str();
}

void add_tune(CLI::App& app, Tuning& tuning) {
  auto& command = *app.add_subcommand("tune", "Teach a bundle your own examples, offline");
  command.add_option("file", tuning.examples, "Texts with their toxic words or labels")->required();
  command.add_option("--out", tuning.out, "The new bundle's folder")->required();
  command.add_option("--from", tuning.from, "The bundle to start from, if not the default");
  command.add_flag("--overwrite", tuning.overwrite, "Replace the bundle at --out");
  command.add_option("--hold-back", tuning.hold_back, "The share of examples to measure on, not learn from")
      ->check(CLI::Range(0.0, 0.5))
      ->capture_default_str();
  command.add_option("--learning-rate", tuning.learning_rate)
      ->check(CLI::PositiveNumber)
      ->capture_default_str();
  command.add_option("--text-column", tuning.table.text_column);
  command.add_option("--label-column", tuning.labels.label);
  command.add_option("--spans-column", tuning.labels.spans);
  command.add_option("--columns", tuning.table.columns, "Names for the columns of a file that has no header")
      ->delimiter(',')
      ->allow_extra_args(false);
  command.add_option("--sheet", tuning.table.sheet, "The sheet of a workbook that has several");
  command.add_option("--encoding", tuning.table.encoding, "The file's encoding, if not Unicode");
  add_device(command, tuning.device);
  command.callback([&] {
    if (tuning.from.empty()) tuning.from = installed_resource("model");
    tune(tuning);
  });
}

void add_train(CLI::App& app, Arguments& arguments) {
  auto& command = *app.add_subcommand("train", "Train a recipe, or resume its run");
  command.add_option("recipe", arguments.recipe, "A built-in recipe's name, or a TOML file")->required();
  command.add_option("--out", arguments.out, "The run's folder")->required();
  add_data_folder(command, arguments);
  command.add_option("--set", arguments.overrides, "Changes to the recipe, as KEY=VALUE");
  add_device(command, arguments.device);
  command.callback([&] {
    train(load_recipe(arguments.recipe, arguments.overrides), arguments.out, Catalog(arguments.data),
          arguments.device);
  });
}

void add_export(CLI::App& app, Arguments& arguments) {
  auto& command = *app.add_subcommand("export", "Write finished runs as a bundle; several make an ensemble");
  command.add_option("runs", arguments.runs)->required();
  command.add_option("--out", arguments.out, "The bundle's folder")->required();
  command.add_option("--precision", arguments.precision)
      ->check(CLI::IsMember(precisions))
      ->capture_default_str();
  command.callback([&] { export_runs(arguments.runs, arguments.out, precisions.at(arguments.precision)); });
}

void add_data(CLI::App& app, Arguments& arguments) {
  static const std::map<std::string, Split> splits = {
      {"development", Split::development}, {"test", Split::test}, {"train", Split::train}};
  auto& command = *app.add_subcommand("data", "Write the public sources' rows for `barb evaluate`");
  command.add_option("--out", arguments.out, "A folder, for one file a source")->required();
  add_data_folder(command, arguments);
  command.add_option("--split", arguments.split)->check(CLI::IsMember(splits))->capture_default_str();
  command.callback([&] {
    const Corpus corpus = load_corpus(source_names(), Catalog(arguments.data), Recipe{}.held_out);
    dump_corpus(select(corpus, splits.at(arguments.split)), arguments.out);
  });
}

// Each step frees and takes the same large buffers. Left alone, glibc hands them back to the kernel, and
// faulting them in again takes a twelfth of the time.
void keep_freed_memory() {
#ifdef __GLIBC__
  mallopt(M_MMAP_MAX, 0);
  mallopt(M_TRIM_THRESHOLD, -1);
#endif
}

int run(int argc, char** argv) {
  keep_freed_memory();
  CLI::App app("Trains and exports Barb's models", "barb-train");
  app.require_subcommand(1);
  app.set_version_flag("--version", BARB_VERSION);
  Arguments arguments;
  add_train(app, arguments);
  add_tune(app, arguments.tuning);
  add_export(app, arguments);
  add_data(app, arguments);
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    return app.exit(request);
  }
  return 0;
}

}  // namespace
}  // namespace barb

int main(int argc, char** argv) {
  try {
    return barb::run(argc, argv);
  } catch (const std::exception& error) {
    // LibTorch follows its message with a stack trace.
    const std::string_view message = error.what();
    std::cerr << "barb-train: " << message.substr(0, message.find('\n')) << '\n';
    return 1;
  }
}
