namespace Lasthit;

public sealed class ClientOptions {
  /// <summary>The server's token, its read token, or a ticket.</summary>
  public string? Token { get; set; }
  /// <summary>The one that it is in. By default the default one, or a ticket's.</summary>
  public string? World { get; set; }
  /// <summary>
  /// Nothing is received until you call <see cref="Client.Pump"/>, so tasks end and callbacks run
  /// on that thread. Otherwise the client has a thread of its own for them.
  /// </summary>
  public bool Pumped { get; set; }
  /// <summary>How long to wait for each answer.</summary>
  public TimeSpan Timeout { get; set; } = TimeSpan.FromSeconds(10);
  /// <summary>The longest outage to ride out.</summary>
  public TimeSpan ReconnectFor { get; set; } = TimeSpan.FromSeconds(5);
  /// <summary>The name in <c>once</c>, which no other running client may have.</summary>
  public string? Writer { get; set; }

  internal ClientOptions Copy() => (ClientOptions)MemberwiseClone();
}

/// <summary>A world that runs inside this process.</summary>
public sealed class LocalWorld {
  /// <summary>Ticks a second, up to 1,000. With 0, only <c>step</c> moves the clock.</summary>
  public double TickRate { get; set; }
  /// <summary>The size of the heap.</summary>
  public long? K { get; set; }
  /// <summary>The game's own flags.</summary>
  public IReadOnlyList<string>? Flags { get; set; }
  public long? Seed { get; set; }
  /// <summary>Keep its whole history.</summary>
  public bool Record { get; set; }
  /// <summary>The second argument of the script's functions, as with a ticket.</summary>
  public long? Player { get; set; }
  /// <summary>A world's file, which keeps its own K, flags, seed and recording.</summary>
  public ReadOnlyMemory<byte> Saved { get; set; }
  /// <summary>Open the history of <see cref="Saved"/>.</summary>
  public bool Replay { get; set; }

  internal JsonWriter WriteOptions(JsonWriter json) {
    json.Open('{').Name("record").Bool(Record).Name("replay").Bool(Replay);
    if (K is { } k) json.Name("k").Long(k);
    if (Flags is { } flags) json.Name("flags").List(flags, static (to, flag) => to.String(flag));
    if (Seed is { } seed) json.Name("seed").Long(seed);
    if (Player is { } player) json.Name("player").Long(player);
    return json.Close('}');
  }
}
