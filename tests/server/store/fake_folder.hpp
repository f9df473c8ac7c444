// A data folder in memory that knows which of its bytes and names are synced, fails on request,
// and remembers what a crash would have left after each operation.
#pragma once

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <map>
#include <set>
#include <sstream>
#include <system_error>
#include <vector>

#include "server/store/folder.hpp"

namespace lasthit::test {

/// Each file's bytes, by name.
using Image = std::map<std::string, std::string>;

inline Image image_of_folder(const std::filesystem::path& path) {
  Image image;
  for (const auto& file : std::filesystem::directory_iterator(path)) {
    const std::ifstream bytes(file.path(), std::ios::binary);
    image[file.path().filename()] = (std::ostringstream() << bytes.rdbuf()).str();
  }
  return image;
}

/// How many of a test's writes must outlive each kind of crash.
struct Promise {
  size_t after_kill = 0;
  size_t after_power_cut = 0;
};

struct CrashPoint {
  std::string after;  ///< The last operation.
  Promise promise;
  Image killed;
  std::set<Image> power_cuts;
};

/// Operations are those that change the folder or sync it, and count from 0.
struct Fault {
  size_t at = SIZE_MAX;
  int error = EIO;
  bool lasts = false;  ///< Every later operation fails too.
  std::string only;    ///< Counts only operations whose description holds this.
};

class FakeFolder final : public Folder {
 public:
  explicit FakeFolder(const Image& image = {}) {
    for (const auto& [name, bytes] : image) names_[name] = std::make_shared<Node>(bytes, bytes);
    synced_names_ = names_;
  }

  std::string path_of(const std::string& name) const override { return "fake/" + name; }

  TArray<std::string> list() const override {
    TArray<std::string> names;
    for (const auto& [name, node] : names_) names.Add(name);
    return names;
  }

  bool has(const std::string& name) const override { return names_.contains(name); }

  Contents read(const std::string& name) const override {
    Contents contents{find(name)->bytes};
    if (const auto bad = unreadable.find(name); bad != unreadable.end()) {
      contents.unreadable_at = bad->second;
      std::ranges::fill(std::span(contents.bytes).subspan(bad->second).first(20), '\0');
    }
    return contents;
  }

  uint64 free_bytes() const override { return capacity - std::min(capacity, used_bytes()); }

  std::shared_ptr<File> open(const std::string& name) override {
    std::shared_ptr<Node> node;
    operate("open", name,
            [&] { node = names_.try_emplace(name, std::make_shared<Node>()).first->second; });
    return std::make_shared<FakeFile>(*this, name, node);
  }

  void rename(const std::string& from, const std::string& to) override {
    operate("rename", from, [&] {
      names_[to] = find(from);
      names_.erase(from);
    });
  }

  void remove(const std::string& name) override {
    operate("remove", name, [&] { names_.erase(name); });
  }

  void sync() override {
    operate("sync", "", [&] { synced_names_ = names_; });
  }

  // The test's side.

  uint64 capacity = UINT64_MAX;
  /// By file, the offset of 20 bytes that cannot be read.
  std::map<std::string, uint64> unreadable;
  /// It may throw, to end the process there.
  std::function<void()> before_operation;

  /// Whether a failed sync has dropped bytes of a file that is still there.
  bool has_hole() const {
    const auto dropped = [](const auto& file) { return !file.second->dropped.empty(); };
    return std::ranges::any_of(names_, dropped) || std::ranges::any_of(synced_names_, dropped);
  }
  uint64 used_bytes() const {
    uint64 used = 0;
    for (const auto& [name, node] : names_) used += node->bytes.size();
    return used;
  }

  void limit_writes_to(size_t bytes) { longest_write_ = bytes; }

  void inject(const Fault& fault) {
    fault_ = fault;
    counted_ = 0;
  }

  bool has_failed() const { return counted_ > fault_.at; }

  /// Holds for the crash points from now on.
  void promise(const Promise& promise) {
    promise_ = promise;
    if (!watched_.empty()) watched_.back().promise = promise;
  }

  Image image() const { return image_of(names_, Unsynced::Cached); }

  CrashPoint crash_now() const { return crash_point("the last operation"); }

  /// From now on, keeps a crash point after each operation.
  void watch() { watched_ = {crash_point("no operation")}; }

  std::vector<CrashPoint> crash_points() const { return watched_; }

 private:
  struct Node {
    explicit Node(std::string now = {}, std::string on_disk = {})
        : bytes(std::move(now)), synced(std::move(on_disk)) {}

    std::string bytes;
    std::string synced;
    /// What a failed sync dropped, as offset and length. As on Linux, it can still be read, and no
    /// later sync writes it.
    std::vector<std::pair<size_t, size_t>> dropped;

