// The only file that includes CLI11: every flag is declared here, once.
#include <unistd.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <functional>
#include <utility>

#include "server/cli/commands.hpp"
#include "server/cli/console.hpp"
#include "server/http/serve.hpp"
#include "shared/error.hpp"
#include "shared/files/platform.hpp"

namespace barb {
namespace {

// A flag that takes one of `names`, which are in the order of the setting's values.
template <typename Setting>
CLI::Option* add_choice(CLI::App& command, const std::string& flag, Setting& setting,
                        const std::vector<std::string>& names, const std::string& help) {
  const std::function<void(const std::string&)> choose = [&setting, names](const std::string& name) {
    setting = static_cast<Setting>(std::ranges::find(names, name) - names.begin());
  };
  std::string choices;
  for (const auto& name : names) choices += (choices.empty() ? "" : "|") + name;
  return command.add_option_function(flag, choose, help)
      ->check(CLI::IsMember(names).description(""))
      ->type_name(choices)
      ->default_str(names[static_cast<std::size_t>(setting)]);
}

CLI::Option* add_device(CLI::App& command, Device& device) {
  return add_choice(command, "--device", device, {"auto", "cpu", "cuda"}, "Where the model runs");
}

CLI::Option* add_threads(CLI::App& command, std::size_t& threads) {
  threads = usable_cores();
  return command.add_option("--threads", threads, "Threads that run the model; one a core by default")
      ->check(CLI::Range(1, 1024).description(""))
      ->type_name("N");
}

void add_file_flags(CLI::App& command, FileSettings& settings) {
  TableOptions& table = settings.table;
  settings.model = installed_resource("model");
  command.add_option("--text-column", table.text_column, "The column that holds the text")->type_name("NAME");
  command.add_option("--columns", table.columns, "Names for the columns of a file that has no header")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->type_name("A,B");
  add_choice(command, "--input-format", table.format,
             {"auto", "csv", "tsv", "json", "lines", "parquet", "xlsx"}, "How to read the file");
  command.add_option("--sheet", table.sheet, "The sheet of a workbook that has several")->type_name("NAME");
  command.add_option("--encoding", table.encoding, "A legacy encoding, such as windows-1252")
      ->type_name("NAME");
  command.add_option("--model", settings.model, "A bundle to use in place of the default")->type_name("DIR");
  add_choice(command, "--sensitivity", settings.detect.sensitivity,
             {sensitivity_names.begin(), sensitivity_names.end()}, "How readily words are marked");
  add_device(command, settings.device);
  add_threads(command, settings.threads);
}

void add_scan(CLI::App& app, ScanSettings& settings, int& status) {
  auto& command = *app.add_subcommand("scan", "Mark the toxic words of texts, or of a file of posts");
  auto* texts = command.add_option("text", settings.texts, "Texts to scan")->type_name("");
  command
      .add_option("-i,--input", settings.input, "CSV, TSV, JSON Lines, Parquet, .xlsx or text; - for a pipe")
      ->type_name("FILE")
      ->excludes(texts);
  add_file_flags(command, settings);
  add_choice(command, "--format", settings.format, {"text", "jsonl", "csv", "html", "semeval"},
             "What to write");
  add_choice(command, "--offsets", settings.offsets, {"codepoints", "utf16", "bytes"}, "What offsets count");
  add_choice(command, "--color", settings.colour, {"auto", "always", "never"},
             "Colour, or brackets, in text");
  command.add_flag("--redact", settings.redact, "Write the text with its toxic words masked");
  command.add_flag("--fail-on-toxic", settings.fail_on_toxic, "Exit with status 1 if any text is toxic");
  command.callback([&] {
    if (settings.texts.empty() && settings.input.empty()) {
      if (::isatty(STDIN_FILENO) != 0) throw Error("give a text to scan, or a file with --input");
      settings.input = "-";
    }
    status = scan(settings);
  });
}

void add_evaluate(CLI::App& app, EvaluateSettings& settings, int& status) {
  auto& command = *app.add_subcommand("evaluate", "Score a model on posts that have gold spans or labels");
  command.add_option("file", settings.input, "The labelled posts; - for a pipe")->required()->type_name("");
  add_file_flags(command, settings);
  command.add_option("--label-column", settings.label_column, "The column of labels, 0 to 1")
      ->type_name("NAME");
  command.add_option("--spans-column", settings.spans_column, "The column of offset lists")
      ->type_name("NAME");
  command.add_option("--group-column", settings.group_column, "The column to report by")->type_name("NAME");
  add_choice(command, "--format", settings.json, {"text", "json"}, "What to write");
  command.callback([&] { status = evaluate(settings); });
}

void add_access_flags(CLI::App& command, ServeSettings& settings) {
  const auto add_list = [&](const char* flag, std::vector<std::string>& list, const char* type,
                            const char* help) {
    command.add_option(flag, list, help)->delimiter(',')->type_name(type);
  };
  add_list("--api-key", settings.api_keys, "KEY", "Keys that clients must send one of");
  command.add_option("--api-key-file", settings.api_key_file, "A file of keys, one a line")
      ->type_name("FILE");
  command.add_flag("--open", settings.open, "Listen beyond this machine with no keys");
  add_list("--allow-origin", settings.allowed_origins, "ORIGIN", "Sites whose pages may call; * for all");
  add_list("--allow-host", settings.allowed_hosts, "NAME", "Names that a server with no keys answers to");
  command
      .add_option("--rate-limit", settings.rate_limit,
                  "Requests a second for each key; 100 with keys, 0 for none")
      ->check(CLI::Range(0.0, 1e9).description(""))
      ->type_name("N");
}

void add_load_flags(CLI::App& command, ServeSettings& settings) {
  const auto add_limit = [&](const char* flag, auto& limit, double least, const char* help) {
    command.add_option(flag, limit, help)
        ->check(CLI::Range(least, 1e6).description(""))
        ->type_name("N")
        ->capture_default_str();
  };
  add_limit("--queue-mib", settings.queue_mib, 12, "MiB of bodies and responses that may wait");
  add_limit("--queue-seconds", settings.queue_seconds, 0.001, "The longest wait to admit a short request to");
  add_limit("--header-timeout", settings.header_timeout, 0.1, "Seconds for a header to arrive");
  add_limit("--body-timeout", settings.body_timeout, 0.1,
            "Seconds for a body to arrive, or a response to leave");
  add_limit("--idle-timeout", settings.idle_timeout, 0.1, "Seconds that a connection may be idle");
  add_limit("--drain-timeout", settings.drain_timeout, 0.1, "Seconds to finish requests after SIGTERM");
}

void add_serve(CLI::App& app, ServeSettings& settings) {
  auto& command = *app.add_subcommand("serve", "Serve /v1/detect, the Perspective API and the demo page");
  settings.models = {installed_resource("model")};
  settings.demo = installed_resource("demo");
  command.add_option("--model", settings.models, "Bundles to serve; the first is the default")
      ->delimiter(',')
      ->type_name("DIR");
  command.add_option("--host", settings.host, "The address to listen on")
      ->type_name("HOST")
      ->capture_default_str();
  command.add_option("--port", settings.port, "0 picks a free one")->type_name("N")->capture_default_str();
  add_device(command, settings.device);
  add_threads(command, settings.threads);
  add_access_flags(command, settings);
  add_load_flags(command, settings);
  command.add_option("--suggestions", settings.suggestions, "Append suggested scores to this file")
      ->type_name("FILE");
  command.add_option("--demo", settings.demo, "The static files to serve at /")->type_name("DIR");
  command.add_flag("--log-requests", settings.log_requests, "Log each request's route, status and time");
  // Kubernetes sets BARB_PORT and BARB_SERVICE_* for a service named barb, so the prefix is longer.
  for (CLI::Option* option :
       command.get_options([&](CLI::Option* each) { return each != command.get_help_ptr(); })) {
    std::string name = "BARB_SERVE_" + option->get_single_name();
    std::ranges::transform(name, name.begin(),
                           [](char letter) { return letter == '-' ? '_' : std::toupper(letter); });
    option->envname(name);
  }
  command.callback(
      [&] { http::serve(settings, [](const auto& address) { print("listening on " + address + '\n'); }); });
}

// CLI11 reads "[a, b]" as a list, "++" as a separator and "-you idiot" as flags. A NUL in front, which no
// argument can hold, keeps each a text until its option takes it.
void parse_verbatim(CLI::App& app, std::vector<std::string> arguments) {
  for (auto& argument : arguments) {
    const bool sentence = argument.starts_with('-') && argument.find(' ') < argument.find('=');
    if (sentence || argument.starts_with('[') || argument == "++") argument.insert(0, 1, '\0');
  }
  const auto restore = [](std::string value) { return value.starts_with('\0') ? value.erase(0, 1) : value; };
  for (CLI::App* command : app.get_subcommands({})) {
    for (CLI::Option* option : command->get_options()) option->transform(restore);
  }
  std::ranges::reverse(arguments);
  app.parse(arguments);
}

int run(int count, char** arguments) {
  CLI::App app("Barb marks the words that make a text toxic.", "barb");
  app.set_version_flag("--version", "barb " BARB_VERSION);
  app.require_subcommand(0, 1);
  int status = exit_success;
  ScanSettings scan_settings;
  EvaluateSettings evaluate_settings;
  ServeSettings serve_settings;
  add_scan(app, scan_settings, status);
  add_evaluate(app, evaluate_settings, status);
  add_serve(app, serve_settings);
  try {
    parse_verbatim(app, {arguments + 1, arguments + count});
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ParseError& error) {
    throw Error(std::string(error.what()) + "; see barb --help");
  }
  if (app.get_subcommands().empty()) throw Error("name a command: scan, evaluate or serve; see barb --help");
  return status;
}

}  // namespace
}  // namespace barb

int main(int count, char** arguments) {
  try {
    return barb::run(count, arguments);
  } catch (const std::exception& error) {
    barb::complain(error.what());
    return barb::exit_failure;
  }
}
