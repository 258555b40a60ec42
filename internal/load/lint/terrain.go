package lint

import (
	"regexp"

	"github.com/yuin/gopher-lua/ast"

	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/lua/luaast"
	"github.com/terrarium/terrarium/systems/spec"
)

// terrainTest finds the name in a string expression such as here.terrain == 'water'.
var terrainTest = regexp.MustCompile(`\.terrain\s*[=~]=\s*['"]([^'"]+)['"]`)

// checkTerrainTests checks the names that string expressions compare a terrain with.
func (k *scriptLinter) checkTerrainTests() {
	k.eachValue(func(v spec.Value, _ string) {
		for _, match := range terrainTest.FindAllStringSubmatch(v.Text, -1) {
			k.checkTerrainName(match[1], v.Pos)
		}
	})
}

// terrainTest is checkTerrainTests for a comparison in a function.
func (b *luaBody) terrainTest(test *ast.RelationalOpExpr, at problem.Pos) {
	if name, literal := luaast.TextIn(test.Rhs); literal && fieldIn(test.Lhs) == "terrain" {
		b.checkTerrainName(name, at)
	}
}

// checkTerrainName warns only of what looks misspelled, since a script may serve many maps.
func (k *scriptLinter) checkTerrainName(name string, at problem.Pos) {
	if grid := k.Model.Grid; grid != nil && k.Expected() == nil && grid.TerrainNamed(name) < 0 {
		if meant, ok := problem.Nearest(name, k.Model.TerrainNames()); ok {
			k.problems.Warnf(at, "this scene has no terrain %q; did you mean %q?", name, meant)
		}
	}
}

// paint checks the names in self:paint("target", "terrain").
func (b *luaBody) paint(call *ast.FuncCallExpr, at problem.Pos) {
	if target, literal := luaast.TextArg(call, 0); literal {
		b.target(target, at)
	}
	if terrain, literal := luaast.TextArg(call, 1); literal && b.Expected() == nil && b.Model.Grid != nil {
		if _, err := b.Model.Terrain(terrain); err != nil {
			b.problems.Warnf(at, "%v", err)
		}
	}
}
