// Gives training texts the labels that no person gave them.
#pragma once

#include "trainer/data/corpus.hpp"
#include "trainer/learn/reader.hpp"
#include "trainer/recipe.hpp"

namespace barb {

// The finished runs that label each source.
using Teachers = std::map<std::string, std::vector<std::filesystem::path>>;

// Has the starting model read every text not known to be toxic. Those that it finds plainly clean teach
// little and need no teacher: they become clean, and the recipe keeps a share of them.
void sieve(Corpus& training, const Model& start, const Recipe& recipe, const Compute& compute,
           const std::filesystem::path& run);

// A teacher's opinions stay in its folder, for a resumed run or another student.
void consult_teachers(Corpus& training, const Teachers& teachers, const Compute& compute);

// The same with one teacher, for the examples that lack a label, and keeping nothing.
void fill_in_labels(Examples& examples, const Reader& teacher, const std::string& title);

}  // namespace barb
