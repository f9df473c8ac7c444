// Each misuse runs in a child process, which must abort with a message that names it.
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <functional>

#include "tests/containers/support.hpp"

namespace lasthit {
namespace {

[[noreturn]] void run_as_child(const std::function<void()>& misuse, int errors) noexcept {
  const rlimit no_core{0, 0};
  setrlimit(RLIMIT_CORE, &no_core);
  std::signal(SIGABRT, SIG_DFL);  // Or doctest would report the abort as a crash.
  dup2(errors, STDERR_FILENO);
  misuse();
  _exit(0);
}

/// What misuse wrote to stderr before it aborted.
std::string last_words(const std::function<void()>& misuse) {
  std::array<int, 2> ends{};
  REQUIRE(pipe(ends.data()) == 0);
  const pid_t child = fork();
  if (child == 0) run_as_child(misuse, ends[1]);
  close(ends[1]);
  std::string words;
  for (char byte = 0; read(ends[0], &byte, 1) == 1;) words += byte;
  close(ends[0]);
  int status = 0;
  REQUIRE(child > 0);
  REQUIRE(waitpid(child, &status, 0) == child);
  return WIFSIGNALED(status) && WTERMSIG(status) == SIGABRT ? words : "no abort: " + words;
}

#define CHECK_STOPS(statement, message) \
  CHECK(last_words([&] { statement; }) == "lasthit: " message "\n")

TEST_CASE("a bad index stops with the index and the size") {
  TArray<int32> array{1, 2};
  const FString text = "ab";
  CHECK_STOPS(array[2], "TArray::operator[]: index 2 is out of bounds for a size of 2");
  CHECK_STOPS(std::as_const(array)[-1],
              "TArray::operator[]: index -1 is out of bounds for a size of 2");
  CHECK_STOPS(array.Last(2), "TArray::Last: index 2 is out of bounds for a size of 2");
  CHECK_STOPS(array.Swap(0, 2), "TArray::Swap: index 2 is out of bounds for a size of 2");
  CHECK_STOPS(array.Insert(0, 3), "TArray::Insert: index 3 is out of bounds for a size of 2");
  CHECK_STOPS(array.RemoveAt(1, 2), "TArray::RemoveAt: index 2 is out of bounds for a size of 2");
  CHECK_STOPS(array.RemoveAtSwap(2),
              "TArray::RemoveAtSwap: index 2 is out of bounds for a size of 2");
  CHECK_STOPS(array.HeapRemoveAt(2),
              "TArray::HeapRemoveAt: index 2 is out of bounds for a size of 2");
  CHECK_STOPS(text[2], "FString::operator[]: index 2 is out of bounds for a size of 2");
}

TEST_CASE("taking from an empty array or heap stops") {
  TArray<int32> array;
  int32 out = 0;
  CHECK_STOPS(array.Pop(), "TArray::Pop: the array is empty");
  CHECK_STOPS(array.Top(), "TArray::Last: index 0 is out of bounds for a size of 0");
  CHECK_STOPS(array.HeapTop(), "TArray::HeapTop: the heap is empty");
  CHECK_STOPS(array.HeapPop(out), "TArray::HeapPop: the heap is empty");
  CHECK_STOPS(array.HeapPopDiscard(), "TArray::HeapPopDiscard: the heap is empty");
}

TEST_CASE("a negative count stops") {
  TArray<int32> array{1};
  CHECK_STOPS(array.Empty(-1), "TArray::Empty: the count is negative");
  CHECK_STOPS(array.Reset(-1), "TArray::Reset: the count is negative");
  CHECK_STOPS(array.Reserve(-1), "TArray::Reserve: the count is negative");
  CHECK_STOPS(array.SetNum(-1), "TArray::SetNum: the count is negative");
  CHECK_STOPS(array.Init(0, -1), "TArray::Init: the count is negative");
  CHECK_STOPS(array.AddDefaulted(-1), "TArray::AddDefaulted: the count is negative");
  CHECK_STOPS(array.AddZeroed(-1), "TArray::AddZeroed: the count is negative");
  CHECK_STOPS(array.Append(array.GetData(), -1), "TArray::Append: the count is negative");
  CHECK_STOPS(array.RemoveAt(0, -1), "TArray::RemoveAt: the count is negative");
  CHECK_STOPS(TSet<int32>().Reserve(-1), "TSparseArray::Reserve: the count is negative");
  CHECK_STOPS(TSet<int32>().Empty(-1), "TSparseArray::Empty: the count is negative");
  CHECK_STOPS(FString().Reserve(-1), "FString: the count is negative");
}

TEST_CASE("a size that no int32 holds stops") {
  TArray<uint8> array{1};
  CHECK_STOPS(array.AddUninitialized(INT32_MAX),
              "TArray::AddUninitialized: more than 2^31-1 items");
  CHECK_STOPS(array.Append(array.GetData(), int64{1} << 32),
              "TArray::Append: more than 2^31-1 items");
  CHECK_STOPS(FString().Reserve(INT32_MAX), "FString: more than 2^31-1 items");
}

TEST_CASE("appending from null, or moving an array into itself, stops") {
  TArray<int32> array{1};
  CHECK_STOPS(array.Append(nullptr, 1), "TArray::Append: the items are null");
  CHECK_STOPS(array.Append(MoveTemp(array)),
              "TArray::Append: an array cannot be moved into itself");
}

TEST_CASE("using a hole stops") {
  TSparseArray<int32> sparse{1, 2};
  sparse.RemoveAt(0);
  CHECK_STOPS(sparse[0], "TSparseArray::operator[]: the index is a hole");
  CHECK_STOPS(sparse.RemoveAt(0), "TSparseArray::RemoveAt: the index is a hole");
  CHECK_STOPS(sparse[2], "TSparseArray::operator[]: index 2 is out of bounds for a size of 2");

  TSet<int32> set;
  const FSetElementId stale = set.Add(1);
  set.Remove(1);
  CHECK_STOPS(set[stale], "TSparseArray::operator[]: the index is a hole");
  CHECK_STOPS(set.Remove(stale), "TSparseArray::operator[]: the index is a hole");
}

TEST_CASE("a missing key stops a checked look-up") {
  TMap<FString, int32> map{{"here", 1}};
  CHECK_STOPS(map["gone"], "TMap::FindChecked: the key is not in the map");
  CHECK_STOPS(map.FindChecked("gone"), "TMap::FindChecked: the key is not in the map");
  CHECK_STOPS(map.FindAndRemoveChecked("gone"),
              "TMap::FindAndRemoveChecked: the key is not in the map");
}

TEST_CASE("an iterator's item cannot be removed twice") {
  TArray<int32> array{1, 2};
  auto it = array.CreateIterator();
  it.RemoveCurrent();
  CHECK_STOPS(it.RemoveCurrent(), "TArray iterator: the current item was removed");
}

#if LASTHIT_CHECKED_ITERATORS
TEST_CASE("resizing inside a ranged-for stops a checked build") {
  TArray<int32> array{1, 2};
  TSet<int32> set{1, 2};
  TMap<int32, int32> map{{1, 1}, {2, 2}};
  CHECK_STOPS(for (const int32 item : array) array.Add(item),
              "TArray: resized during iteration; use RemoveCurrent");
  CHECK_STOPS(for (const int32 item : array) array.Remove(item),
              "TArray: resized during iteration; use RemoveCurrent");
  CHECK_STOPS(for (const int32 item : set) set.Remove(item),
              "container: resized during iteration; use RemoveCurrent");
  CHECK_STOPS(for (const auto& pair : map) map.Add(pair.Key + 2),
              "container: resized during iteration; use RemoveCurrent");
}
#endif

}  // namespace
}  // namespace lasthit
