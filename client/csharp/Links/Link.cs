namespace Lasthit;

/// <summary>Carries messages to a world and back. It never waits for the network.</summary>
internal abstract class Link(Action wake) : IDisposable {
  private volatile Exception? failure;

  /// <summary>What has come in, with a line feed after each message.</summary>
  public ByteQueue Inbox { get; } = new(wake);
  /// <summary>Once it is set, nothing more comes in.</summary>
  public Exception? Failure => failure;
  /// <summary>Set if the link itself moves the world's clock.</summary>
  public virtual double? TickRate => null;

  public abstract void Send(ReadOnlySpan<byte> message);
  /// <summary>Does the work that has come due.</summary>
  public virtual void Advance() { }
  public abstract void Dispose();

  protected void Fail(Exception cause) {
    failure ??= cause;
    wake();
  }
}
