using System.Buffers;
using System.Globalization;
using System.Text;

namespace Lasthit;

/// <summary>
/// Writes JSON into a buffer that it keeps, and puts in the commas. It throws ArgumentException for
/// what JSON cannot hold.
/// </summary>
internal sealed class JsonWriter {
  private static readonly UTF8Encoding StrictUtf8 = new(false, throwOnInvalidBytes: true);

  private readonly ArrayBufferWriter<byte> bytes = new();
  private bool needsComma;
  private int depth;

  public ReadOnlySpan<byte> Written => bytes.WrittenSpan;

  public JsonWriter Clear() {
    bytes.Clear();
    (needsComma, depth) = (false, 0);
    return this;
  }

  public JsonWriter Open(char bracket) {
    if (++depth > JsonReader.DeepestNesting) throw new ArgumentException("it nests too deeply");
    Value(stackalloc[] { bracket });
    needsComma = false;
    return this;
  }

  public JsonWriter Close(char bracket) {
    depth--;
    Put(stackalloc[] { bracket });
    needsComma = true;
    return this;
  }

  public JsonWriter Name(string name) {
    String(name).Put(":");
    needsComma = false;
    return this;
  }

  /// <summary>Adds values or members that another writer has written.</summary>
  public JsonWriter Raw(ReadOnlySpan<byte> json) {
    if (!json.IsEmpty) Value("").bytes.Write(json);
    return this;
  }

  public JsonWriter Null() => Value("null");

  public JsonWriter Bool(bool value) => Value(value ? "true" : "false");

  public JsonWriter Long(long value) {
    Span<char> digits = stackalloc char[32];
    value.TryFormat(digits, out int length, default, CultureInfo.InvariantCulture);
    return Value(digits[..length]);
  }

  public JsonWriter Double(double value) {
    if (!double.IsFinite(value)) throw new ArgumentException("a number is NaN or infinite");
    Span<char> digits = stackalloc char[32];
    value.TryFormat(digits, out int length, "R", CultureInfo.InvariantCulture);
    return Value(digits[..length]);
  }

  public JsonWriter Float(float value) {
    if (!float.IsFinite(value)) throw new ArgumentException("a number is NaN or infinite");
    Span<char> digits = stackalloc char[32];
    value.TryFormat(digits, out int length, "R", CultureInfo.InvariantCulture);
    return Value(digits[..length]);
  }

  public JsonWriter String(string value) {
    Value("\"");
    int start = 0;
    for (int at = 0; at < value.Length; at++) {
      if (value[at] is >= ' ' and not ('"' or '\\')) continue;
      Put(value.AsSpan(start, at - start));
      Put($"\\u{(int)value[at]:x4}");
      start = at + 1;
    }
    Put(value.AsSpan(start));
    Put("\"");
    return this;
  }

  public JsonWriter Word(string[] known, int place) => (uint)place < known.Length
    ? String(known[place])
    : throw new ArgumentException($"{place} is none of {string.Join(", ", known)}");

  public JsonWriter List<T>(IReadOnlyList<T> items, Action<JsonWriter, T> write) {
    Open('[');
    for (int at = 0; at < items.Count; at++) write(this, items[at]);
    return Close(']');
  }

  public JsonWriter Map<T>(IReadOnlyDictionary<string, T> members, Action<JsonWriter, T> write) {
    Open('{');
    foreach (var (name, value) in members) write(Name(name), value);
    return Close('}');
  }

  public JsonWriter Message<T>(T message) where T : IMessage {
    message.WriteMembers(Open('{'));
    return Close('}');
  }

  public override string ToString() => StrictUtf8.GetString(Written);

  private JsonWriter Value(ReadOnlySpan<char> text) {
    if (needsComma) Put(",");
    Put(text);
    needsComma = true;
    return this;
  }

  private void Put(ReadOnlySpan<char> text) =>
    bytes.Advance(StrictUtf8.GetBytes(text, bytes.GetSpan(StrictUtf8.GetByteCount(text))));
}
