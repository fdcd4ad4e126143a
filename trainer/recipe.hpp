#pragma once

#include <cstdint>
#include <map>
#include <nlohmann/json.hpp>
#include <span>
#include <string>
#include <vector>

namespace barb {

// Every setting of a training run; docs/training.md explains each.
struct Recipe {
  std::string name;
  std::vector<std::string> languages = {"en"};
  std::int64_t seed = 1;

  std::vector<std::string> members;  // of an ensemble, which has no backbone
  std::string backbone;
  std::string tokenizer;  // empty: the backbone's own
  std::int64_t layers = 0;
  std::int64_t depth = 1;
  std::int64_t vocabulary = 0;
  std::int64_t window = 256;
  std::int64_t overlap = 32;
  bool joint = false;
  bool early_exit = false;
  bool undisguise = false;
  double blend_groups = 0;

  std::map<std::string, double> sources;                     // passes over each source in one epoch
  std::map<std::string, std::vector<std::string>> teachers;  // the sources that each labels
  double sieve = 0;
  double keep_sieved = 1;
  double held_out = 0.08;
  bool clean_labels = true;
  double swap_groups = 0;
  double mask_letters = 0;
  double fragments = 0;
  double surround = 0;
  double clutter = 0;

  std::int64_t epochs = 2;
  std::int64_t max_steps = 0;
  std::int64_t batch_tokens = 1024;
  double learning_rate = 1e-4;
  double warmup = 0.06;
  double weight_decay = 0.01;
  double encoder_dropout = 0;
  double head_dropout = 0;
  double label_smoothing = 0;
  double post_weight = 4;
  double clean_word_weight = 1;
  std::int64_t checkpoint_steps = 500;

  std::map<std::string, double> weights;  // of each source when thresholds are chosen; empty: all alike
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Recipe, name, languages, seed, members, backbone, tokenizer,
                                                layers, depth, vocabulary, window, overlap, joint, early_exit,
                                                undisguise, blend_groups, sources, teachers, sieve,
                                                keep_sieved, held_out, clean_labels, swap_groups,
                                                mask_letters, fragments, surround, clutter, epochs, max_steps,
                                                batch_tokens, learning_rate, warmup, weight_decay,
                                                encoder_dropout, head_dropout, label_smoothing, post_weight,
                                                clean_word_weight, checkpoint_steps, weights)

bool is_recipe(const std::string& name);

// `recipe` is the name of a built-in recipe or the path of a TOML file. Each override is KEY=VALUE.
Recipe load_recipe(const std::string& recipe, std::span<const std::string> overrides = {});

}  // namespace barb
