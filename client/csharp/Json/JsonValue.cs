namespace Lasthit;

/// <summary>
/// Any JSON: a script's arguments and results, or a member of <c>data</c>. The default is null.
/// A cast to the wrong type throws InvalidCastException.
/// </summary>
public readonly struct JsonValue {
  private readonly object? value;

  private JsonValue(object? value) => this.value = value;

  public bool IsNull => value is null;
  public IReadOnlyList<JsonValue> Items => As<IReadOnlyList<JsonValue>>("a list");
  public IReadOnlyDictionary<string, JsonValue> Members =>
    As<IReadOnlyDictionary<string, JsonValue>>("an object");
  public JsonValue this[int index] => Items[index];
  /// <summary>Null if there is no such member.</summary>
  public JsonValue this[string name] => Members.GetValueOrDefault(name);

  public static implicit operator JsonValue(bool value) => new(value);
  public static implicit operator JsonValue(long value) => new(value);
  public static implicit operator JsonValue(double value) => new(value);
  public static implicit operator JsonValue(string? value) => new(value);
  public static implicit operator JsonValue(JsonValue[] items) => new(items);
  public static implicit operator JsonValue(Dictionary<string, JsonValue> members) => new(members);

  public static explicit operator bool(JsonValue json) => json.As<bool>("true or false");
  public static explicit operator long(JsonValue json) =>
    json.value is double real && real == (long)real ? (long)real : json.As<long>("an integer");
  public static explicit operator double(JsonValue json) =>
    json.value is long whole ? whole : json.As<double>("a number");
  public static explicit operator string(JsonValue json) => json.As<string>("a string");

  /// <exception cref="FormatException">It is not JSON.</exception>
  public static JsonValue Parse(string text) {
    var json = JsonReader.Of(text);
    var parsed = Read(json);
    return json.IsAtEnd ? parsed : throw new FormatException("more text follows");
  }

  /// <summary>As JSON.</summary>
  public override string ToString() => Write(new JsonWriter()).ToString();

  internal static JsonValue Read(JsonReader json) => json.Peek() switch {
    '"' => json.String(),
    't' or 'f' => json.Bool(),
    '[' => new JsonValue(json.List(Read)),
    '{' => new JsonValue(json.Map(Read)),
    _ when json.Null() => default(JsonValue),
    _ when json.TryLong(out long whole) => whole,
    _ => json.Double(),
  };

  internal JsonWriter Write(JsonWriter json) => value switch {
    null => json.Null(),
    bool truth => json.Bool(truth),
    long whole => json.Long(whole),
    double real => json.Double(real),
    string text => json.String(text),
    IReadOnlyList<JsonValue> items => json.List(items, static (to, item) => item.Write(to)),
    _ => json.Map(Members, static (to, member) => member.Write(to)),
  };

  private T As<T>(string what) =>
    value is T typed ? typed : throw new InvalidCastException($"{this} is not {what}");
}
