namespace Lasthit;

/// <summary>A place among one world's deaths. Store it as text.</summary>
public sealed class DeathCursor : IMessage {
  /// <summary>A bare number cannot tell one history from another.</summary>
  public DeathCursor(long after) => After = after;

  /// <summary>The <c>Seq</c> of the last death before it.</summary>
  public long After { get; private set; }
  private IReadOnlyList<Start>? Starts { get; set; }

  /// <exception cref="FormatException">It is not what ToString gives.</exception>
  public static DeathCursor Parse(string text) => JsonReader.Of(text).Message(new DeathCursor(0));

  public override string ToString() => new JsonWriter().Message(this).ToString();

  internal DeathCursor At(long after) => new(after) { Starts = Starts };

  /// <summary>
  /// Its place in the world that has these starts. Two histories part in the newest epoch that both
  /// have, where either of them left it.
  /// </summary>
  internal (DeathCursor Cursor, bool HasForked) In(IReadOnlyList<Start> theirs) {
    var ours = Starts ?? theirs;
    var common = ours.LastOrDefault(start => theirs.Any(their => their.Epoch == start.Epoch));
    long KeptBy(IReadOnlyList<Start> starts) =>
      common is null ? 0 : SeenHistory.KeptOf(common.Epoch, starts)?.LastDeath ?? 0;
    long shared = Math.Min(After, Math.Min(KeptBy(ours), KeptBy(theirs)));
    return (new(shared) { Starts = theirs }, common is null || shared < After);
  }

  void IReadable.ReadMember(string name, JsonReader json) {
    if (name == "after") After = json.Long();
    else if (name == "starts") Starts = json.List(static from => from.Message(new Start()));
    else json.Skip();
  }

  void IMessage.WriteMembers(JsonWriter json) {
    json.Name("after").Long(After);
    if (Starts is not null) json.Name("starts").List(Starts, static (to, it) => to.Message(it));
  }
}
