using System.Buffers;

namespace Lasthit;

/// <summary>Bytes on their way from one thread to another.</summary>
internal sealed class ByteQueue(Action onAdded) {
  private readonly ArrayBufferWriter<byte> bytes = new();

  public int Count {
    get { lock (bytes) return bytes.WrittenCount; }
  }

  public void Add(ReadOnlySpan<byte> more, bool endsLine) {
    lock (bytes) {
      bytes.Write(more);
      if (endsLine) bytes.Write("\n"u8);
    }
    onAdded();
  }

  public void MoveTo(MemoryStream target) {
    lock (bytes) {
      target.Write(bytes.WrittenSpan);
      bytes.Clear();
    }
  }
}
