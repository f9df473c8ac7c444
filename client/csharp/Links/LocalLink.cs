using System.Buffers;
using System.Runtime.InteropServices;

namespace Lasthit;

/// <summary>A world of the C library. Requests run at once, on the sender's thread.</summary>
internal sealed class LocalLink : Link {
  /// <summary>After a longer stall, the other ticks are dropped.</summary>
  private const double LongestCatchUpSeconds = 0.25;

  private readonly World world;
  private readonly double tickRate;
  private double nextTick;

  public LocalLink(LocalWorld local, Action wake) : base(wake) {
    tickRate = local.TickRate is >= 0 and <= 1000
      ? local.TickRate
      : throw new ArgumentException("TickRate must be from 0 to 1000");
    byte[] options = [.. local.WriteOptions(new JsonWriter()).Written, 0];
    var saved = local.Saved.Span;
    world = new(lasthit_open(options, ref MemoryMarshal.GetReference(saved), (nuint)saved.Length));
    if (world.IsInvalid) throw new ArgumentException(LastError);
    nextTick = Clock.Seconds + 1 / tickRate;
  }

  public override double? TickRate => tickRate;

  private static ReadOnlySpan<byte> WithNoId => """{"jsonrpc":"2.0","id":null,"""u8;
  private static string LastError => Marshal.PtrToStringUTF8(lasthit_error());

  public override void Send(ReadOnlySpan<byte> message) {
    var reply = lasthit_call(world, ref MemoryMarshal.GetReference(message), (nuint)message.Length);
    Receive(reply, request: message);
    while (Receive(lasthit_poll(world))) { }
  }

  public override void Advance() {
    double now = Clock.Seconds;
    nextTick = Math.Max(nextTick, now - LongestCatchUpSeconds);
    for (; nextTick <= now && Clock.Seconds < now + LongestCatchUpSeconds; nextTick += 1 / tickRate)
      Send("""{"jsonrpc":"2.0","method":"step"}"""u8);
  }

  public byte[] Save() {
    var file = lasthit_save(world);
    if (file.Size == 0) throw new InvalidOperationException(LastError);
    byte[] copy = new byte[file.Size];
    Marshal.Copy(file.Data, copy, 0, copy.Length);
    return copy;
  }

  public override void Dispose() => world.Dispose();

  private bool Receive(Bytes message, ReadOnlySpan<byte> request = default) {
    int size = (int)message.Size;
    if (size == 0) return false;
    byte[] copy = ArrayPool<byte>.Shared.Rent(size);
    Marshal.Copy(message.Data, copy, 0, size);
    var text = copy.AsSpan(0, size);
    if (text.StartsWith(WithNoId)) {
      // It is plain which request could not be read, so that need not end the connection.
      Inbox.Add(request[..request.IndexOf("\"method\""u8)], endsLine: false);
      text = text[WithNoId.Length..];
    }
    Inbox.Add(text, endsLine: true);
    ArrayPool<byte>.Shared.Return(copy);
    return true;
  }

  [StructLayout(LayoutKind.Sequential)]
  private readonly struct Bytes {
    public readonly IntPtr Data;
    public readonly nuint Size;
  }

  private sealed class World : SafeHandle {
    public World(IntPtr opened) : base(IntPtr.Zero, ownsHandle: true) => SetHandle(opened);

    public override bool IsInvalid => handle == IntPtr.Zero;

    protected override bool ReleaseHandle() {
      lasthit_close(handle);
      return true;
    }
  }

  private const string Library = "lasthit";

  [DllImport(Library)]
  private static extern IntPtr lasthit_open(byte[] options, ref byte saved, nuint size);
  [DllImport(Library)]
  private static extern void lasthit_close(IntPtr world);
  [DllImport(Library)]
  private static extern IntPtr lasthit_error();
  [DllImport(Library)]
  private static extern Bytes lasthit_call(World world, ref byte request, nuint size);
  [DllImport(Library)]
  private static extern Bytes lasthit_poll(World world);
  [DllImport(Library)]
  private static extern Bytes lasthit_save(World world);
}
