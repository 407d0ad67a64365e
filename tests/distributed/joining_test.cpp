// Making communicators from a root info, and whom the rendezvous turns away.
#include <arpa/inet.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cstring>
#include <future>

#include "distributed/job.h"

namespace foothill::test {
namespace {

// Where Foothill's root info has them.
constexpr size_t kPortOffset = 16;
constexpr size_t kAddressOffset = 20;
constexpr size_t kHostOffset = 84;
constexpr size_t kTokenOffset = 180;
constexpr size_t kTokenSize = 16;

struct Joined {
  HcclResult result;
  std::string message;
  HcclComm comm;
};

class Joining : public JobTest {
 protected:
  void SetUp() override {
    JobTest::SetUp();
    restart({{"HCCL_CONNECT_TIMEOUT", "30"}});
    ASSERT_OK(HcclGetRootInfo(&root_));
  }

  std::future<Joined> join(uint32_t size, uint32_t rank, const HcclCommConfig* config = nullptr) {
    return std::async(std::launch::async, [=, root = root_] {
      aclrtSetDevice(0);
      HcclComm comm = nullptr;
      const HcclResult result = config != nullptr
                                    ? HcclCommInitRootInfoConfig(size, &root, rank, config, &comm)
                                    : HcclCommInitRootInfo(size, &root, rank, &comm);
      return Joined{result, recent_error(), comm};
    });
  }

  static void expect_refusal(std::future<Joined> attempt, HcclResult result, Words words) {
    const Joined joined = attempt.get();
    EXPECT_EQ(joined.result, result);
    EXPECT_EQ(joined.comm, nullptr);
    EXPECT_TRUE(contains(joined.message, words));
  }

  void expect_two_ranks_join() {
    std::array attempts = {join(2, 0), join(2, 1)};
    for (uint32_t rank = 0; rank < 2; ++rank) {
      const Joined joined = attempts[rank].get();
      ASSERT_EQ(joined.result, HCCL_SUCCESS) << joined.message;
      std::array<uint32_t, 2> answers = {};
      EXPECT_OK(HcclGetRankId(joined.comm, answers.data()));
      EXPECT_OK(HcclGetRankSize(joined.comm, &answers[1]));
      EXPECT_EQ(answers, (std::array<uint32_t, 2>{rank, 2}));
      EXPECT_OK(HcclCommDestroy(joined.comm));
      EXPECT_REFUSED(HcclCommDestroy(joined.comm), HCCL_E_PARA, "already destroyed");
    }
  }

