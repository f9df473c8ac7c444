// Lua compares text and writes numbers by the C library's locale, which a game may have changed.
// This gives the thread the plain one for a scope.
#pragma once

#include <clocale>

namespace lasthit {

#ifdef _WIN32
/// There a thread has no locale of its own.
class ClassicLocale {};
#else
class ClassicLocale {
 public:
  ~ClassicLocale() { uselocale(before_); }

 private:
  static locale_t classic() {
    static auto* const locale = newlocale(LC_ALL_MASK, "C", nullptr);
    return locale;
  }

  locale_t before_ = uselocale(classic());
};
#endif

}  // namespace lasthit