    std::string as_synced() const {
      std::string on_disk = bytes;
      for (const auto& [offset, length] : dropped) {
        for (size_t at = offset; at < std::min(offset + length, bytes.size()); ++at)
          on_disk[at] = 0;
      }
      return on_disk;
    }
    void drop_unsynced() {
      if (bytes.size() > synced.size())
        dropped.emplace_back(synced.size(), bytes.size() - synced.size());
    }
  };
  using Names = std::map<std::string, std::shared_ptr<Node>>;
  enum class Unsynced : uint8 { Cached, Kept, Lost, HalfKept, Zeroed };

  class FakeFile final : public File {
   public:
    FakeFile(FakeFolder& folder, std::string name, std::shared_ptr<Node> node)
        : folder_(&folder), name_(std::move(name)), node_(std::move(node)) {}

    std::size_t write_some(std::string_view bytes) override {
      folder_->operate("write", name_, [&] {
        bytes = bytes.substr(0, std::min(folder_->longest_write_, folder_->free_bytes()));
        if (bytes.empty()) folder_->fail(name_, ENOSPC);
        node_->bytes += bytes;
      });
      return bytes.size();
    }
    bool is_intact(const std::string& name, uint64 length) const override {
      return folder_->has(name) && folder_->find(name) == node_ && node_->bytes.size() == length;
    }
    Contents read() const override { return {node_->bytes}; }
    void truncate(uint64 length) override {
      folder_->operate("truncate", name_, [&] { node_->bytes.resize(length); });
    }
    void sync() override try {
      folder_->operate("sync", name_, [&] { node_->synced = node_->as_synced(); });
    } catch (const StorageError&) {
      node_->drop_unsynced();
      throw;
    }

   private:
    FakeFolder* folder_;
    std::string name_;
    std::shared_ptr<Node> node_;
  };

  [[noreturn]] void fail(const std::string& name, int error) const {
    throw StorageError(path_of(name) + ": " + std::generic_category().message(error));
  }

  std::shared_ptr<Node> find(const std::string& name) const {
    if (!names_.contains(name)) fail(name, ENOENT);
    return names_.at(name);
  }

  void operate(const std::string& verb, const std::string& name, const auto& change) {
    if (before_operation) before_operation();
    const std::string description = verb + " " + path_of(name);
    if (description.find(fault_.only) != std::string::npos) {
      const size_t number = counted_++;
      if (fault_.lasts ? number >= fault_.at : number == fault_.at) fail(name, fault_.error);
    }
    change();
    if (!watched_.empty()) watched_.push_back(crash_point(description));
  }

  static std::string bytes_of(const Node& node, Unsynced unsynced) {
    if (unsynced == Unsynced::Cached) return node.bytes;
    std::string bytes = node.as_synced();
    if (unsynced == Unsynced::Kept) return bytes;
    if (unsynced == Unsynced::Lost || !bytes.starts_with(node.synced)) return node.synced;
    const size_t pending = bytes.size() - node.synced.size();
    return node.synced + (unsynced == Unsynced::Zeroed
                              ? std::string(pending, '\0')
                              : bytes.substr(node.synced.size(), pending / 2));
  }

  static Image image_of(const Names& names, Unsynced unsynced) {
    Image image;
    for (const auto& [name, node] : names) image[name] = bytes_of(*node, unsynced);
    return image;
  }

  /// Of the changes of name since the last sync, the disk may have none, all, or any one.
  std::set<Names> names_after_power_cut() const {
    std::set<Names> choices{synced_names_, names_};
    for (const auto& [name, node] : names_) {
      Names with = synced_names_;
      std::erase_if(with, [&](const auto& other) { return other.second == node; });  // A rename.
      with[name] = node;
      choices.insert(with);
    }
    for (const auto& [name, node] : synced_names_) {
      Names without = synced_names_;
      const auto is_same = [&](const auto& other) {
        return other.first == name || other.second == node;
      };
      if (std::ranges::none_of(names_, is_same)) without.erase(name);
      choices.insert(without);
    }
    return choices;
  }

  CrashPoint crash_point(const std::string& after) const {
    using enum Unsynced;
    CrashPoint point{after, promise_, image_of(names_, Cached), {}};
    for (const Names& names : names_after_power_cut()) {
      for (const Unsynced unsynced : {Kept, Lost, HalfKept, Zeroed}) {
        point.power_cuts.insert(image_of(names, unsynced));
      }
    }
    return point;
  }

  Names names_;
  Names synced_names_;
  size_t longest_write_ = SIZE_MAX;
  Fault fault_;
  size_t counted_ = 0;
  Promise promise_;
  std::vector<CrashPoint> watched_;
};

}  // namespace lasthit::test
