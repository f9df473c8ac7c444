namespace Lasthit;

/// <summary>
/// The calls that have not settled, oldest first. The server keeps the results of a writer's newest
/// writes only, so a write waits here, with all that follows it, while it would push out the result
/// of one that has no answer yet.
/// </summary>
internal sealed class Outbox {
  private const int ResultsKept = 1024;

  private readonly LinkedList<Call> calls = [];
  private LinkedListNode<Call>? nextToSend;
  private long writes;

  public Call? Oldest {
    get {
      while (calls.First is { Value.IsSettled: true } first) {
        if (nextToSend == first) nextToSend = first.Next;
        calls.RemoveFirst();
      }
      return calls.First?.Value;
    }
  }

  /// <summary>When the oldest unanswered write was first sent.</summary>
  public double? InDoubtSince =>
    calls.FirstOrDefault(call => call.IsWrite && !call.IsSettled)?.FirstSent;

  public void Add(Call call) {
    call.WritesBefore = call.IsWrite ? writes++ : writes;
    var node = calls.AddLast(call);
    nextToSend ??= node;
  }

  /// <summary>The next call that may be sent, which then counts as sent.</summary>
  public Call? SendNext() {
    while (nextToSend is { Value.IsSettled: true }) nextToSend = nextToSend.Next;
    if (Oldest is not { } oldest || nextToSend?.Value is not { } call) return null;
    if (call.IsWrite && call.WritesBefore - oldest.WritesBefore >= ResultsKept) return null;
    nextToSend = nextToSend.Next;
    call.WasResent = call.FirstSent is not null;
    call.FirstSent ??= Clock.Seconds;
    return call;
  }

  /// <summary>For a new connection, on which nothing has been sent.</summary>
  public void Rewind() => nextToSend = calls.First;
}
