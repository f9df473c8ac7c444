namespace Lasthit;

/// <summary>It subscribes again after a reconnect, and unsubscribes when it is disposed.</summary>
public abstract class Subscription : IDisposable {
  private readonly TaskCompletionSource<bool> started, ended;
  private long number;

  private protected Subscription(Session session) {
    Session = session;
    (started, ended) = (session.NewPromise<bool>(), session.NewPromise<bool>());
    Deadline = Clock.After(session.Options.Timeout);
  }

  /// <summary>It fails with the client, with the world, or when a callback throws.</summary>
  public Task Ended => ended.Task;
  /// <summary>How many events or deaths were lost. For events, a reconnect counts as 1.</summary>
  public long Missed { get; private protected set; }

  internal Task Started => started.Task;
  internal double Deadline { get; private set; }
  private protected Session Session { get; }

  public void Dispose() {
    lock (Session) End(null);
    GC.SuppressFinalize(this);
  }

  /// <summary>For each new connection.</summary>
  internal abstract void Attach(InfoResult server);
  internal abstract void Receive(JsonReader notification);
  internal virtual void SetClock(long tick, double tickRate) { }

  internal void End(Exception? error) {
    if (Session.Streams.Remove(this, number)) Unsubscribe();
    if (error is null) ended.TrySetResult(true);
    else ended.TrySetException(error);
    started.TrySetException(error ?? new ConnectionException("the client is closed"));
  }

  private protected void Subscribe(SubscribeRequest request, Action<SubscribeResult> onResult) =>
    Ask(request, result => {
      number = result.Subscription;
      if (Ended.IsCompleted) {
        Unsubscribe();
        return;
      }
      Session.Streams.Start(this, number);
      onResult(result);
      started.TrySetResult(true);
    });

  /// <summary>Runs the game's code, which may throw, and may take locks of its own.</summary>
  private protected void Tell<T>(Action<T>? callback, T news) {
    if (callback is null || Ended.IsCompleted) return;
    Exception? thrown = null;
    Monitor.Exit(Session);
    try {
      callback(news);
    } catch (Exception error) {
      thrown = error;
    }
    Monitor.Enter(Session);
    Session.Streams.Thrown ??= thrown;
    if (thrown is not null) End(thrown);
  }

  /// <summary>The time-out counts from the last request that it has sent.</summary>
  private protected void Ask<T>(Request<T> request, Action<T> onResult) {
    Deadline = Clock.After(Session.Options.Timeout);
    Session.Ask(request, onResult, End);
  }

  /// <summary>The game may change its request afterwards.</summary>
  private protected static SubscribeRequest Copy(SubscribeRequest request) =>
    JsonReader.Of(request.ToString()).Message(new SubscribeRequest());

  private void Unsubscribe() =>
    Session.Ask(new UnsubscribeRequest { Subscription = number }, _ => { }, _ => { });
}
