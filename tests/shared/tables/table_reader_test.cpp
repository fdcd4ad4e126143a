#include "shared/tables/table_reader.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/generators/catch_generators_range.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <random>

#include "tests/scratch_folder.hpp"

using namespace barb;
using namespace std::string_literals;
using Catch::Matchers::ContainsSubstring;
using Texts = std::vector<std::string>;

namespace {

// Each row's text, or "line N: error".
Texts texts_of(const std::filesystem::path& path, const TableOptions& options = {}) {
  TableReader table(path, options);
  const auto column = table.text_column();
  Texts texts;
  while (const auto row = table.next()) {
    texts.push_back(row->error.empty() ? row->cells[column]
                                       : "line " + std::to_string(row->line) + ": " + row->error);
  }
  return texts;
}

Texts texts(const std::string& name, const std::string& bytes, const TableOptions& options = {}) {
  const testing::ScratchFolder folder;
  return texts_of(folder.write(name, bytes), options);
}

}  // namespace

TEST_CASE("a table reads the same however it was saved", "[tables]") {
  const std::string name = GENERATE("posts.csv", "POSTS.CSV", "no-extension");
  const std::string bytes =
      GENERATE("id,text\n1,you idiot\n2,\"Café, ok\"\n", "id,text\r\n1,you idiot\r\n2,\"Café, ok\"",
               "id,text\r1,you idiot\r2,\"Café, ok\"\r", "id,text\r\n1,you idiot\n2,\"Café, ok\"\r\n\n  \n",
               "\xEF\xBB\xBFtext,id\nyou idiot,1\n\"Café, ok\",2\n",
               "ID;Comment Text \n1;you idiot\n;\n2;Café, ok\n;\n", "id\ttext\n1\tyou idiot\n2\tCafé, ok\n",
               "sep=;\nid;text\n1;you idiot\n2;Café, ok\n", "id, text\n1, you idiot\n2, \"Café, ok\"\n",
               "id,text,\n1,you idiot,\n2,\"Café, ok\",\n",
               "\"id\",\"text\"\n\"1\",\"you idiot\"\n\"2\",\"Café, ok\"\n",
               ",text\n0,you idiot\n1,\"Café, ok\"\n", "Comments,\n,\nid,text\n1,you idiot\n2,\"Café, ok\"\n",
               "Comments\nid,text\n1,you idiot\n2,\"Café, ok\"\n",
               "Exported,2026-01-04\nBy,forum\n\nid,text\n1,you idiot\n2,\"Café, ok\"\n",
               "text\nyou idiot\nCafé, ok\n");
  CAPTURE(name, bytes);
  CHECK(texts(name, bytes) == Texts{"you idiot", "Café, ok"});
}

TEST_CASE("cells are byte-exact", "[tables]") {
  CHECK(texts("a.csv", "text,n\n\" a\r\n\n\"\"b\"\" \",1\nbare\rreturn,2\n\"Hi\" she said,3\nnul\0 ,4\n"s) ==
        Texts{" a\r\n\n\"b\" ", "bare\rreturn", "\"Hi\" she said", "nul\0 "s});
  CHECK(texts("a.csv", "text\n\"\"\nb\n") == Texts{"", "b"});
  CHECK(texts("a.tsv", "text\tn\n\"open\t1\n\"both\" ends\t2\n") == Texts{"\"open", "\"both\" ends"});
  CHECK(texts("a.tsv", "text\tn\n\"a\t1\nb\"\t2\n", {.quoted = false}) == Texts{"\"a", "b\""});
}

TEST_CASE("any table that is written by the rules is read back", "[tables]") {
  std::mt19937 random(GENERATE(range(0U, 40U)));
  const Texts pieces = {"a", " ", ",", ";", "\t", "\"", "\n", "\r\n", "\r", "é", "text"};
  const std::string& separator = pieces[2 + random() % 3];
  std::string file = "id" + separator + "text\n";
  Texts written(30);
  for (auto& text : written) {
    file += "7" + separator + '"';
    for (auto count = random() % 8; count > 0; --count) {
      const auto& piece = pieces[random() % pieces.size()];
      text += piece;
      file += piece == "\"" ? "\"\"" : piece;
    }
    file += "\"\n";
  }
  CAPTURE(file);
  CHECK(texts("a.csv", file) == written);
}

