std = "lua54"
max_line_length = 100
read_globals = {"world"}

-- It makes the libraries that scripts see.
files["server/script/prelude.lua"] = {globals = {"_G"}}
-- Declarations for editors, which nothing runs.
files["client/lua/world.lua"] = {globals = {"world"}, unused_args = false, max_line_length = false}
-- It is appended to the script of examples/horde.
files["client/cli/load/drill.lua"] = {globals = {"game"}}
