namespace Lasthit;

/// <summary>Each death once and in order, across lost connections and restarts.</summary>
public sealed class DeathFeed : Subscription {
  private const int Page = 10_000;

  private readonly Action<DeathFeed>? onFork;
  private readonly Action<Death> tell;
  private bool startsAtNewest, hasForked;

  internal DeathFeed(
    Session session,
    Action<Death, DeathCursor> onDeath,
    DeathCursor? from,
    Action<DeathFeed>? onFork) : base(session) {
    (Cursor, startsAtNewest, this.onFork) = (from ?? new(0), from is null, onFork);
    tell = death => onDeath(death, Cursor = Cursor.At(death.Seq));
  }

  /// <summary>Stands behind the last death that the callback has been given.</summary>
  public DeathCursor Cursor { get; private set; }

  internal override void Attach(InfoResult server) {
    (Cursor, bool forks) = Cursor.In(server.Starts);
    if (startsAtNewest) {
      Subscribe(new() { Deaths = true }, result =>
        (Cursor, startsAtNewest) = (Cursor.At(result.LastDeath), false));
      return;
    }
    hasForked |= forks;
    CatchUp(server.LastDeath);
  }

  internal override void Receive(JsonReader notification) {
    var notice = notification.Message(new DeathsNotice());
    Accept(notice.Deaths, notice.Missed);
  }

  /// <summary>A subscription tells its backlog only after a tick, which may never come.</summary>
  private void CatchUp(long newest) =>
    Ask(new DeathsRequest { After = Cursor.After, Count = Page }, page => {
      if (hasForked) Tell(onFork, this);
      hasForked = false;
      Accept(page.Deaths, page.Missed);
      if (Ended.IsCompleted) return;
      if (page.Deaths.Count == Page || Cursor.After < newest) CatchUp(newest);
      else Subscribe(new() { Deaths = true, After = Cursor.After }, _ => { });
    });

  private void Accept(IReadOnlyList<Death> deaths, long missed) {
    Missed += missed;
    if (missed > 0) Cursor = Cursor.At(Cursor.After + missed);
    foreach (var death in deaths) Tell(tell, death);
  }
}
