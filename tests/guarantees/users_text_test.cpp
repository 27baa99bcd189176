#include <zlib.h>

#include "core/error.hpp"
#include "core/text/text_file.hpp"
#include "tests/support/features.hpp"
#include "tests/support/pictures.hpp"

namespace test {
namespace {

using namespace nlohmann::literals;

class UsersText : public WorldTest {
 protected:
  /// Writes a gzip file with a member for each part.
  std::string gzipped(const std::string& name, const std::vector<std::string>& parts) {
    fs::remove(dir / name);
    for (const std::string& part : parts) {
      gzFile member = gzopen((dir / name).string().c_str(), "ab");
      gzwrite(member, part.data(), static_cast<unsigned>(part.size()));
      gzclose(member);
    }
    return name;
  }

  Json first_name(const Arguments& arguments) {
    return exported(Arguments{"export", "points"} + arguments)[0]["properties"]["name"];
  }

  std::string cyrillic = "name,x,z\n\xCC\xEE\xF1\xF2,1,2\n";  ///< Мост, in Windows-1251.
};

TEST_F(UsersText, AnyTextMayBeGzipped) {
  gzipped("a.csv.gz", {"[draft]\nx,z\n1,", "", "2\n30,4\n"});
  write(dir / "a.csv.gz", read(dir / "a.csv.gz") + std::string(9, '\0'));
  gzipped("zone", {R"({"vertices": [[0, 0], [20, 0], [20, 20], [0, 20]]})"});
  gzipped("maps", {R"([{"name": "m", "extent": 99}])"});
  gzipped("config", {"maps = 'maps'\nmap = 'm'\nzones = 'zone'\njson = true"});
  const Json result = run({"check", "points", "a.csv.gz", "--config", "config"}).json();
  EXPECT_EQ(result["total"], 2);
  EXPECT_EQ(each(result["off_map"], "/distance"), "[10]"_json);

  std::string long_text;
  for (int i = 0; i < 200'000; ++i) long_text += std::to_string(i * 7919 % 100'003);
  EXPECT_TRUE(tilewright::read_text_file(dir / gzipped("long", {long_text, long_text})) ==
              long_text + long_text);
}

TEST_F(UsersText, DamagedGzipAndOtherArchivesAreNamed) {
  const std::string whole = read(dir / gzipped("a.gz", {"x,z\n1,2\n"}));
  for (std::size_t size = 2; size < whole.size(); ++size)
    fails(1, {"export", "points", file("a.gz", whole.substr(0, size))}, {"a.gz: its gzip data is cut off"});
  std::string wrong_sum = whole;
  wrong_sum[whole.size() - 6] ^= 1;
  fails(1, {"export", "points", file("a.gz", wrong_sum)}, {"a.gz: its gzip data is damaged"});
  fails(1, {"export", "points", file("a.gz", whole + "3,4\n")}, {"other data follows"});
  fails(1, {"export", "points", file("a.xlsx", "PK\3\4\x81")}, {"a.xlsx: it is a workbook", "CSV"});
}

TEST_F(UsersText, GzipUnpacksOnlyUpToItsLimit) {
  const std::string megabyte = read(dir / gzipped("a.gz", {std::string(1'000'000, ' ')}));
  EXPECT_EQ(tilewright::read_text_file(dir / "a.gz", 1'000'000).size(), 1'000'000);
  EXPECT_THROW(tilewright::read_text_file(dir / "a.gz", 999'999), tilewright::InputError);
  std::string bomb;
  for (int i = 0; i < 900; ++i) bomb += megabyte;
  fails(1, {"export", "points", file("a.gz", bomb)}, {"a.gz: it unpacks to more than the limit of 250.0 MB"});
}

TEST_F(UsersText, TheEncodingIsNamedOrItsAssumptionAnnounced) {
  file("a.csv", cyrillic);
  EXPECT_EQ(first_name({"a.csv"}), "Ìîñò");
  warns({"export", "points", "a.csv", "-q"}, {"warning: a.csv", "Windows-1252", "--encoding"});
  EXPECT_EQ(first_name({"a.csv", "--encoding", "windows-1251"}), "Мост");
  EXPECT_EQ(run({"export", "points", "a.csv", "--encoding", "CP1251"}).err, "");
  EXPECT_EQ(first_name({gzipped("a.gz", {cyrillic}), "--config", file("c.toml", "encoding = 'cp1251'")}),
            "Мост");
  EXPECT_EQ(first_name({file("b.csv", "\xEF\xBB\xBFname,x,z\nМост,1,2"), "--config", "c.toml"}), "Мост");

  warns({"export", "points", file("b.csv", "name,x,z\nÉ,1,2"), "--config", "c.toml"}, {"looks like UTF-8"});
  fails(1, {"export", "points", "a.csv", "--encoding", "utf-8"}, {"a.csv: it is not utf-8 text"});
  for (const char* name : {"klingon", "utf-8//IGNORE"})
    fails(2, {"export", "points", "a.csv", "--encoding", name}, {"--encoding takes"});
}

TEST_F(UsersText, ATableOfMapsThatIsNotUtf8TakesTheEncoding) {
  file("maps.json", "[{\"name\": \"a\", \"title\": \"\xCC\xEE\xF1\xF2\", \"extent\": 300},]");
  warns({"maps", "--maps", "maps.json"}, {"warning: maps.json", "Windows-1252"});
  EXPECT_THAT(run({"maps", "--maps", "maps.json", "--encoding", "cp1251", "--json"}).out,
              testing::HasSubstr("Мост"));
}

TEST_F(UsersText, TheEncodingLeavesOurOwnFilesAndAUtf8ConfigAlone) {
  FlatCapture{}.save_to(dir / "shots");
  file("maps.json", "\xEF\xBB\xBF[{\"name\": \"île\", \"extent\": 300}]");
  file("c.toml", "maps = 'maps.json'\nmap = 'île'");
  ok({"crop", "shots", "work", "--pitch", "32", "--config", "c.toml", "--encoding", "cp1251"});
  ok({"lod", "work", "--encoding", "utf-16le"});
  ok({"compress", "work", "site", "--encoding", "cp1251"});
  ok({"export", "site", "site", "--encoding", "utf-16le"});
  EXPECT_THAT(read(dir / "site/map.json"), testing::HasSubstr("île"));
}

}  // namespace
}  // namespace test
