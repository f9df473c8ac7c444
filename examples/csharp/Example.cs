// Strikes the weakest monsters from C#, over a plain socket.
using System;
using System.IO;
using System.Net.Sockets;
using System.Text;
using Newtonsoft.Json;
using Newtonsoft.Json.Linq;

sealed class Lasthit : IDisposable {
    // The server refuses a null, so members that are not set must be left out.
    static readonly JsonSerializerSettings Settings =
        new JsonSerializerSettings { NullValueHandling = NullValueHandling.Ignore };

    readonly TcpClient socket;
    readonly StreamReader reader;
    long lastId;

    public Lasthit(string host, int port) {
        socket = new TcpClient(host, port) { NoDelay = true, ReceiveTimeout = 10000 };
        reader = new StreamReader(socket.GetStream(), Encoding.UTF8);
    }

    // It expects the next line to be its reply, so subscribe on another connection.
    public JToken Call(string method, object parameters) {
        var request = new { jsonrpc = "2.0", id = ++lastId, method, @params = parameters };
        byte[] line = Encoding.UTF8.GetBytes(JsonConvert.SerializeObject(request, Settings) + "\n");
        socket.GetStream().Write(line, 0, line.Length);
        JObject reply = JObject.Parse(reader.ReadLine() ?? throw new IOException("the server hung up"));
        return reply["result"] ?? throw new InvalidOperationException((string)reply["error"]["message"]);
    }

    public void Dispose() => socket.Close();
}

// The server's names are in snake_case, and it refuses any other spelling.
sealed class NewMonster {
    [JsonProperty("id")] public long? Id { get; set; }
    [JsonProperty("kind")] public string Kind { get; set; }
    [JsonProperty("max_hp")] public long MaxHp { get; set; }
}

static class Example {
    static void Main(string[] arguments) {
        using (var server = new Lasthit("127.0.0.1", int.Parse(arguments[0]))) {
            server.Call("spawn", new { monsters = new[] { new NewMonster { Kind = "Fée", MaxHp = 5 } } });
            JToken cast = server.Call("cast", new { count = 1, damage = 500 });
            Console.WriteLine($"dealt {(long)cast["dealt"]}, killed {(long)cast["killed"][0]}");
        }
    }
}
