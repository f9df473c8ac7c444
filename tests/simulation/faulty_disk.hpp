// The data folder of a simulation, and what goes wrong with it.
#pragma once

#include "tests/server/store/fake_folder.hpp"
#include "tests/simulation/support.hpp"

namespace lasthit::simulation {

/// Thrown in the middle of the server's work on the disk. No handler there catches it.
struct ProcessDies {};

class FaultyDisk {
 public:
  FaultyDisk(const test::Image& image, Dice& dice) : dice_(&dice) { load(image); }

  test::FakeFolder& folder() { return *folder_; }
  /// Whether an error may have been reported since it was last mended.
  bool is_faulty() const { return is_faulty_; }

  /// One operation soon fails, and most often a sync. Or all do from then on.
  void fail_soon() {
    is_faulty_ = true;
    folder_->inject(
        {.at = dice_->below(6),
         .lasts = dice_->one_in(4),
         .only = dice_->one_of({"sync", "sync fake/journal", "snapshot", "write", ""})});
  }
  void fill_up() {
    is_faulty_ = true;
    folder_->capacity = folder_->used_bytes() + dice_->below(3'000);
  }
  /// The process dies at one of the next few operations. That may be halfway through a record.
  void die_soon() {
    operations_left_ = 1 + dice_->below(30);
    if (dice_->one_in(2)) folder_->limit_writes_to(1 + dice_->below(200));
  }
  void mend() {
    is_faulty_ = false;
    operations_left_ = 0;
    folder_->inject({});
    folder_->capacity = UINT64_MAX;
    folder_->limit_writes_to(SIZE_MAX);
  }

  /// Keeps what was synced, and some of the rest. No server may be running.
  void cut_power() {
    const std::set<test::Image> images = folder_->crash_now().power_cuts;
    load(*std::next(images.begin(), static_cast<std::ptrdiff_t>(dice_->below(images.size()))));
  }

 private:
  void load(const test::Image& image) {
    folder_ = std::make_unique<test::FakeFolder>(image);
    folder_->before_operation = [this] {
      if (operations_left_ > 0 && --operations_left_ == 0) throw ProcessDies();
    };
    mend();
  }

  Dice* dice_;
  std::unique_ptr<test::FakeFolder> folder_;
  std::size_t operations_left_ = 0;
  bool is_faulty_ = false;
};

}  // namespace lasthit::simulation
