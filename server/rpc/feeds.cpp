#include "server/rpc/feeds.hpp"

namespace lasthit {

bool WindowFeed::tell(const TickEnd& /*end*/, NoticeWriter& writer) {
  if (!pace.allows(view->tick()) || view->rows() == last_sent) return false;
  if (std::exchange(last_sent, view->rows())->has_text_of(*view->rows())) return false;
  pace.last_told = view->tick();
  JsonWriter json = writer.open(WindowNotice::method, view->tick());
  json.raw(R"("monsters":)");
  last_sent->write(json);
  writer.close();
  return true;
}

bool DeltaFeed::tell(const TickEnd& /*end*/, NoticeWriter& writer) {
  if (!view->owes_changes()) return false;
  pace.last_told = view->tick();
  JsonWriter json = writer.open(ChangesNotice::method, view->tick());
  view->write_changes(json);
  writer.close();
  return true;
}

bool DeathFeed::tell(const TickEnd& end, NoticeWriter& writer) {
  if (last_sent >= end.moment.last_death) return false;
  const DeathPage page = end.world->deaths().page(last_sent, end.moment.last_death, limits::count);
  last_sent += page.missed + page.deaths.size();
  JsonWriter json = writer.open(DeathsNotice::method, end.moment.tick);
  json("deaths", page.deaths);
  json("missed", page.missed);
  writer.close();
  return true;
}

bool EventFeed::tell(const TickEnd& end, NoticeWriter& writer) {
  if (next >= end.events) return false;
  const EventLog& log = end.world->events();
  const uint64 missed = std::clamp(log.begin(), next, end.events) - next;
  const uint64 start = next += missed;
  const auto skip_to_wanted = [&] {
    while (next < end.events && ids && !ids->Contains(log.monster_of(next))) ++next;
    return next < end.events;
  };
  const bool is_owed = skip_to_wanted() || missed > 0;
  if (is_owed) {
    JsonWriter json = writer.open(EventsNotice::method, end.moment.tick);
    json("missed", missed);
    json.raw(R"("events":[)");
    for (int32 count = 0; count < limits::count && skip_to_wanted(); ++count) {
      json.value(log[next++]);
      json.raw(",");
    }
    json.close(']');
    writer.close();
  }
  if (ids) writer.charge(4 * static_cast<int64>(next - start));
  return is_owed;
}

}  // namespace lasthit
