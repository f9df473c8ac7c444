using System.Runtime.ExceptionServices;

namespace Lasthit;

/// <summary>
/// One world, on a server or in this process. Any thread may call it. Calls do not wait for each
/// other, and run in the order in which they were made.
/// </summary>
public sealed class Client : IDisposable {
  private readonly Session session;
  private readonly AutoResetEvent hasNews = new(false);

  private Client(Func<Action, Link> openLink, ClientOptions options) {
    session = new(() => openLink(() => hasNews.Set()), options);
    if (!options.Pumped) new Thread(KeepPumping) { IsBackground = true, Name = "lasthit" }.Start();
  }

  /// <summary>It ends when the world has first answered. Calls need not wait for it.</summary>
  public Task Ready => session.Ready;

  /// <summary>
  /// Starts to connect to HOST:PORT, or a <c>ws://</c> or <c>wss://</c> URL, and returns at once.
  /// </summary>
  public static Client Connect(string address = "127.0.0.1:7410", ClientOptions? options = null) {
    string url = address.Contains("://") ? address : $"tcp://{address}";
    Uri.TryCreate(url, UriKind.Absolute, out var uri);
    if (uri is not { Scheme: "tcp" or "ws" or "wss", Host: not "" })
      throw new ArgumentException($"expected HOST:PORT or a ws:// URL, not \"{address}\"");
    SocketLink NewLink(Action wake) =>
      uri.Scheme == "tcp" ? new TcpLink(uri, wake) : new WebSocketLink(uri, wake);
    return new(wake => NewLink(wake).Start(address), options?.Copy() ?? new());
  }

  /// <summary>Runs a world in the C library. The options' Token and World are not used.</summary>
  /// <exception cref="ArgumentException">A setting is bad, or the file is damaged.</exception>
  public static Client Open(LocalWorld? world = null, ClientOptions? options = null) {
    options = options?.Copy() ?? new();
    (options.Token, options.World) = (null, null);
    return new(wake => new LocalLink(world ?? new(), wake), options);
  }

  /// <summary>The request is copied at once, so a game can use it again.</summary>
  /// <exception cref="ArgumentException">It holds a NaN, or half of a surrogate pair.</exception>
  public Task<TResult> CallAsync<TResult>(Request<TResult> request) =>
    Call(request, Protocol.Writes.Contains(request.Method));

  /// <summary>Any method, with no types.</summary>
  public Task<JsonValue> CallAsync(string method, JsonValue parameters = default) => Call(
    new RawRequest(method, parameters),
    Protocol.Writes.Contains(method) && (parameters.IsNull || parameters["once"].IsNull));

  /// <summary>The first change has every row as entered.</summary>
  public Task<LiveView> ViewAsync(SubscribeRequest query, Action<ViewChange>? onChange = null) =>
    Follow(new LiveView(session, query, onChange));

  /// <summary>The callback gets the values at first, and after each change.</summary>
  public Task<LiveData> DataAsync(
    IReadOnlyList<string> names, Action<IReadOnlyDictionary<string, JsonValue>>? onChange = null) =>
    Follow(new LiveData(session, names, onChange));

  public Task<CombatLog> EventsAsync(
    Action<CombatEvent> onEvent,
    IReadOnlyList<EventKind>? kinds = null,
    IReadOnlyList<long>? ids = null) =>
    Follow(new CombatLog(session, new() { Events = true, Kinds = kinds, Ids = ids }, onEvent));

  /// <param name="onDeath">It gets each death, and the cursor behind that.</param>
  /// <param name="from">By default it starts after the newest.</param>
  /// <param name="onFork">
  /// It is called first if the cursor had passed deaths that this world does not have. The feed has
  /// then gone back to where the histories part.
  /// </param>
  public Task<DeathFeed> DeathsAsync(
    Action<Death, DeathCursor> onDeath,
    DeathCursor? from = null,
    Action<DeathFeed>? onFork = null) =>
    Follow(new DeathFeed(session, onDeath, from, onFork));

  /// <summary>
  /// Call it in each frame if the client is pumped. It never waits for the network. It ends tasks,
  /// runs callbacks, and throws what a callback has thrown.
  /// </summary>
  public void Pump() {
    if (!session.Options.Pumped) throw new InvalidOperationException("set ClientOptions.Pumped");
    if (PumpOnce() is { } thrown) ExceptionDispatchInfo.Throw(thrown);
  }

  /// <summary>The file of a world that runs in this process.</summary>
  public byte[] Save() {
    lock (session) {
      return session.Link is LocalLink local
        ? local.Save()
        : throw new InvalidOperationException("the client has no open world in this process");
    }
  }

  /// <summary>Unanswered calls fail, and subscriptions end.</summary>
  public void Dispose() {
    lock (session) session.Dispose();
    hasNews.Set();
  }

  private Task<T> Call<T>(Request<T> request, bool isWrite) {
    if (request.Method == "use") throw new ArgumentException("set ClientOptions.World instead");
    lock (session) return session.Call(request, isWrite);
  }

  private async Task<T> Follow<T>(T stream) where T : Subscription {
    lock (session) session.Follow(stream);
    await stream.Started.ConfigureAwait(session.Options.Pumped);
    return stream;
  }

  /// <summary>Returns what a callback has thrown.</summary>
  private Exception? PumpOnce() {
    lock (session) {
      if (session.PumpingThread is not null) return null;
      session.PumpingThread = Thread.CurrentThread;
      try {
        session.Pump();
        return session.Streams.Thrown;
      } finally {
        (session.PumpingThread, session.Streams.Thrown) = (null, null);
      }
    }
  }

  private void KeepPumping() {
    int pauseMs = session.Link?.TickRate > 0 ? 1 : 20;
    for (; !session.HasEnded; hasNews.WaitOne(pauseMs)) PumpOnce();
  }
}
