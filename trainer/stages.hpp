// The steps between examples and a model that training and tuning share.
#pragma once

#include "trainer/data/corpus.hpp"
#include "trainer/data/targets.hpp"
#include "trainer/figures.hpp"
#include "trainer/learn/reader.hpp"

namespace barb {

std::vector<std::vector<Lesson>> lessons_of(const std::vector<Examples>& epochs, const Model& model,
                                            const Recipe& recipe);

// The models of finished runs, as members of a joint or a plain ensemble.
std::vector<Model> load_members(const std::vector<std::filesystem::path>& runs, bool joint);

// The examples must outlive the result.
Development read_held_out(const Corpus& held_out, const Reader& reader);

}  // namespace barb
