// The steps between examples and a model that training and tuning share.
#pragma once

#include "trainer/data/corpus.hpp"
#include "trainer/data/targets.hpp"
#include "trainer/data/teach.hpp"
#include "trainer/figures.hpp"
#include "trainer/learn/reader.hpp"

namespace barb {

// Fills in the examples' missing labels, asking the teacher only about texts that `opinions` lacks.
void apply_teacher(Examples& examples, const Reader& teacher, Opinions& opinions, const std::string& title);

std::vector<std::vector<Lesson>> lessons_of(const std::vector<Examples>& epochs, const Model& model,
                                            const Recipe& recipe);

// The examples must outlive the result.
Development read_held_out(const Corpus& held_out, const Reader& reader);

}  // namespace barb
