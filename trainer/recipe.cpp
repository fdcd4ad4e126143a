#include "trainer/recipe.hpp"

#include <toml++/toml.h>
#include <filesystem>
#include <format>
#include <sstream>

#include "shared/error.hpp"
#include "shared/files/files.hpp"
#include "trainer/resources.hpp"

namespace barb {
namespace {

using nlohmann::json;

std::string recipe_text(const std::string& recipe) {
  if (std::filesystem::is_regular_file(recipe)) return read_file(recipe);
  const auto found = resources().find("recipes/" + recipe + ".toml");
  if (found != resources().end()) return std::string(found->second);
  std::string known;
  for (const auto& [path, text] : resources()) {
    if (path.starts_with("recipes/")) known += " " + std::filesystem::path(path).stem().string();
  }
  throw Error(std::format("{}: is neither a file nor a built-in recipe; those are:{}", recipe, known));
}

json parse_toml(const std::string& recipe) {
  try {
    std::stringstream converted;
    converted << toml::json_formatter(toml::parse(recipe_text(recipe)));
    return json::parse(converted, nullptr, false);
  } catch (const toml::parse_error& error) {
    throw Error(std::format("{}: line {}: {}", recipe, error.source().begin.line, error.description()));
  }
}

// `model` is a value of the right type.
void check_type(const std::string& key, const json& value, const json& model) {
  const auto require = [&](bool right, const char* kind) {
    if (!right) throw Error(std::format("recipe key \"{}\" must be {}, not {}", key, kind, value.dump()));
  };
  if (model.is_number_integer())
    require(value.is_number_integer() && value >= 0, "a whole number, 0 or more");
  if (model.is_number_float()) require(value.is_number() && value >= 0, "a number, 0 or more");
  if (model.is_boolean()) require(value.is_boolean(), "true or false");
  if (model.is_string()) require(value.is_string(), "text");
  if (model.is_structured()) {
    require(value.type() == model.type(), model.is_array() ? "a list" : "a table");
    for (const auto& [name, item] : value.items()) check_type(key + "." + name, item, model.front());
  }
}

void set(json& settings, const std::string& key, const json& value) {
  if (!settings.contains(key))
    throw Error(std::format("unknown recipe key {}; see docs/training.md", json(key).dump()));
  const Recipe model{.members = {""}, .sources = {{"", 0}}, .teachers = {{"", {""}}}, .weights = {{"", 0}}};
  check_type(key, value, json(model).at(key));
  settings[key] = value;
}

void apply_override(json& settings, const std::string& assignment) {
  const auto equals = assignment.find('=');
  if (equals == std::string::npos) throw Error(std::format("--set {}: write KEY=VALUE", assignment));
  const std::string key = assignment.substr(0, equals);
  const std::string text = assignment.substr(equals + 1);
  json value = json::parse(text, nullptr, false);
  if (value.is_discarded() || settings.value(key, json()).is_string()) value = text;
  if (const auto dot = key.find('.');
      settings.value(key.substr(0, dot), json()).is_object() && dot < key.size()) {
    json table = settings[key.substr(0, dot)];
    table[key.substr(dot + 1)] = value;
    set(settings, key.substr(0, dot), table);
  } else {
    set(settings, key, value);
  }
}

void validate(const Recipe& recipe) {
  const auto require = [](bool right, const char* problem) {
    if (!right) throw Error(std::string("recipe: ") + problem);
  };
  require(!recipe.backbone.empty() || !recipe.members.empty(), R"("backbone" is missing)");
  require(recipe.backbone.empty() || recipe.members.empty(),
          R"(an ensemble has "members" and no "backbone")");
  require(!recipe.sources.empty(), R"("sources" is empty)");
  require(!recipe.languages.empty(), R"("languages" is empty)");
  require(recipe.window >= 16 && recipe.window <= 512, R"("window" must be 16 to 512)");
  require(recipe.overlap <= recipe.window / 2, R"("overlap" must be at most half the window)");
  require(recipe.joint || !recipe.early_exit, R"("early_exit" needs "joint")");
  require(recipe.depth > 0 && recipe.epochs > 0 && recipe.batch_tokens > 0 && recipe.checkpoint_steps > 0,
          R"("depth", "epochs", "batch_tokens" and "checkpoint_steps" must be 1 or more)");
  const auto require_source = [&](const std::string& name, const char* key) {
    if (!recipe.sources.contains(name))
      throw Error(std::format(R"(recipe: "{}" names {}, which "sources" lacks)", key, name));
  };
  for (const auto& [name, weight] : recipe.weights) require_source(name, "weights");
  for (const auto& [teacher, names] : recipe.teachers) {
    for (const std::string& name : names) require_source(name, "teachers");
  }
  const json settings = recipe;
  for (const char* key :
       {"held_out", "swap_groups", "mask_letters", "fragments", "surround", "clutter", "blend_groups",
        "sieve", "keep_sieved", "warmup", "encoder_dropout", "head_dropout", "label_smoothing"}) {
    if (settings.at(key) > 1) throw Error(std::format("recipe key \"{}\" must be 0 to 1", key));
  }
}

}  // namespace

bool is_recipe(const std::string& name) {
  return name.ends_with(".toml") || resources().contains("recipes/" + name + ".toml");
}

Recipe load_recipe(const std::string& recipe, std::span<const std::string> overrides) {
  json settings = Recipe{.name = std::filesystem::path(recipe).stem().string()};
  const json written = parse_toml(recipe);
  if (!written.is_object()) throw Error(recipe + ": holds a value that is not a finite number");
  for (const auto& [key, value] : written.items()) set(settings, key, value);
  for (const std::string& assignment : overrides) apply_override(settings, assignment);
  auto loaded = settings.get<Recipe>();
  validate(loaded);
  return loaded;
}

}  // namespace barb
