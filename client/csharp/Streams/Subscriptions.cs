namespace Lasthit;

/// <summary>A session's streams, and their numbers on the present connection.</summary>
internal sealed class Subscriptions {
  private readonly HashSet<Subscription> all = [], unstarted = [];
  private readonly Dictionary<long, Subscription> numbered = [];

  /// <summary>The first exception from a callback, which Client.Pump has yet to throw.</summary>
  public Exception? Thrown { get; set; }

  public void Add(Subscription stream) {
    all.Add(stream);
    unstarted.Add(stream);
  }

  public void Start(Subscription stream, long number) {
    unstarted.Remove(stream);
    numbered[number] = stream;
  }

  /// <summary>Returns whether the present connection knows it by that number.</summary>
  public bool Remove(Subscription stream, long number) {
    all.Remove(stream);
    unstarted.Remove(stream);
    return Find(number) == stream && numbered.Remove(number);
  }

  public Subscription? Find(long number) => numbered.GetValueOrDefault(number);

  public Subscription? FindOverdue(double now) {
    foreach (var stream in unstarted) {
      if (stream.Deadline <= now) return stream;
    }
    return null;
  }

  public void ForgetNumbers() => numbered.Clear();

  public void ForEach(Action<Subscription> act) => all.ToList().ForEach(act);

  public void EndAll(Exception? error) => ForEach(stream => stream.End(error));
}
