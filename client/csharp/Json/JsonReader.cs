using System.Buffers.Text;
using System.Text;

namespace Lasthit;

/// <summary>
/// Reads JSON in place, since .NET Standard has no reader of its own. It throws FormatException.
/// </summary>
internal sealed class JsonReader {
  public const int DeepestNesting = 256;
  private const int MostWords = 4096, LongestWord = 64;

  /// <summary>Names and kinds come again and again, and must not make garbage.</summary>
  private readonly Dictionary<int, string> words = [];
  private readonly StringBuilder unescaped = new();
  private byte[] text = [];
  private int end, depth;

  /// <summary>Set it to the start of a value, to read that again.</summary>
  public int Offset { get; set; }

  public bool IsAtEnd => Rest().IsEmpty;

  public static JsonReader Of(string json) {
    byte[] bytes = Encoding.UTF8.GetBytes(json);
    return new JsonReader().Open(bytes, 0, bytes.Length);
  }

  public JsonReader Open(byte[] bytes, int start, int stop) {
    (text, Offset, end, depth) = (bytes, start, stop, 0);
    return this;
  }

  /// <summary>The next character that is not a space, or NUL at the end.</summary>
  public char Peek() {
    while (Offset < end && (char)text[Offset] is ' ' or '\t' or '\r' or '\n') Offset++;
    return Offset < end ? (char)text[Offset] : '\0';
  }

  public void Expect(char mark) {
    if (Peek() != mark) throw Fault($"'{mark}'");
    Offset++;
  }

  /// <summary>
  /// Steps through a list: <c>for (var more = First('['); more; more = Next(']'))</c>.
  /// </summary>
  public bool First(char opening) {
    Expect(opening);
    if (++depth > DeepestNesting) throw Fault("less nesting");
    char closing = opening == '[' ? ']' : '}';
    return Peek() != closing || Next(closing);
  }

  public bool Next(char closing) {
    bool hasMore = Peek() == ',';
    Expect(hasMore ? ',' : closing);
    if (!hasMore) depth--;
    return hasMore;
  }

  public string Name() {
    string name = String();
    Expect(':');
    return name;
  }

  public bool Null() => Literal("null"u8);

  public bool Bool() => Literal("true"u8) || (Literal("false"u8) ? false : throw Fault("a value"));

  public long Long() => TryLong(out long value) ? value : throw Fault("an integer");

  public bool TryLong(out long value) {
    if (!Utf8Parser.TryParse(Rest(), out value, out int length) || Peek() == '+') return false;
    if (Offset + length < end && (char)text[Offset + length] is '.' or 'e' or 'E') return false;
    Offset += length;
    return true;
  }

  public double Double() {
    bool isNumber = Utf8Parser.TryParse(Rest(), out double value, out int length);
    if (!isNumber || !double.IsFinite(value) || Peek() == '+') throw Fault("a number");
    Offset += length;
    return value;
  }

  public float Float() => (float)Double();

  public string String() {
    var raw = RawString();
    return raw.IndexOf((byte)'\\') < 0 ? Decode(raw) : Unescape(raw);
  }

  /// <summary>A string's place among <paramref name="known"/>, or -1.</summary>
  public int Word(string[] known) => Array.IndexOf(known, String());

  public IReadOnlyList<T> List<T>(Func<JsonReader, T> read) {
    if (!First('[')) return [];
    List<T> items = [];
    do items.Add(read(this)); while (Next(']'));
    return items;
  }

  public IReadOnlyDictionary<string, T> Map<T>(Func<JsonReader, T> read) {
    Dictionary<string, T> members = [];
    for (var more = First('{'); more; more = Next('}')) members[Name()] = read(this);
    return members;
  }

  public T Message<T>(T message) where T : IReadable {
    for (var more = First('{'); more; more = Next('}')) message.ReadMember(Name(), this);
    return message;
  }

  public void Skip() {
    switch (Peek()) {
      case '"': RawString(); break;
      case 't' or 'f': Bool(); break;
      case '[':
        for (var more = First('['); more; more = Next(']')) Skip();
        break;
      case '{':
        for (var more = First('{'); more; more = Next('}')) {
          RawString();
          Expect(':');
          Skip();
        }
        break;
      default:
        if (!Null() && !TryLong(out _)) Double();
        break;
    }
  }

  private ReadOnlySpan<byte> Rest() {
    Peek();
    return text.AsSpan(Offset, end - Offset);
  }

  private bool Literal(ReadOnlySpan<byte> word) {
    bool isThere = Rest().StartsWith(word);
    if (isThere) Offset += word.Length;
    return isThere;
  }

  private ReadOnlySpan<byte> RawString() {
    Expect('"');
    int start = Offset;
    while (Offset < end && text[Offset] != '"') Offset += text[Offset] == '\\' ? 2 : 1;
    Expect('"');
    return text.AsSpan(start, Offset - 1 - start);
  }

  private string Decode(ReadOnlySpan<byte> raw) {
    if (raw.Length > LongestWord) return Encoding.UTF8.GetString(raw);
    Span<char> letters = stackalloc char[LongestWord + 1];
    letters = letters[..Encoding.UTF8.GetChars(raw, letters)];
    HashCode hasher = new();
    foreach (char letter in letters) hasher.Add(letter);
    int hash = hasher.ToHashCode();
    if (words.TryGetValue(hash, out var word) && letters.SequenceEqual(word)) return word;
    if (words.Count == MostWords) words.Clear();
    return words[hash] = new string(letters);
  }

  private string Unescape(ReadOnlySpan<byte> raw) {
    unescaped.Clear();
    for (int at; (at = raw.IndexOf((byte)'\\')) >= 0;) {
      unescaped.Append(Encoding.UTF8.GetString(raw[..at]));
      char mark = (char)raw[at + 1];
      int simple = "\"\\/bfnrt".IndexOf(mark);
      raw = raw[(at + 2)..];
      if (simple >= 0) {
        unescaped.Append("\"\\/\b\f\n\r\t"[simple]);
      } else if (mark == 'u' && raw.Length >= 4 &&
                 Utf8Parser.TryParse(raw[..4], out ushort code, out _, 'x')) {
        unescaped.Append((char)code);
        raw = raw[4..];
      } else {
        throw Fault("an escape");
      }
    }
    return unescaped.Append(Encoding.UTF8.GetString(raw)).ToString();
  }

  private FormatException Fault(string wanted) => new($"expected {wanted} at byte {Offset}");
}
