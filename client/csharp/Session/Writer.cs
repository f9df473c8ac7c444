using System.Security.Cryptography;

namespace Lasthit;

/// <summary>A client's name in <c>once</c>, its numbers, and what a refusal means.</summary>
internal sealed class Writer(string? name) {
  private const int StaleNumber = -32004, StorageFailed = -32005, ReadOnly = -32006;

  private long lastNumber;

  public string Name { get; } = name ?? $"cs-{Guid.NewGuid():N}";

  /// <summary>
  /// It skips some numbers. Two clients that share a name then all but never use the same number,
  /// so neither gets the other's result, and the server refuses the one that is behind.
  /// </summary>
  public void StartAfter(long lastWrite) =>
    lastNumber = lastWrite + RandomNumberGenerator.GetInt32(1 << 24);

  public long NextNumber() => ++lastNumber;

  /// <summary>What the caller is told of this error.</summary>
  public Exception Explain(RpcException error, Call call) {
    if (!call.IsWrite) return error;
    if (call.WasResent && error is { Reason: "forgotten" } or { Code: StorageFailed or ReadOnly }) {
      const string lead = "the write may have been applied, but its reply was lost";
      return new ResultLostException($"{lead}, and its resend got: {error.Message}", error);
    }
    if (!call.WasResent && error.Code == StaleNumber) {
      string message = $"another client writes under the name \"{Name}\"; each needs its own";
      return new RpcException(error.Code, message, error.Details);
    }
    return error;
  }
}
