-- luacheck: ignore
-- Corners of the language. Each line of output is compared with Lua 5.1's.
local function three() return 1, 2, 3 end
local function none() end
local function count(...) return select("#", ...) end

-- Assignment.
do
  local a, b, c = three()
  a, b, c = c, a, b
  print(a, b, c)
  a, b, c = 0, three()
  print(a, b, c)
  a, b, c = three(), none()
  print(a, b, c)
  a = 1, print("extra values are evaluated")
  local t, i = {}, 1
  i, t[i] = i + 1, 20
  print(i, t[1], t[2])
  t[i], i = 30, i + 1
  print(i, t[2], t[3])
  g, h = 1, 2
  g, h = h, g
  print(g, h, _G.g)
  local function into_last_parameter(x, y) y = math.max(x, y) + math.min(x, y); y = math.max(x, y); return y end
  print(into_last_parameter(3, 4))
  local d = { 1 }
  d = { d, d[1] }
  print(d[1][1], d[2])
end

-- Many values.
print(count(), count(nil), count(none()), count((none())), count(three(), three()), count((three())))
print((function(...) local a, b = ... return b, a, ... end)(1, 2, 3))
print((function(a, ...) a = ... return a, (...) end)(1, 2, 3))
print((function() local a, b, c = 7, 8, 9 return (three()) end)())
print(#{ three() }, #{ three(), three() }, #{ (three()) }, #{ three(), n = three() }, #{ none() })
print(select(-1, three()), select(2, three()))
print(select(4, three()))
print(unpack({ 1, 2, 3 }, -1, 2))

-- And, or, not.
do
  local yes, no, a, b = 1, false, "a", "b"
  print(yes and no, no or nil, nil and 1, no or yes and 2, not (yes and no), not not nil, 1 < 2 and 2 < 1)
  print(a .. (a or b .. a), a .. (no or b .. a), (no and a .. b or b) .. a)
  no = yes and no or yes == 1
  print(no, (yes == 1) == (a ~= b))
end

-- Closures.
do
  local made = {}
  for i = 1, 3 do
    local twice = i * 2
    made[i] = function() i, twice = i + 1, twice + 1 return i, twice end
  end
  print(made[1]()) print(made[1]()) print(made[3]())
  local n = 0
  repeat
    local seen = n
    made[n] = function() return seen end
    n = n + 1
  until (function() return seen end)() == 2
  print(made[0](), made[1](), made[2]())
  local function bump() n = n + 10 return 1 end
  print(n + bump(), n % bump(), n < bump(), n)
  local t = {}
  t[n] = bump()
  print(next(t))
  local function later() return "first" end
  local function call_later() return later() end
  function later() return "second" end
  print(call_later())
  local function fib(k) if k < 2 then return k end return fib(k - 1) + fib(k - 2) end
  local function down(k, ...) if k == 0 then return ... end return down(k - 1, ...) end
  print(fib(15), down(5000, "tail", "calls"))
  local function outer(p) return function() return function() p = p + 1 return p end end end
  local inner = outer(1)
  print(inner()(), inner()())
end

-- Loops.
for i = 3, 1, -1 do i = i * 2 print(i) end
for i = "1", "2" do print(i, type(i)) end
for i = 0, 1, 0.25 do if i > 0.5 then break end print(i) end
for _ = 1, 0 do print("never") end
for _ in pairs({ 1 }) do break end
for _, v, more in ipairs({ "a", "b", nil, "d" }) do print(v, more) end
for a, b in function(_, k) if not k then return 1, 2 end end do print(a, b) end
while true do while true do break end break end
repeat break until false

-- Numbers and text.
print(010, 0x10, 1e2, .5, 5., 1e15, 1e14, 123456789012345, 2 ^ 53, 0.1 + 0.2, 1 / 3, 1 / 0, -1 / 0, 1e-5, 1e400)
print("010" + 0, "0x10" * 1, " 5 " - 1, "1e1" / 2, "7" % "4", "2" ^ "3", -"2", 10 .. 20, 0.1 .. "", 1e100 .. "")
print(5 % 3, -5 % 3, 5 % -3, 5.5 % 1, 1 % 0.1, 2 ^ -1, -2 ^ 2, 2 ^ 3 ^ 2, (-8) ^ 3, 10 ^ 15, 10 ^ -3, 27 ^ (1 / 3))
print("a" < "b", "a" < "ab", "Z" < "a", "" <= "", 1 == "1", #"abc", "\65\n" == [[
A
]])

-- Metatables.
do
  local V = {}
  V.__index = V
  local function v(x) return setmetatable({ x = x }, V) end
  local function x(a) return type(a) == "table" and a.x or a end
  for _, event in ipairs({ "add", "sub", "mul", "div", "mod", "pow", "concat" }) do
    V["__" .. event] = function(a, b) return event .. "(" .. x(a) .. "," .. x(b) .. ")" end
  end
  function V.__unm(a) return -a.x end
  function V.__eq(a, b) return a.x == b.x end
  function V.__lt(a, b) return a.x < b.x end
  function V.__call(a, b) return a.x, b end
  function V.__tostring(a) return "v" .. a.x end
  function V:plus(k) return self.x + k end
  print(v(1) + 2, "1" - v(2), v(1) * "a", "a" / v(2), 1 % v(2), v(1) ^ v(2), -v(3))
  print(1 .. 2 .. v(3) .. 4 .. 5, "a" .. v(1), v(1) == v(1), v(1) <= v(2), v(2) < v(1), v(4):plus(1), v(5), v(1)(2))
  local store = {}
  local proxy = setmetatable({ own = 1 }, { __newindex = store, __index = function(_, k) return k .. "?" end })
  proxy.own, proxy.other = 2, 3
  print(proxy.own, proxy.other, store.own, store.other, rawget(proxy, "other"))
  local noisy = setmetatable({}, { __newindex = function(t, k, value) rawset(t, k, value * 2) end })
  noisy[1] = 1
  noisy[1] = noisy[1] + 5
  print(noisy[1], getmetatable(setmetatable({}, { __metatable = "mine" })), getmetatable("").__index == string)
end
