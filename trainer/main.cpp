#include <CLI/CLI.hpp>
#include <iostream>

#include "trainer/data/download.hpp"
#include "trainer/data/dump.hpp"
#include "trainer/export/export.hpp"
#include "trainer/train.hpp"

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
};

void add_data_folder(CLI::App& command, Arguments& arguments) {
  command.add_option("--data-dir", arguments.data, "Where the public data is, or is downloaded to");
}

void add_train(CLI::App& app, Arguments& arguments) {
  auto& command = *app.add_subcommand("train", "Train a recipe, or resume its run");
  command.add_option("recipe", arguments.recipe, "A built-in recipe's name, or a TOML file")->required();
  command.add_option("--out", arguments.out, "The run's folder")->required();
  add_data_folder(command, arguments);
  command.add_option("--set", arguments.overrides, "Changes to the recipe, as KEY=VALUE");
  command.add_option("--device", arguments.device)
      ->check(CLI::IsMember({"auto", "cpu", "cuda"}))
      ->capture_default_str();
  command.callback([&] {
    train(load_recipe(arguments.recipe, arguments.overrides), arguments.out, Catalog(arguments.data),
          arguments.device);
  });
}

void add_export(CLI::App& app, Arguments& arguments) {
  static const std::map<std::string, Storage> precisions = {
      {"int8", Storage::int8}, {"fp16", Storage::fp16}, {"fp32", Storage::fp32}};
  auto& command = *app.add_subcommand("export", "Write finished runs as a bundle; several make an ensemble");
  command.add_option("runs", arguments.runs)->required();
  command.add_option("--out", arguments.out, "The bundle's folder")->required();
  command.add_option("--precision", arguments.precision)
      ->check(CLI::IsMember(precisions))
      ->capture_default_str();
  command.callback([&] { export_bundle(arguments.runs, arguments.out, precisions.at(arguments.precision)); });
}

void add_data(CLI::App& app, Arguments& arguments) {
  static const std::map<std::string, Split> splits = {{"development", Split::development},
                                                      {"test", Split::test}};
  auto& command = *app.add_subcommand("data", "Write the public sources' held-out rows for `barb evaluate`");
  command.add_option("--out", arguments.out, "A folder, for one file a source")->required();
  add_data_folder(command, arguments);
  command.add_option("--split", arguments.split)->check(CLI::IsMember(splits))->capture_default_str();
  command.callback([&] {
    const Corpus corpus = load_corpus(source_names(), Catalog(arguments.data), Recipe{}.held_out);
    dump_corpus(select(corpus, splits.at(arguments.split)), arguments.out);
  });
}

int run(int argc, char** argv) {
  CLI::App app("Trains and exports Barb's models", "barb-train");
  app.require_subcommand(1);
  app.set_version_flag("--version", BARB_VERSION);
  Arguments arguments;
  add_train(app, arguments);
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
