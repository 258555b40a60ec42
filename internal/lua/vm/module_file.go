package vm

import "strings"

// ModuleFile returns the file that a module's name stands for: "lib/combat.lua" for "lib.combat".
// It reports false for what is not the name of a module.
func ModuleFile(name string) (file string, ok bool) {
	return strings.ReplaceAll(name, ".", "/") + ".lua", len(name) <= longestModuleName && moduleName.MatchString(name)
}
