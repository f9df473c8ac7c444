namespace Lasthit;

/// <summary>The members of a result or notification that place it in time.</summary>
internal struct Sighting : IReadable {
  public long Tick, LastDeath;
  public long? Subscription;

  public void ReadMember(string name, JsonReader json) {
    switch (name) {
      case "tick": Tick = json.Long(); break;
      case "subscription": Subscription = json.Long(); break;
      case "last_death" or "seq": LastDeath = Math.Max(LastDeath, json.Long()); break;
      case "deaths" or "events":
        for (var more = json.First('['); more; more = json.Next(']'))
          LastDeath = Math.Max(LastDeath, json.Message(new Sighting()).LastDeath);
        break;
      default: json.Skip(); break;
    }
  }
}

/// <summary>What a client has seen, to hold against the world that it finds later.</summary>
internal sealed class SeenHistory {
  private string? epoch;
  private long tick, lastDeath;
  private (long Number, long Tick) lastWrite;

  /// <summary>
  /// How far the world with these starts has kept an epoch: without bound if that is its current
  /// one, and not at all if it never had it.
  /// </summary>
  public static (long Tick, long LastDeath)? KeptOf(string epoch, IReadOnlyList<Start> starts) {
    var since = starts.SkipWhile(start => start.Epoch != epoch).ToList();
    if (since.Count == 0) return null;
    if (since.Count == 1) return (long.MaxValue, long.MaxValue);
    return (since.Skip(1).Min(start => start.Tick), since.Skip(1).Min(start => start.LastDeath));
  }

  public void See(Sighting sighting) {
    tick = Math.Max(tick, sighting.Tick);
    lastDeath = Math.Max(lastDeath, sighting.LastDeath);
  }

  public void SeeWrite(long number, long itsTick) => lastWrite = (number, itsTick);

  /// <summary>Takes a greeting's answer, and says what that world lacks, if anything.</summary>
  public string? ContinueIn(InfoResult info) {
    if (LossIn(info) is { } loss) return loss;
    epoch = info.Epoch;
    See(new() { Tick = info.Tick, LastDeath = info.LastDeath });
    return null;
  }

  private string? LossIn(InfoResult info) {
    if (epoch is null || epoch == info.Epoch) return null;
    if (KeptOf(epoch, info.Starts) is not { } kept)
      return "with another world, or with an older copy of this one";
    if (kept.Tick < tick) return $"without the ticks after {kept.Tick}";
    if (kept.LastDeath < lastDeath) return $"without the deaths after {kept.LastDeath}";
    // A later tick proves that the write was kept, even if the server has forgotten an idle writer.
    return kept.Tick <= lastWrite.Tick && info.LastWrite < lastWrite.Number
      ? "without writes that it had acknowledged"
      : null;
  }
}
