using Values = System.Collections.Generic.IReadOnlyDictionary<string, Lasthit.JsonValue>;

namespace Lasthit;

/// <summary>Some members of the world's data, kept up to date.</summary>
public sealed class LiveData : Subscription {
  private readonly SubscribeRequest request;
  private readonly Action<Values>? onChange;

  internal LiveData(Session session, IReadOnlyList<string> names, Action<Values>? onChange)
    : base(session) => (request, this.onChange) = (Copy(new() { Data = names }), onChange);

  /// <summary>Those that are set.</summary>
  public Values Values { get; private set; } = new Dictionary<string, JsonValue>();

  internal override void Attach(InfoResult server) =>
    Subscribe(request, result => Tell(onChange, Values = result.Data ?? Values));

  internal override void Receive(JsonReader notification) =>
    Tell(onChange, Values = notification.Message(new DataNotice()).Data);
}
