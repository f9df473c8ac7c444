namespace Lasthit;

/// <summary>Connects, sends and receives on the thread pool.</summary>
internal abstract class SocketLink : Link {
  /// <summary>For a game that stops pumping. The server then skips ticks for it.</summary>
  private const int MostUnread = 16 << 20;

  private readonly SemaphoreSlim hasNews = new(0);
  private readonly ByteQueue unsent;
  private volatile bool isDisposed;

  protected SocketLink(Action wake) : base(wake) => unsent = new(() => hasNews.Release());

  public override void Send(ReadOnlySpan<byte> message) => unsent.Add(message, endsLine: true);

  public override void Dispose() {
    isDisposed = true;
    hasNews.Release();
    Abort();
  }

  public SocketLink Start(string address) {
    _ = Task.Run(async () => {
      try {
        await ConnectAsync();
        await await Task.WhenAny(KeepSending(), KeepReceiving());
        Fail(new ConnectionException($"{address}: the server hung up"));
      } catch (Exception cause) {
        Fail(new ConnectionException($"{address}: {cause.Message}", cause));
      }
    });
    return this;
  }

  protected abstract Task ConnectAsync();
  protected abstract ValueTask SendAsync(ReadOnlyMemory<byte> lines);
  /// <summary>Adds to the inbox. False at the connection's end.</summary>
  protected abstract ValueTask<bool> ReceiveAsync();
  protected abstract void Abort();

  private async Task KeepSending() {
    using MemoryStream lines = new();
    for (; !isDisposed; await hasNews.WaitAsync()) {
      lines.SetLength(0);
      unsent.MoveTo(lines);
      if (lines.Length > 0) await SendAsync(lines.GetBuffer().AsMemory(0, (int)lines.Length));
    }
  }

  private async Task KeepReceiving() {
    while (await ReceiveAsync()) {
      while (Inbox.Count > MostUnread && !isDisposed) await Task.Delay(10);
    }
  }
}
