namespace Lasthit;

/// <summary>How a view has just changed. It lasts until the callback returns.</summary>
public sealed class ViewChange {
  internal ViewChange(LiveView view) => View = view;

  public LiveView View { get; }
  public List<long> Entered { get; } = [];
  public List<long> Changed { get; } = [];
  public List<long> Left { get; } = [];
  /// <summary>With <c>Kinds</c>.</summary>
  public IReadOnlyList<CombatEvent> Events { get; internal set; } = [];
}

/// <summary>A query's answer, kept up to date from deltas.</summary>
public sealed class LiveView : Subscription, IReadable {
  private readonly Dictionary<long, ViewRow> rows = [];
  private readonly SubscribeRequest query;
  private readonly Action<ViewChange>? onChange;
  private readonly ViewChange change;
  private TickClock clock;

  internal LiveView(Session session, SubscribeRequest query, Action<ViewChange>? onChange)
    : base(session) {
    (this.query, this.onChange, change) = (Copy(query), onChange, new(this));
    this.query.Delta = true;
  }

  /// <summary>
  /// By id, in no set order. Unless the client is pumped, or this is a callback, it is a copy.
  /// </summary>
  public IReadOnlyDictionary<long, ViewRow> Rows {
    get {
      if (Session.Options.Pumped || Session.PumpingThread == Thread.CurrentThread) return rows;
      lock (Session) return new Dictionary<long, ViewRow>(rows);
    }
  }

  /// <summary>That of its last change.</summary>
  public long Tick { get; private set; }

  /// <summary>A guess at the server's tick just now. On a manual clock, the last told.</summary>
  public double Now {
    get { lock (Session) return clock.Now; }
  }

  /// <summary>
  /// Where a row's monster is, from its <c>motion</c>, or else its <c>pos</c>. The tick may have a
  /// fraction, and by default it is this moment.
  /// </summary>
  public Position? Position(long id, double? tick = null) {
    lock (Session)
      return rows.TryGetValue(id, out var row) ? row.Motion?.At(tick ?? Now) ?? row.Pos : null;
  }

  internal override void Attach(InfoResult server) {
    if (Started.IsCompleted && query.Kinds is not null) Missed++;
    Subscribe(query, result => {
      clock = new(server.TickRate, Tick = result.Tick);
      var answer = result.Monsters ?? [];
      foreach (long id in rows.Keys.Except(answer.Select(row => row.Id)).ToList()) Remove(id);
      foreach (var row in answer) Put(row);
      Publish();
    });
  }

  internal override void SetClock(long tick, double tickRate) => clock = new(tickRate, tick);

  internal override void Receive(JsonReader notification) {
    notification.Message(this);
    Publish();
  }

  /// <summary>Rows go straight from the text to their places, which makes no garbage.</summary>
  void IReadable.ReadMember(string name, JsonReader json) {
    switch (name) {
      case "tick": clock.See(Tick = json.Long()); break;
      case "missed": Missed += json.Long(); break;
      case "events": change.Events = json.List(static j => j.Message(new CombatEvent())); break;
      case "set":
        for (var more = json.First('['); more; more = json.Next(']'))
          Put(json.Message(new ViewRow()));
        break;
      case "gone":
        for (var more = json.First('['); more; more = json.Next(']')) Remove(json.Long());
        break;
      default: json.Skip(); break;
    }
  }

  private void Put(ViewRow row) {
    (rows.ContainsKey(row.Id) ? change.Changed : change.Entered).Add(row.Id);
    rows[row.Id] = row;
  }

  private void Remove(long id) {
    if (rows.Remove(id)) change.Left.Add(id);
  }

  private void Publish() {
    Tell(onChange, change);
    change.Entered.Clear();
    change.Changed.Clear();
    change.Left.Clear();
    change.Events = [];
  }
}