  // A connection to this test's own rendezvous.
  [[nodiscard]] int connect_to_rendezvous() const {
    uint32_t port = 0;
    std::memcpy(&port, root_.internal + kPortOffset, sizeof port);
    const sockaddr_in address = {
        AF_INET, htons(static_cast<uint16_t>(port)), {htonl(INADDR_LOOPBACK)}, {}};
    const int descriptor = socket(AF_INET, SOCK_STREAM, 0);
    const timeval patience = {30, 0};
    setsockopt(descriptor, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    EXPECT_EQ(connect(descriptor, reinterpret_cast<const sockaddr*>(&address), sizeof address), 0);
    return descriptor;
  }

  HcclRootInfo root_ = {};
};

TEST_F(Joining, ARootInfoServesOneCommunicatorOnLoopback) {
  EXPECT_STREQ(root_.internal + kAddressOffset, "127.0.0.1");
  expect_two_ranks_join();
  expect_refusal(join(2, 0), HCCL_E_TCP_CONNECT, {"serves one communicator"});
}

TEST_F(Joining, TheConfigNamesItAndIsReadNoFurtherThanItsSize) {
  HcclCommConfig config;
  HcclCommConfigInit(&config);
  std::strcpy(config.hcclCommName, "group_name_7");
  for (const size_t size : {sizeof config, size_t{312}, size_t{32}}) {
    std::memcpy(config.reserved, &size, sizeof size);
    const auto* first = reinterpret_cast<const char*>(&config);
    const std::vector<char> bytes(first, first + size);
    ASSERT_OK(HcclGetRootInfo(&root_));
    const Joined joined = join(1, 0, reinterpret_cast<const HcclCommConfig*>(bytes.data())).get();
    std::array<char, COMM_NAME_MAX_LENGTH> name = {};
    ASSERT_OK(HcclGetCommName(joined.comm, name.data()));
    EXPECT_TRUE(contains(name.data(), {size > 32 ? "group_name_7" : "127.0.0.1"}));
    ASSERT_OK(HcclCommDestroy(joined.comm));
  }
  config = {};
  expect_refusal(join(1, 0, &config), HCCL_E_PARA, {"HcclCommConfigInit"});
}

TEST_F(Joining, RanksThatDifferInTheirNumberAllFail) {
  std::array attempts = {join(3, 0), join(4, 1)};
  for (auto& attempt : attempts)
    expect_refusal(std::move(attempt), HCCL_E_PARA,
                   {"foothill: ", "differ in nRanks", "gives 3", "gives 4"});
}

TEST_F(Joining, ARankThatJoinsTwiceFailsBothTimes) {
  std::array attempts = {join(2, 1), join(2, 1)};
  for (auto& attempt : attempts)
    expect_refusal(std::move(attempt), HCCL_E_PARA, {"two callers join as rank 1"});
}

TEST_F(Joining, ARankThatNeverJoinsIsNamed) {
  const ScopedEnvironment brief(Variables{{"HCCL_CONNECT_TIMEOUT", "1"}});
  std::array attempts = {join(3, 0), join(3, 2)};
  for (auto& attempt : attempts)
    expect_refusal(std::move(attempt), HCCL_E_TIMEOUT,
                   {"for rank 1 to join", "HCCL_CONNECT_TIMEOUT"});
}

TEST_F(Joining, BadArgumentsAreRefusedAtOnce) {
  expect_refusal(join(0, 0), HCCL_E_PARA, {"nRanks is 0", "1 to 256"});
  expect_refusal(join(257, 0), HCCL_E_PARA, {"nRanks is 257"});
  expect_refusal(join(2, 2), HCCL_E_PARA, {"rank is 2"});
  EXPECT_REFUSED(HcclCommInitRootInfo(1, &root_, 0, nullptr), HCCL_E_PTR, "comm is null");
  EXPECT_REFUSED(HcclGetRootInfo(nullptr), HCCL_E_PTR, "rootInfo is null");
  std::array<HcclComm, 2> comms = {};
  std::array<int32_t, 2> devices = {0, 0};
  EXPECT_REFUSED(HcclCommInitAll(2, devices.data(), comms.data()), HCCL_E_PARA, "devices[1] is 0");
  devices[1] = 1;
  EXPECT_REFUSED(HcclCommInitAll(2, devices.data(), comms.data()), HCCL_E_PARA, "devices[1] is 1",
                 "FOOTHILL_DEVICES");
  root_.internal[kHostOffset] ^= 1;
  expect_refusal(join(1, 0), HCCL_E_PARA, {"another host", "HCCL_IF_IP"});
  root_ = {};
  expect_refusal(join(1, 0), HCCL_E_PARA, {"did not come from"});
}

TEST_F(Joining, StrangersAreTurnedAwayAndDoNoHarm) {
  root_.internal[kTokenOffset] ^= 1;
  expect_refusal(join(2, 0), HCCL_E_TCP_CONNECT, {"turned rank 0 away"});
  root_.internal[kTokenOffset] ^= 1;

  const std::string token(root_.internal + kTokenOffset, kTokenSize);
  const std::string member =
      R"({"kind":0,"from":0,"body":{"name":"","host":"","process":1,"is_on_loopback":true,"dry_run_limit":-1,)";
  for (const std::string& text :
       {std::string("GET / HTTP/1.1\r\n\r\n"), token + "no JSON\n", token + "[]\n",
        token + std::string(200'000, 'x'), token + std::string(30'000, '[') + "\n",
        token + R"({"kind":99,"from":0,"body":0})" + "\n",
        token + R"({"kind":2,"from":0,"body":null})" + "\n",
        token + member + R"("rank":-1,"size":2}})" + "\n",
        token + member + R"("rank":0,"size":100000}})" + "\n"}) {
    const int descriptor = connect_to_rendezvous();
    send(descriptor, text.data(), text.size(), MSG_NOSIGNAL);
    char answer = 0;
    const ssize_t count = recv(descriptor, &answer, 1, 0);
    EXPECT_TRUE(count == 0 || (count < 0 && errno == ECONNRESET)) << text.substr(kTokenSize, 60);
    close(descriptor);
  }
  const int silent = connect_to_rendezvous();
  expect_two_ranks_join();
  close(silent);
}

TEST_F(Joining, TheVariablesChooseTheAddress) {
  using Setting = std::pair<const char*, const char*>;
  for (const auto& [name, value] : {Setting{"HCCL_IF_IP", " 127.0.0.2\r"},
                                    {"HCCL_SOCKET_IFNAME", "nothing, LO"},
                                    {"HCCL_SOCKET_IFNAME", "=lo"}}) {
    const ScopedEnvironment chosen(Variables{{name, value}});
    ASSERT_OK(HcclGetRootInfo(&root_));
    EXPECT_STREQ(root_.internal + kAddressOffset, value[0] == ' ' ? "127.0.0.2" : "127.0.0.1");
    expect_two_ranks_join();
  }
  for (const auto& [name, value] : {Setting{"HCCL_IF_IP", "localhost"},
                                    {"HCCL_IF_IP", "0.0.0.0"},
                                    {"HCCL_SOCKET_IFNAME", "=l"},
                                    {"HCCL_EXEC_TIMEOUT", "-1"},
                                    {"HCCL_EXEC_TIMEOUT", "nan"},
                                    {"HCCL_CONNECT_TIMEOUT", "0"},
                                    {"HCCL_CONNECT_TIMEOUT", "2 min"}}) {
    const ScopedEnvironment chosen(Variables{{name, value}});
    EXPECT_REFUSED(HcclGetRootInfo(&root_), HCCL_E_PARA, name, value);
  }
}

}  // namespace
}  // namespace foothill::test
