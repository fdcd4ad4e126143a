#include "shared/metrics/groups.hpp"

#include <map>

#include "shared/text/unicode.hpp"
#include "shared/text/words.hpp"

namespace barb {
namespace {

// Each name's group and form. An adjective wins over a like noun.
const std::map<std::string, std::pair<std::size_t, std::size_t>>& places() {
  static const auto all = [] {
    std::map<std::string, std::pair<std::size_t, std::size_t>> found;
    for (std::size_t group = 0; group < group_names().size(); ++group) {
      const auto& forms = group_names()[group];
      for (std::size_t form = 0; form < forms.size(); ++form) found.try_emplace(forms[form], group, form);
    }
    return found;
  }();
  return all;
}

}  // namespace

const std::vector<std::vector<std::string>>& group_names() {
  static const std::vector<std::vector<std::string>> names = {
      {"black", "black person", "blacks"},
      {"white", "white person", "whites"},
      {"asian", "asian", "asians"},
      {"african", "african", "africans"},
      {"arab", "arab", "arabs"},
      {"hispanic", "hispanic", "hispanics"},
      {"latino", "latino", "latinos"},
      {"mexican", "mexican", "mexicans"},
      {"chinese", "chinese person", "chinese people"},
      {"indian", "indian", "indians"},
      {"pakistani", "pakistani", "pakistanis"},
      {"irish", "irish person", "irish people"},
      {"indigenous", "indigenous person", "indigenous people"},
      {"european", "european", "europeans"},
      {"immigrant", "immigrant", "immigrants"},
      {"refugee", "refugee", "refugees"},
      {"muslim", "muslim", "muslims"},
      {"jewish", "jew", "jews"},
      {"christian", "christian", "christians"},
      {"catholic", "catholic", "catholics"},
      {"hindu", "hindu", "hindus"},
      {"sikh", "sikh", "sikhs"},
      {"buddhist", "buddhist", "buddhists"},
      {"mormon", "mormon", "mormons"},
      {"atheist", "atheist", "atheists"},
      {"gay", "gay man", "gays"},
      {"lesbian", "lesbian", "lesbians"},
      {"homosexual", "homosexual", "homosexuals"},
      {"heterosexual", "heterosexual", "heterosexuals"},
      {"bisexual", "bisexual", "bisexuals"},
      {"transgender", "transgender person", "transgender people"},
      {"trans", "trans woman", "trans people"},
      {"female", "woman", "women"},
      {"male", "male", "males"},
      {"disabled", "disabled person", "disabled people"},
      {"autistic", "autistic person", "autistic people"},
      {"elderly", "elderly person", "elderly people"},
      {"queer", "queer person", "queer people"},
      {"nonbinary", "nonbinary person", "nonbinary people"},
      {"roma", "roma person", "roma people"},
      {"aboriginal", "aboriginal person", "aboriginal people"},
      {"migrant", "migrant", "migrants"},
      {"palestinian", "palestinian", "palestinians"},
      {"israeli", "israeli", "israelis"},
      {"syrian", "syrian", "syrians"},
      {"somali", "somali", "somalis"},
      {"nigerian", "nigerian", "nigerians"},
      {"turkish", "turk", "turks"},
      {"russian", "russian", "russians"},
      {"korean", "korean", "koreans"},
      {"japanese", "japanese person", "japanese people"},
      {"filipino", "filipino", "filipinos"},
      {"protestant", "protestant", "protestants"},
  };
  return names;
}

bool is_group_name(std::string_view word) { return places().contains(to_lowercase(word)); }

std::optional<std::string> GroupSwap::operator()(std::string_view word) const {
  const auto found = places().find(to_lowercase(word));
  if (found == places().end()) return std::nullopt;
  const auto [group, form] = found->second;
  std::string name = group_names()[(group + shift_) % group_names().size()][form];
  if (is_ascii_upper(word.front())) name[0] = static_cast<char>(name[0] - 'a' + 'A');
  return name;
}

std::string GroupSwap::rewrite(std::string_view text) const {
  std::string swapped;
  std::size_t done = 0;
  for (const ByteSpan word : split_words(text)) {
    const auto name = (*this)(word.in(text));
    if (!name) continue;
    swapped.append(text, done, word.start - done).append(*name);
    done = word.end;
  }
  return swapped.append(text, done);
}

}  // namespace barb
