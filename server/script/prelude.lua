-- Builds a script's globals from a list of what is allowed. What is written here is metered as a
-- script is, and gives the same result on every run, which Lua's own version would not.
local host = ...
local length, metamethod, sorted_keys = host.rawlen, host.metamethod, host.sorted_keys
local raw_get, protected_call = host.rawget, host.pcall
local concat, pack, unpack = table.concat, table.pack, table.unpack
local find, format, gmatch, sub = string.find, string.format, string.gmatch, string.sub

--- Keeps only these members of one of Lua's libraries.
---@param library table
---@param names string
---@return table
local function only(library, names)
  local allowed = {}
  for name in gmatch(names, "%S+") do allowed[name] = true end
  for name in next, library do
    if not allowed[name] then library[name] = nil end
  end
  return library
end

local globals = {
  _VERSION = _VERSION, assert = assert, error = error, ipairs = ipairs, rawequal = rawequal,
  select = select, tonumber = tonumber, type = type,
  getmetatable = host.getmetatable, next = host.next, pcall = protected_call, rawget = raw_get,
  rawlen = length, rawset = host.rawset, setmetatable = host.setmetatable, world = host.world,
  math = only(math, [[abs acos asin atan ceil cos deg exp floor fmod huge log max maxinteger min
                      mininteger modf pi rad sin sqrt tan tointeger type ult]]),
  string = only(string, "byte char find gsub len lower match rep reverse sub upper"),
  table = {pack = pack},
  utf8 = only(utf8, "char codepoint codes len offset"),
}
globals._G = globals
globals.math.random = host.random
globals.utf8.charpattern = "[^\x80-\xBF][\x80-\xBF]*"

-- Basic functions.

--- It shows no address.
---@param value any
---@return string
function globals.tostring(value)
  local kind = type(value)
  if kind == "function" or (kind == "table" and not metamethod(value, "__tostring")) then
    return kind
  end
  return tostring(value)
end
local text_of = globals.tostring

function globals.print(...)
  local words = pack(...)
  for at = 1, words.n do words[at] = text_of(words[at]) end
  host.print(concat(words, "\t", 1, words.n))
end

---@param values table
function globals.pairs(values)
  local own = metamethod(values, "__pairs")
  if own then return own(values) end
  if type(values) ~= "table" then error("pairs needs a table, not " .. type(values), 2) end
  local keys, at = sorted_keys(values), 0
  return function()
    while true do
      at = at + 1
      local key = keys[at]
      if key == nil then return nil end
      local value = raw_get(values, key)
      if value ~= nil then return key, value end
    end
  end, values, nil
end

--- Lua runs a handler with the budget's hook turned off. This one runs afterwards.
---@param work function
---@param handler function
function globals.xpcall(work, handler, ...)
  local results = pack(protected_call(work, ...))
  if results[1] then return unpack(results, 1, results.n) end
  return false, (select(2, protected_call(handler, results[2])))
end

-- Strings.

---@param template string
---@return string
function globals.string.format(template, ...)
  local at = find(template, "%", 1, true)
  while at do
    local letter
    repeat
      at = at + 1
      letter = sub(template, at, at)
    until letter == "" or not find("0123456789.+- #", letter, 1, true)
    if letter == "p" then error("scripts cannot use %p, which shows an address", 2) end
    at = find(template, "%", at + 1, true)
  end
  local values = pack(...)
  for index = 1, values.n do
    local kind = type(values[index])
    if kind == "table" or kind == "function" then values[index] = text_of(values[index]) end
  end
  return format(template, unpack(values, 1, values.n))
end

--- It finds every match at once, since that is when the search is paid for.
---@param text string
---@param pattern string
---@param start? integer
function globals.string.gmatch(text, pattern, start)
  -- To gmatch a first ^ is a letter, but the search would be priced as one that is anchored.
  if sub(pattern, 1, 1) == "^" then pattern = "%" .. pattern end
  local matches, count, find_next = {}, 0, gmatch(text, pattern, start)
  repeat
    count = count + 1
    matches[count] = {find_next()}
  until matches[count][1] == nil
  local at = 0
  return function()
    if at < count then at = at + 1 end
    return unpack(matches[at])
  end
end

-- Tables.

---@param list table
---@param separator? string
---@param first? integer
---@param last? integer
---@return string
function globals.table.concat(list, separator, first, last)
  first, last = first or 1, last or #list
  local items = {}
  for at = first, last do items[at] = list[at] end
  return concat(items, separator, first, last)
end

---@param list table
---@param first? integer
---@param last? integer
function globals.table.unpack(list, first, last) return unpack(list, first, last or #list) end

---@param list table
function globals.table.insert(list, ...)
  local last, count, place, value = #list, select("#", ...), ...
  if count == 1 then
    place, value = last + 1, place
  elseif count ~= 2 then
    error("wrong number of arguments to 'insert'", 2)
  elseif place < 1 or place > last + 1 then
    error("bad argument #2 to 'insert' (position out of bounds)", 2)
  end
  for at = last, place, -1 do list[at + 1] = list[at] end
  list[place] = value
end

---@param list table
---@param place? integer
function globals.table.remove(list, place)
  local last = #list
  place = place or last
  if place ~= last and (place < 1 or place > last + 1) then
    error("bad argument #2 to 'remove' (position out of bounds)", 2)
  end
  local value = list[place]
  for at = place, last - 1 do list[at] = list[at + 1] end
  if place <= last then list[last] = nil end
  return value
end

---@param from table
---@param first integer
---@param last integer
---@param place integer
---@param to? table
function globals.table.move(from, first, last, place, to)
  to = to or from
  local start, stop, step = first, last, 1
  if place > first and rawequal(to, from) then start, stop, step = last, first, -1 end
  for at = start, stop, step do to[place + (at - first)] = from[at] end
  return to
end

local function is_less(a, b) return a < b end

--- A merge sort, so equal items keep their order.
---@param list table
---@param before? fun(a: any, b: any): boolean
function globals.table.sort(list, before)
  before = before or is_less
  local count, from, to, width = #list, {}, {}, 1
  for at = 1, count do from[at] = list[at] end
  while width < count do
    for start = 1, count, 2 * width do
      local left, right, middle, stop = start, start + width, start + width, start + 2 * width - 1
      if stop > count then stop = count end
      for at = start, stop do
        if right <= stop and (left == middle or before(from[right], from[left])) then
          to[at], right = from[right], right + 1
        else
          to[at], left = from[left], left + 1
        end
      end
    end
    from, to, width = to, from, 2 * width
  end
  for at = 1, count do list[at] = from[at] end
end

for name in gmatch("concat move remove unpack", "%S+") do
  globals.table[name] = host.with_line(globals.table[name])
end
globals.string.format = host.with_line(globals.string.format)

return globals
