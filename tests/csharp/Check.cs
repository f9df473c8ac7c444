namespace Lasthit.Tests;

internal static class Check {
  public static void That(bool holds, string what) {
    if (!holds) throw new InvalidOperationException($"expected that {what}");
  }

  public static void Equal<T>(T wanted, T got) => That(Equals(wanted, got), $"{got} is {wanted}");

  public static async Task<T> Fails<T>(Func<Task> work) where T : Exception {
    try {
      await work();
    } catch (T error) {
      return error;
    }
    throw new InvalidOperationException($"expected a {typeof(T).Name}");
  }

  /// <summary>A frame loop, until the task has ended.</summary>
  public static T PumpFor<T>(this Client client, Task<T> task) {
    for (; !task.IsCompleted; Thread.Yield()) client.Pump();
    return task.GetAwaiter().GetResult();
  }

  public static SpawnRequest Crowd(int count, long hp) =>
    new() { Monsters = [.. Enumerable.Repeat(new NewMonster { MaxHp = hp }, count)] };
}
