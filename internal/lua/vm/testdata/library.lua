-- luacheck: ignore
-- The standard library. Each line of output is compared with Lua 5.1's.
for _, text in ipairs({ "1e2", " 0x1F ", "010", "", " ", "1 2", "1e", ".", "5.", "-.5", "+1", "0x", "1_0", "0b1", "0x1p4", "0x.8", "inf", "1e999", "\t1\n" }) do
  print(tonumber(text))
end
print(tonumber("ff", 16), tonumber("0XFF", 16), tonumber("z", 36), tonumber("8", 8), tonumber(11, 2), tonumber(nil), tonumber({}))
print(tostring(nil), tostring(true), tostring(-1.5), type(print), type(nil), rawequal("a", "a"), rawequal({}, {}), assert(1, 2))

do
  local t = { 1, 2, 3 }
  table.insert(t, 4) table.insert(t, 1, 0) table.insert(t, 3, 1.5) table.insert(t, nil)
  print(table.concat(t, " "), table.remove(t), table.remove(t, 1), table.concat(t, 0, 2, 3), #t, table.getn(t))
  print(table.remove({})) print(table.remove(t, 9)) print(table.concat({}, "x"), table.maxn({ [2.5] = 1, 1 }))
  while #t > 0 do t[#t] = nil end
  print(next(t), #t)
  local sum, all = 0, { 1, 2, x = 4, y = 8, [0] = 16, [-1] = 32, [0.5] = 64, [true] = 128, [t] = 256, [1e9] = 512 }
  for k, v in next, all do sum, all[k] = sum + v, nil end
  print(sum, next(all))
  local seed = 1
  for size = 0, 40, 3 do
    local items, names = {}, {}
    for i = 1, size do seed = seed * 75 % 65537 items[i] = { name = i, score = seed % 5 } end
    table.sort(items, function(a, b) return a.score > b.score end)
    for i, item in ipairs(items) do names[i] = item.name end
    print(table.concat(names, " "))
  end
  local words = { "pear", "Fig", "apple", "" }
  table.sort(words)
  print(unpack(words))
end

for _, range in ipairs({ { 2 }, { -2 }, { 0 }, { 2, -2 }, { -9, 2 }, { 4, 2 }, { 1, 99 }, { 2.9, 3.9 }, { 9 } }) do
  print(("hello"):sub(unpack(range)), ("hello"):byte(unpack(range)))
end
print(("ab"):rep(3), ("ab"):rep(-1), ("abc"):reverse(), ("Mökki_1"):upper(), ("MÖkki@["):lower(), string.len(12.5), string.char(72, 105))
for _, format in ipairs({ "%d", "%5d|", "%-5d|", "%05d", "%+d", "% i", "%.3d", "%x", "%#X", "%o", "%#o", "%u", "%f", "%.0f", "%8.2f",
  "%+08.2f", "%#.0f", "%e", "%.2E", "%g", "%.3g", "%.0g", "%G", "%#g", "%10.4g|", "%.14g", "%.17g", "%s", "%7s|", "%-7s|", "%.2s" }) do
  local line = {}
  for i, x in ipairs({ 0, 1, 2.5, 100, 255.75, 0.00001234, 100000, 1234567.891, 1e15, -3 }) do
    line[i] = x < 0 and format:find("[xXou]") and "" or format:format(x)
  end
  print(format, unpack(line))
end
print(("%q %c %5s %% %d"):format('a"b\\\n\r\0', 65, "ö", "12"))

print(("a.b"):find(".", 1, true), ("a.b"):find("b", -1), ("ab"):find("", 9), ("ab"):find("c"), ("k = v"):find("(%w) = ()"))
print(("  pad  "):match("^%s*(.-)%s*$"), ("f(a(b)c)d"):match("%b()"), ("THE (quick) fox"):match("%f[%l]%a+"), ([['a"b']]):match("(['\"])(.-)%1"))
print(("a]-^"):match("[]]"), ("a]-^"):match("[a-]+"), ("a]-^"):match("[^%a%]]+"), ("a$b"):match("a$b"), ("ab"):match("^b", 2))
for k, v in ("a=1, b=22"):gmatch("(%w+)=(%w+)") do print(k, v) end
for word in ("ab  c"):gmatch("%a*") do print("<" .. word .. ">") end
print(("hello world"):gsub("o", "0", 1)) print(("abc"):gsub("", "-")) print(("abc"):gsub("b*", "X")) print(("aaa"):gsub("^a", "b"))
print(("ab cd"):gsub("(%w)(%w)", "%2%1%0%%")) print(("ab"):gsub("%w", "%1%1")) print(("ab"):gsub("()", "%1"))
print(("$a $b $c"):gsub("%$(%w)", { a = 1.5, b = false })) print(("a b"):gsub("%w", function(w) if w == "b" then return w:upper() end end))
for class in ("acdlpsuwxzACDLPSUWXZ"):gmatch(".") do
  local total = 0
  for code = 0, 255 do if string.char(code):find("%" .. class) then total = total + code + 1000 end end
  print(class, total)
end

local function exactly(x) return ("%.17g"):format(x) end
for _, name in ipairs({ "abs", "ceil", "floor", "sqrt", "deg", "rad", "exp", "log", "sin", "cos", "tan", "atan" }) do
  local line = {}
  for i, x in ipairs({ 0.1, 0.5, 1, 2, 10, 100, math.pi, math.pi / 2, math.pi / 4, math.pi / 6, 1e-9, 700 }) do line[i] = exactly(math[name](x)) end
  print(name, unpack(line))
end
for _, x in ipairs({ -1, -0.5, 0, 1e-9, 0.3, 0.5, 1 }) do
  print(exactly(math.asin(x)), exactly(math.acos(x)), exactly(math.atan2(x, -1)), math.sinh(x), math.cosh(x), math.tanh(x), math.tanh(x * 900))
end
print(math.log10(1000) == 3, math.log10(2), math.log(0), math.pow(2, 0.5), math.exp(1000), math.huge, -math.huge, math.floor("2.5"))
print(math.fmod(-7, 3), math.fmod(7.5, -2), math.ldexp(3, 4), math.max(1, 5, 3), math.min(2, "1"), math.frexp(12))
print(math.modf(-2.5)) print(math.modf(math.huge))
