namespace Lasthit;

/// <summary>
/// A client's life across its connections. It numbers each write, so it can send it again safely.
/// Whoever uses it holds its lock.
/// </summary>
internal sealed class Session : Connection.IListener, IDisposable {
  private const int BadToken = -32001;
  /// <summary>How long the server is sure to remember a writer.</summary>
  private const double WriterLifeSeconds = 600;
  private const double LongestPauseSeconds = 1;

  private readonly Func<Link> openLink;
  private readonly Writer writer;
  private readonly Outbox outbox = new();
  private readonly SeenHistory history = new();
  private readonly JsonWriter members = new();
  private readonly TaskCompletionSource<bool> ready;
  private Connection? connection;
  private Exception? failure;
  /// <summary>In seconds: the greeting's deadline, or else the time of the next attempt.</summary>
  private double due;
  private double outageEnd, pause;

  public Session(Func<Link> openLink, ClientOptions options) {
    (this.openLink, Options, writer) = (openLink, options, new(options.Writer));
    ready = NewPromise<bool>();
    Connect();
    // A world in this process has answered already. From here on, each call runs at once.
    if (Link is LocalLink) Pump();
  }

  public ClientOptions Options { get; }
  public Subscriptions Streams { get; } = new();
  /// <summary>Set while the connection is ready for requests.</summary>
  public InfoResult? Server { get; private set; }
  public Task Ready => ready.Task;
  public Link? Link => connection?.Link;
  /// <summary>The one that is in Pump, if any is.</summary>
  public Thread? PumpingThread { get; set; }
  public bool HasEnded => failure is not null;

  /// <summary>The client's own thread must never run the code after an await.</summary>
  public TaskCompletionSource<T> NewPromise<T>() => new(
    Options.Pumped ? TaskCreationOptions.None : TaskCreationOptions.RunContinuationsAsynchronously);

  public Task<T> Call<T>(Request<T> request, bool isWrite) {
    if (failure is not null) return Task.FromException<T>(failure);
    var promise = NewPromise<T>();
    var call = NewCall(request, promise.SetResult, promise.SetException);
    call.IsWrite = isWrite && Link is not LocalLink;
    call.Deadline = Clock.After(Options.Timeout);
    outbox.Add(call);
    SendWhatMayGo();
    return promise.Task;
  }

  /// <summary>It belongs to the present connection, and never settles if that is lost.</summary>
  public void Ask<T>(Request<T> request, Action<T> onResult, Action<Exception> onError) =>
    connection?.Send(NewCall(request, onResult, onError), writer.Name);

  public void Follow(Subscription stream) {
    Streams.Add(stream);
    if (failure is not null) stream.End(failure);
    else if (Server is not null) stream.Attach(Server);
  }

  public void Pump() {
    // An answer that came in time counts, however late it is read.
    double now = Clock.Seconds;
    if (connection?.Receive() is { } loss) Lose(loss);
    if (failure is not null) return;
    if (connection is null && now >= due) Reconnect();
    else if (connection is not null && Server is null && now >= due) Lose(NoAnswer("info"));
    while (outbox.Oldest is { } call && call.Deadline <= now) call.Reject(NoAnswer(call.Method));
    while (Streams.FindOverdue(now) is { } stream) stream.End(NoAnswer("subscribe"));
    SendWhatMayGo();
  }

  public void Dispose() => End(new ConnectionException("the client is closed"), isWanted: true);

  private void End(Exception error, bool isWanted = false) {
    if (failure is not null) return;
    failure = error;
    Disconnect();
    ready.TrySetException(error);
    while (outbox.Oldest is { } call) call.Reject(error);
    Streams.EndAll(isWanted ? null : error);
  }

  void Connection.IListener.OnResult(Call call, JsonReader result) {
    // A greeting may come from another world, and a result about worlds has the default one's tick.
    if (Server is not null && !call.Method.StartsWith("worlds.", StringComparison.Ordinal)) {
      long tick = See(result).Tick;
      if (call.IsWrite) history.SeeWrite(call.Number, tick);
    }
    call.Resolve(result);
  }

