// Package luanum holds Lua 5.1's rules for numbers, so that string expressions and Lua functions
// agree with each other, on every CPU. It imports nothing else of Terrarium's, and no Lua.
package luanum
