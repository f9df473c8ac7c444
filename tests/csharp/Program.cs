// Runs every test, or those whose names have the second argument. The first is scenarios.json.
// A test framework would need a package feed.
using System.Reflection;
using Lasthit.Tests;

var tests = Scenarios.From(args[0]).Concat(
  from type in new[] { typeof(RetryTests), typeof(FrameTests), typeof(WorldTests) }
  from method in type.GetMethods(BindingFlags.Public | BindingFlags.Static)
  select (method.Name, Run: method.CreateDelegate<Func<Task>>()));

int failures = 0;
foreach (var (name, run) in tests.Where(test => args.Length < 2 || test.Name.Contains(args[1]))) {
  try {
    await Task.Run(run).WaitAsync(TimeSpan.FromMinutes(1));
    Console.WriteLine($"ok      {name}");
  } catch (Exception error) {
    failures++;
    Console.WriteLine($"FAILED  {name}: {error}");
  }
}
Server.KillAll();
return failures;
