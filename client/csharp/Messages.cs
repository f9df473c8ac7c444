// What Protocol.g.cs builds on, and the few types that a schema cannot describe.
namespace Lasthit;

internal interface IReadable {
  /// <summary>It skips a member that it does not know.</summary>
  void ReadMember(string name, JsonReader json);
}

internal interface IMessage : IReadable {
  void WriteMembers(JsonWriter json);
}

/// <summary>A method's parameters. Those that are null are not sent.</summary>
public abstract class Request<TResult> : IMessage {
  private protected Request() { }

  internal abstract string Method { get; }
  internal abstract TResult ReadResult(JsonReader json);
  private protected abstract void ReadMember(string name, JsonReader json);
  private protected abstract void WriteMembers(JsonWriter json);

  void IReadable.ReadMember(string name, JsonReader json) => ReadMember(name, json);
  void IMessage.WriteMembers(JsonWriter json) => WriteMembers(json);

  /// <summary>As JSON.</summary>
  public override string ToString() => new JsonWriter().Message(this).ToString();
}

/// <summary>Any method, by its name.</summary>
internal sealed class RawRequest(string method, JsonValue parameters) : Request<JsonValue> {
  internal override string Method => method;
  internal override JsonValue ReadResult(JsonReader json) => JsonValue.Read(json);
  private protected override void ReadMember(string name, JsonReader json) => json.Skip();

  private protected override void WriteMembers(JsonWriter json) {
    if (parameters.IsNull) return;
    foreach (var (name, value) in parameters.Members) value.Write(json.Name(name));
  }
}

/// <summary>Whom to chase: an id, or the nearest that matches a filter.</summary>
public readonly struct Quarry {
  private Quarry(long id, Filter? nearest) => (Id, Nearest) = (id, nearest);

  public long Id { get; }
  public Filter? Nearest { get; }

  public static implicit operator Quarry(long id) => new(id, null);
  public static implicit operator Quarry(Filter nearest) => new(0, nearest);

  internal static Quarry Read(JsonReader json) =>
    json.Peek() == '{' ? json.Message(new Filter()) : json.Long();

  internal JsonWriter Write(JsonWriter json) =>
    Nearest is null ? json.Long(Id) : json.Message(Nearest);
}

/// <summary>Where a monster returns to: a position, or <see cref="None"/>.</summary>
public readonly struct Home {
  private Home(Position position) => Position = position;

  public static Home None => default;
  public Position? Position { get; }

  public static implicit operator Home(Position position) => new(position);

  internal static Home Read(JsonReader json) => json.List(static from => from.Float()) switch {
    [var x, var y] => new Position(x, y),
    [var x, var y, var z] => new Position(x, y, z),
    _ => None,
  };

  internal JsonWriter Write(JsonWriter json) => Position?.Write(json) ?? json.Open('[').Close(']');
}

public readonly partial struct Motion {
  /// <summary>At a whole tick, this is the server's <c>pos</c> to the last bit.</summary>
  public Position At(double tick) {
    double ticks = tick - Since;
    return new((float)(X + Vx * ticks), (float)(Y + Vy * ticks), (float)(Z + Vz * ticks));
  }
}
