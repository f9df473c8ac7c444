using System.Buffers;

namespace Lasthit;

/// <summary>A request on its way. It has its own copy of the parameters, to send again.</summary>
internal abstract class Call {
  private byte[]? members;
  private readonly int length;

  protected Call(string method, ReadOnlySpan<byte> written) {
    (Method, length) = (method, written.Length);
    written.CopyTo(members = ArrayPool<byte>.Shared.Rent(length));
  }

  public string Method { get; }
  public ReadOnlySpan<byte> Members => members.AsSpan(0, length);
  public bool IsSettled => members is null;
  /// <summary>Whether the client gives it a <c>once</c>.</summary>
  public bool IsWrite { get; set; }
  /// <summary>The one in <c>once</c>, from when it is first sent.</summary>
  public long Number { get; set; }
  public long WritesBefore { get; set; }
  public double Deadline { get; set; }
  public double? FirstSent { get; set; }
  public bool WasResent { get; set; }

  public abstract void Resolve(JsonReader result);
  public abstract void Reject(Exception error);

  /// <summary>False if it was settled already.</summary>
  protected bool Settle() {
    if (members is null) return false;
    ArrayPool<byte>.Shared.Return(members);
    members = null;
    return true;
  }
}

internal sealed class Call<T>(
  Request<T> request, ReadOnlySpan<byte> members, Action<T> onResult, Action<Exception> onError)
  : Call(request.Method, members) {
  public override void Resolve(JsonReader result) {
    T value = request.ReadResult(result);
    if (Settle()) onResult(value);
  }

  public override void Reject(Exception error) {
    if (Settle()) onError(error);
  }
}
