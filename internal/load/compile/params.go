package compile

import (
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/spec"
)

// declareParams takes params from the scripts, and then from the scene, which overrides them.
func (c *compiler) declareParams() {
	c.eachKind(func(k *kindCompiler) {
		for _, field := range spec.Fields("params", k.table.Get("params"), &c.problems) {
			c.declareParam(field)
		}
	})
	declared := slices.Collect(maps.Keys(c.paramsAt))
	for _, given := range c.scene.Params {
		if c.model.Param(given.Name) < 0 {
			c.addParam(newParam(given.Name, given.Value), given.Pos)
			c.later = append(c.later, func() { c.checkParamIsUsed(given.Name, declared) })
		}
		p := &c.model.Params[c.model.Param(given.Name)]
		if given.HasMin {
			p.Min = given.Min
		}
		if given.HasMax {
			p.Max = given.Max
		}
		p.Value, p.Min, p.Max = given.Value, min(p.Min, given.Value), max(p.Max, given.Value)
	}
}

// SetParam changes a run's param by name. Its error is placed at the param that was most likely meant.
func SetParam(w *core.World, name string, value float64) error {
	c := Of(w).compiler
	if index := c.model.Param(name); index >= 0 {
		if !(math.Abs(value) <= math.MaxFloat64) {
			return c.paramsAt[name].Errorf("%s cannot be set to %v; give a finite number", name, value)
		}
		return w.Edit(0, func(*agent.Context) { w.Params.Set(index, value) })
	}
	names, at := slices.Collect(maps.Keys(c.paramsAt)), problem.Pos{File: c.scene.File, Line: 1}
	if nearest, ok := problem.Nearest(name, names); ok {
		at = c.paramsAt[nearest]
	}
	return at.Errorf("there is no param %q to set%s", name, problem.Suggest(name, names))
}

// newParam gives a plain number a slider from 0 to twice its value.
func newParam(name string, value float64) model.Param {
	if value == 0 {
		return model.Param{Name: name, Max: 1}
	}
	return model.Param{Name: name, Value: value, Min: min(0, 2*value), Max: max(0, 2*value)}
}

func (c *compiler) addParam(p model.Param, at problem.Pos) {
	c.model.Params, c.paramsAt[p.Name] = append(c.model.Params, p), at
}

func (c *compiler) declareParam(field spec.Field) {
	name, t := field.Name(), paramForm.Plain(inLongForm(field.Value), &c.problems)
	number := func(key string, usual float64) float64 {
		v := t.Get(key)
		if v.Type == spec.Number && math.Abs(v.Number) <= math.MaxFloat64 {
			return v.Number
		}
		if v.Given() || key == "value" {
			c.problems.Errorf(v.Pos, "the %s of the param %s must be a finite number, not %s", key, name, v)
		}
		return usual
	}
	p := newParam(name, number("value", 0))
	p.Min, p.Max = number("min", p.Min), number("max", p.Max)
	if p.Value < p.Min || p.Value > p.Max {
		c.problems.Errorf(field.Pos, "the param %s is %v, outside its range of %v to %v", name, p.Value, p.Min, p.Max)
	}
	switch earlier := c.model.Param(name); {
	case earlier < 0:
		c.addParam(p, field.Pos)
	case c.model.Params[earlier].Value != p.Value:
		c.problems.Errorf(field.Pos, "the param %s is %s here but %s at %s; give both one value, or rename one",
			name, expr.ShowNumber(p.Value), expr.ShowNumber(c.model.Params[earlier].Value), c.paramsAt[name])
	}
}

// checkParamIsUsed catches a scene's param that is a script's, misspelled: it would change nothing.
func (c *compiler) checkParamIsUsed(name string, declared []string) {
	nearest, similar := problem.Nearest(name, declared)
	if similar && !c.usedParams[name] && !c.mentioned(name) {
		c.problems.Errorf(c.paramsAt[name], "no script has or reads a param %q; did you mean %q?", name, nearest)
	}
}

// mentioned reports whether a Lua file has a name in it, so that one of its functions may read that.
func (c *compiler) mentioned(name string) bool {
	word := regexp.MustCompile(`\b` + regexp.QuoteMeta(name) + `\b`)
	for path := range c.files.Files() {
		if text, err := c.files.Text(path); err == nil && strings.HasSuffix(path, ".lua") && word.MatchString(text) {
			return true
		}
	}
	return false
}

// inLongForm reads `food = 70` as `food = { value = 70 }`.
func inLongForm(v spec.Value) spec.Value {
	if v.Type == spec.Tab {
		return v
	}
	t := &spec.Table{Pos: v.Pos, Fields: []spec.Field{{Key: spec.Value{Type: spec.Text, Text: "value"}, Value: v}}}
	return spec.Value{Type: spec.Tab, Table: t, Pos: v.Pos}
}
