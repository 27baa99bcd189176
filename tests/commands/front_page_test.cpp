#include "tests/support/pictures.hpp"
#include "tests/support/program.hpp"

namespace test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

class FrontPage : public ProgramTest {
 protected:
  static constexpr const char* link_back = R"(href="../index.html")";

  void SetUp() override {
    // Red in the north-west, and blue elsewhere.
    cv::Mat3b picture(200, 200, cv::Vec3b(0, 0, 200));
    picture(cv::Rect(0, 0, 100, 100)) = cv::Vec3b(200, 0, 0);
    save(dir / "map.png", picture);
  }

  void build(const std::string& name, const Arguments& more = {}) {
    ok(Arguments{"build", "map.png", "maps/" + name, "--extent", "200", "--tile-size", "64", "--work",
                 "work/" + name} +
       more);
  }

  const Arguments index{"export", "index", "maps"};
};

TEST_F(FrontPage, ListsEachMapByItsTitleAndKeepsAllNamesText) {
  const std::string odd = is_windows ? "a #1 &ü'%" : "a #1 <ü>%";
  build(odd, {"--title", "Zeta <b>&amp;", "--description", "\"Caches\" <i>"});
  build("beta");
  write(dir / "maps/notes/index.html", "mine");
  EXPECT_EQ(ok(index)["maps"],
            Json({{{"folder", "beta"}, {"title", "beta"}}, {{"folder", odd}, {"title", "Zeta <b>&amp;"}}}));
  const std::string page = read(dir / "maps/index.html");
  EXPECT_THAT(page, HasSubstr(is_windows ? R"(href="a%20%231%20%26%C3%BC%27%25/index.html")"
                                         : R"(href="a%20%231%20%3C%C3%BC%3E%25/index.html")"));
  EXPECT_THAT(page, HasSubstr("<h2>Zeta &lt;b&gt;&amp;amp;</h2><p>&quot;Caches&quot; &lt;i&gt;</p>"));
  EXPECT_EQ(read(dir / "maps/notes/index.html"), "mine");
  ok({"check", "site", "maps"});
}

TEST_F(FrontPage, SaysWhatARunWithFewerOptionsTakesAway) {
  build("beta");
  ok(index + Arguments{"--title", "Ours", "--description", "All our maps"});
  EXPECT_THAT(run(index + Arguments{"--title", "Theirs", "--description", "All"}).err,
              Not(HasSubstr("loses")));
  EXPECT_THAT(run(index).err, HasSubstr("the front page loses what --title, --description gave it before"));
  EXPECT_THAT(run(index).err, Not(HasSubstr("loses")));
}

TEST_F(FrontPage, AThumbnailShowsTheMapNorthUpFromAnyFormOfSite) {
  const std::vector<Arguments> forms{{}, {"--layout", "enfusion"}, {"--archive"}, {"--layer", "only"}};
  for (const Arguments& form : forms) {
    fs::remove_all(dir / "maps");
    fs::remove_all(dir / "work");
    build("a", form);
    ok(index);
    const fs::path folder = dir / "maps/viewer/thumbnails";
    const cv::Mat3b thumbnail = load(folder / files_in(folder).at(0));
    const auto colour_at = [&](double east, double south) {
      return cv::Vec3d(thumbnail(cvRound(south * thumbnail.rows), cvRound(east * thumbnail.cols)));
    };
    EXPECT_LT(cv::norm(colour_at(0.46, 0.46) - cv::Vec3d(200, 0, 0)), 30);
    EXPECT_LT(cv::norm(colour_at(0.54, 0.46) - cv::Vec3d(0, 0, 200)), 30);
    EXPECT_LT(cv::norm(colour_at(0.46, 0.54) - cv::Vec3d(0, 0, 200)), 30);
  }
}

TEST_F(FrontPage, AMapLinksBackAlsoAfterItIsBuiltAgain) {
  build("a");
  EXPECT_THAT(read(dir / "maps/a/index.html"), Not(HasSubstr(link_back)));
  ok(index);
  const std::string linked = read(dir / "maps/a/index.html");
  EXPECT_THAT(linked, HasSubstr(link_back));

  const Snapshot before = write_marks(dir / "maps");
  build("a");
  ok(index);
  EXPECT_THAT(differences(before, write_marks(dir / "maps")), IsEmpty());

  fs::remove_all(dir / "maps/a");
  build("a");
  EXPECT_EQ(read(dir / "maps/a/index.html"), linked);
}

TEST_F(FrontPage, NeverReplacesAUsersPage) {
  build("a");
  write(dir / "maps/index.html", "mine");
  const Snapshot before = snapshot(dir / "maps");
  fails(1, index, {"maps/index.html", "Move it away"});
  EXPECT_THAT(differences(before, snapshot(dir / "maps")), IsEmpty());

  fs::remove(dir / "maps/index.html");
  write(dir / "maps/a/index.html", "<title>Mine</title>");
  warns(index, {"maps/a/index.html", "left alone"});
  EXPECT_EQ(read(dir / "maps/a/index.html"), "<title>Mine</title>");

  const std::string edited = read(dir / "maps/index.html") + "mine";
  write(dir / "maps/index.html", edited);
  fails(1, index, {"maps/index.html", "changed"});
  fails(1, {"build", "map.png", "maps", "--extent", "200"}, {"front page"});
  EXPECT_EQ(read(dir / "maps/index.html"), edited);
}

TEST_F(FrontPage, RefusesAFolderWithoutMapsAndAMapItself) {
  fails(1, index, {"maps"});
  EXPECT_FALSE(fs::exists(dir / "maps"));
  build("a");
  fails(1, {"export", "index", "maps/a"}, {"is a map itself"});
  fails(1, {"export", "index", "work"}, {"has no map"});
}

TEST_F(FrontPage, CheckSiteCoversEveryMapAndTheWholeUpload) {
  build("a");
  build("b c");
  ok(index);
  const Json whole = ok({"check", "site", "maps"});
  EXPECT_EQ(whole["files"], files_in(dir / "maps").size());
  EXPECT_EQ(whole["tiles"], 2 * files_in(dir / "maps/a/tiles").size());

  fs::remove(dir / "maps/a/tiles/0/0/0.jpg");
  fs::remove_all(dir / "maps/b c");
  const Outcome outcome = run({"check", "site", "maps", "--json"});
  EXPECT_EQ(outcome.code, 3);
  EXPECT_THAT(outcome.json()["missing"], ElementsAre("a/tiles/0/0/0.jpg", "b c/index.html"));
}

}  // namespace
}  // namespace test