TEST_CASE("a bad row is named by its line and spoils no other", "[tables]") {
  CHECK(texts("a.csv",
              "id,text\n1,\"two\nlines\"\n2,a,b\n3\n4,\"open\n5,five\n6,\"six\"\n7,caf\xE9\n8,\"cut") ==
        Texts{"two\nlines", "line 4: the row has 3 cells and the table has 2 columns",
              "line 5: the row has 1 cell and the table has 2 columns",
              "line 6: a quoted cell is never closed", "five", "six",
              "line 9: the row is not UTF-8; name the file's encoding, as in --encoding windows-1252",
              "line 10: a quoted cell is never closed"});
  CHECK(texts("a.txt", std::string(max_row_bytes + 1, 'a') + "\nb\n", {.format = TableFormat::lines}) ==
        Texts{"line 1: the row is over the limit of 16 MiB", "b"});
}

TEST_CASE("plain text is one post a line, commas and all", "[tables]") {
  CHECK(texts("a.txt", "Well, hello\n\n\"Oh, you\n\n \n") == Texts{"Well, hello", "", "\"Oh, you"});
  CHECK(texts("a.txt", "Nice, post\n") == Texts{"Nice, post"});
  CHECK(texts("a.txt", "[removed]\n{ok}\n") == Texts{"[removed]", "{ok}"});
  CHECK(texts("a.txt", "").empty());
}

TEST_CASE("the text column is found when it is obvious", "[tables]") {
  CHECK(texts("a.csv", "kind,Kommentar\ncomment,das ist gut\n") == Texts{"das ist gut"});
  CHECK(texts("a.csv", "a,b\nx,y\n", {.text_column = "B"}) == Texts{"y"});
  CHECK(texts("a.csv", "t1;so it goes\n", {.columns = {"id", "text"}}) == Texts{"so it goes"});
  CHECK_THROWS_WITH(texts("a.csv", "a,b\nx y z,x y z\n"), ContainsSubstring("name one of \"a\", \"b\""));
  CHECK_THROWS_WITH(texts("a.csv", "1,you idiot\n2,so it goes\n"), ContainsSubstring("no header"));
  CHECK_THROWS_WITH(texts("a.csv", "a,b\n", {.text_column = "c"}),
                    ContainsSubstring("no column is named \"c\""));
}

TEST_CASE("JSON rows bring their own columns", "[tables]") {
  const testing::ScratchFolder folder;
  TableReader table(
      folder.write("a", "{\"text\":\"a\\u00e9\",\"n\":null}\n\n{\"spans\":[1,2],\"text\":\"b\"}\n"));
  CHECK(table.next().value().cells == Texts{"aé", ""});
  CHECK(table.next().value().cells == Texts{"b", "", "[1,2]"});
  CHECK(table.columns() == Texts{"text", "n", "spans"});

  CHECK(texts("a.json", "[\n {\"text\": \"a\\\"],\"},\n 3,\n \"b\"\n]\n") ==
        Texts{"a\"],", "line 3: the row is not a JSON object", "b"});
  CHECK(texts("a.jsonl", "{\"text\":" + std::string(100'000, '[') + "\n{\"text\":\"b\"}") ==
        Texts{"line 1: the JSON is nested over 64 deep", "b"});
  CHECK_THAT(texts("a.jsonl", "{\"text\":\"secret\n{\"text\":\"b\"}")[0],
             ContainsSubstring("line 1: invalid JSON") && !ContainsSubstring("secret"));
  CHECK_THROWS_WITH(texts("a.json", "[{\"text\":\"a\"},"), ContainsSubstring("cut short"));
}

TEST_CASE("gzip and other encodings", "[tables]") {
  const testing::ScratchFolder folder;
  const auto plain = folder.write("a.csv", "n,text\n1,caf\xE9\n");
  CHECK(texts_of(plain, {.encoding = "windows-1252"}) == Texts{"café"});
  CHECK_THROWS_WITH(texts_of(plain, {.encoding = "klingon"}), ContainsSubstring("unknown encoding"));
  CHECK(texts("a.txt", "\xFF\xFEh\0\xE9\0\r\0\n\0"s) == Texts{"hé"});

  const auto gzipped =
      "\x1F\x8B\x08\0\0\0\0\0\x02\x03\xCB\xC8\xE4\x02\0\x7A\x7A\x6F\xED\x03\0\0\0"s;  // "hi\n"
  CHECK(texts("a.gz", gzipped + gzipped) == Texts{"hi", "hi"});
  CHECK_THROWS_WITH(texts("a.gz", gzipped.substr(0, 16)),
                    ContainsSubstring("a.gz: the gzip data is cut short"));
}

TEST_CASE("an unreadable file is named", "[tables]") {
  CHECK_THROWS_WITH(texts_of("/no/such.csv"), "/no/such.csv: cannot read: No such file or directory");
  CHECK_THROWS_WITH(texts_of("/"), "/: cannot read: Is a directory");
  CHECK_THROWS_WITH(texts("a.csv", ""), ContainsSubstring("a.csv: the file is empty"));
}