  void Connection.IListener.OnError(Call call, RpcException error) =>
    call.Reject(writer.Explain(error, call));

  void Connection.IListener.OnNotification(JsonReader parameters) {
    if (Server is null) return;
    if (See(parameters).Subscription is { } number) {
      Streams.Find(number)?.Receive(parameters);
    } else if (parameters.Message(new ClockNotice()) is { Dropped: not true } clock) {
      Server.TickRate = clock.TickRate;
      Streams.ForEach(stream => stream.SetClock(clock.Tick, clock.TickRate));
    } else {
      Streams.EndAll(new WorldChangedException("the world has been dropped"));
    }
  }

  private Sighting See(JsonReader json) {
    int start = json.Offset;
    var sighting = json.Message(new Sighting());
    json.Offset = start;
    history.See(sighting);
    return sighting;
  }

  private Call<T> NewCall<T>(Request<T> request, Action<T> onResult, Action<Exception> onError) {
    members.String(request.Method); // A bad name must fail now, on the caller's thread.
    ((IMessage)request).WriteMembers(members.Clear());
    return new(request, members.Written, onResult, onError);
  }

  private void SendWhatMayGo() {
    while (Server is not null && outbox.SendNext() is { } call) {
      if (!call.WasResent) call.Deadline = Clock.After(Options.Timeout);
      if (!call.WasResent && call.IsWrite) call.Number = writer.NextNumber();
      connection?.Send(call, writer.Name);
    }
  }

  private void Connect() {
    connection = new(openLink(), this);
    due = Clock.After(Options.Timeout);
    if (Options.World is { } world)
      Ask(new UseRequest { World = world, Token = Options.Token }, _ => { }, Lose);
    Ask(new InfoRequest { Writer = writer.Name, Token = Options.Token }, Resume, Lose);
  }

  private void Reconnect() {
    try {
      Connect();
      due = Math.Min(due, Math.Max(outageEnd, Clock.Seconds + LongestPauseSeconds));
    } catch (System.Net.Sockets.SocketException error) {
      Lose(error);
    }
  }

  /// <summary>Sends what waits, if that is safe in this world.</summary>
  private void Resume(InfoResult info) {
    if (history.ContinueIn(info) is { } loss) {
      End(new WorldChangedException($"the world has changed: the server restarted {loss}"));
      return;
    }
    if (info.LastWrite is null or 0 && Clock.Seconds - outbox.InDoubtSince >= WriterLifeSeconds) {
      End(new ConnectionException("the outage was so long that a resend could apply twice"));
      return;
    }
    if (!ready.Task.IsCompleted) {
      writer.StartAfter(info.LastWrite ?? 0);
      history.SeeWrite(info.LastWrite ?? 0, info.Tick);
    }
    info.TickRate = Link?.TickRate ?? info.TickRate;
    Server = info;
    Streams.ForEach(stream => stream.Attach(info));
    SendWhatMayGo();
    ready.TrySetResult(true);
  }

  private void Lose(Exception error) {
    // A server that has refused a line would refuse it again.
    bool isFinal = !ready.Task.IsCompleted || Link is LocalLink ||
      (Server is not null && error.InnerException is RpcException);
    if (Server is not null) (outageEnd, pause) = (Clock.After(Options.ReconnectFor), 0.01);
    Disconnect();
    pause = Math.Min(2 * pause, LongestPauseSeconds);
    due = Math.Min(Clock.Seconds + pause, outageEnd);
    if (isFinal)
      End(error);
    else if (error is RpcException { Reason: "no_such_world" })
      End(new WorldChangedException($"the world has changed: {error.Message}"));
    else if (Clock.Seconds >= outageEnd || error is RpcException { Code: BadToken })
      End(new ConnectionException($"lost the server: {error.Message}", error));
  }

  private void Disconnect() {
    connection?.Dispose();
    (connection, Server) = (null, null);
    outbox.Rewind();
    Streams.ForgetNumbers();
  }

  private TimeoutException NoAnswer(string what) =>
    new($"no answer to {what} in {Options.Timeout}");
}
