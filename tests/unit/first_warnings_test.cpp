#include "pipeline/watch/first_warnings.hpp"

#include <gmock/gmock.h>

namespace tilewright {
namespace {

using testing::ElementsAre;

struct WarningList : Reporter {
  void warn(const std::string& message) override { messages.push_back(message); }
  std::vector<std::string> messages;
};

TEST(FirstWarnings, DropsRepeatsButNotWarningsThatDifferInANumber) {
  WarningList user;
  FirstWarnings warnings(user);
  for (const char* message : {"kept map_0_0.png", "kept map_0_100.png", "kept map_0_0.png"})
    warnings.warn(message);
  EXPECT_THAT(user.messages, ElementsAre("kept map_0_0.png", "kept map_0_100.png"));
}

TEST(FirstWarnings, ATopicIsHeardInTheFirstRoundThatWarnsOfIt) {
  WarningList user;
  FirstWarnings warnings(user);
  warnings.about("space");
  Reporter& second_round = warnings.about("space");
  second_round.warn("9 GB left");
  second_round.warn("on another disk too");
  warnings.about("space").warn("8 GB left");
  warnings.about("pitch").warn("another pitch");
  EXPECT_THAT(user.messages, ElementsAre("9 GB left", "on another disk too", "another pitch"));
}

}  // namespace
}  // namespace tilewright
