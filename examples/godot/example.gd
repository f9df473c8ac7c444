# Strikes the weakest monsters from Godot 3, over a plain socket.
extends SceneTree

var socket := StreamPeerTCP.new()
var last_id := 0


# It blocks, and expects the next line to be its reply. A game would poll in _process instead.
func call_server(method: String, params: Dictionary) -> Dictionary:
	last_id += 1
	var request := {"jsonrpc": "2.0", "id": last_id, "method": method, "params": params}
	# put_utf8_string and put_var would write a length first, which the server does not expect.
	if socket.put_data((to_json(request) + "\n").to_utf8()) != OK:
		return {"error": {"message": "there is no connection"}}
	var line := PoolByteArray()
	while true:
		var read := socket.get_data(1)
		if read[0] != OK:
			return {"error": {"message": "the server hung up"}}
		if read[1][0] == ord("\n"):
			break
		line.append_array(read[1])
	return parse_json(line.get_string_from_utf8())


func _init() -> void:
	var _error := socket.connect_to_host("127.0.0.1", int(OS.get_environment("LASTHIT_PORT")))
	while socket.get_status() == StreamPeerTCP.STATUS_CONNECTING:
		OS.delay_msec(1)

	var spawned := call_server("spawn", {"monsters": [{"kind": "Fée", "max_hp": 5}]})
	if spawned.has("error"):
		printerr(spawned.error.message)
		quit(1)
		return
	# Godot reads every number as a float, and 1.0 is not the same key as 1. So cast each id.
	var names := {int(spawned.result.ids[0]): "Fée"}
	var cast: Dictionary = call_server("cast", {"count": 1, "damage": 500}).result
	var id := int(cast.killed[0])
	if names.has(id):
		print("dealt %d, killed %d" % [cast.dealt, id])
	quit()
