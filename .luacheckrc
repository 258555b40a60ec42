-- luacheck: the names that Terrarium gives to scripts and to their tests.
std = "lua51"
max_line_length = 140
not_globals = {
  "io", "os", "debug", "coroutine", "package", "module", "dofile", "loadfile", "load", "loadstring", "setfenv", "getfenv",
  "collectgarbage", "gcinfo", "newproxy",
}
read_globals = {
  "npc", "thing", "around", "action", "state", "to", "machine", "decide", "goals", "best", "plan", "rules", "rule",
  "sequence", "selector", "parallel", "loop", "pick", "fuzzy", "ramp", "triangle", "trapezoid", "gaussian",
  "seek", "flee", "arrive", "pursue", "evade", "wander", "follow", "follow_wall", "contain", "avoid",
  "separation", "cohesion", "alignment", "flock", "formation", "hide", "interpose", "climb", "velocity",
}
-- A hook is always handed self, whether it needs it or not.
ignore = { "212/self" }

files["**/*_test.lua"] = { read_globals = { "test", "scene" } }
files["docs/examples/weather"] = { read_globals = { "drift", "in_turn" } }
files["bench/peers"] = { std = "luajit", read_globals = { "os" } }
