namespace Lasthit;

/// <summary>Events from now on. The server keeps none for a reader that is away.</summary>
public sealed class CombatLog : Subscription {
  private readonly SubscribeRequest request;
  private readonly Action<CombatEvent> onEvent;

  internal CombatLog(Session session, SubscribeRequest request, Action<CombatEvent> onEvent)
    : base(session) => (this.request, this.onEvent) = (Copy(request), onEvent);

  internal override void Attach(InfoResult server) {
    if (Started.IsCompleted) Missed++;
    Subscribe(request, _ => { });
  }

  internal override void Receive(JsonReader notification) {
    var notice = notification.Message(new EventsNotice());
    Missed += notice.Missed;
    foreach (var entry in notice.Events) Tell(onEvent, entry);
  }
}
