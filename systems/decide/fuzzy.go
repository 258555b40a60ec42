package decide

import (
	"slices"
	"strings"

	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/spec"
)

// FuzzyForm is the constructor that [BuildFuzzy] reads.
var FuzzyForm = spec.Form{
	Name: "fuzzy", Doc: "A computed value that fuzzy rules work out.",
	Keys: []spec.Key{
		{Name: "inputs", Type: "table<string, table>", Doc: "For each input, its sets. An input reads the value of its name, or the expression listed first in it."},
		{Name: "output", Type: "table<string, Number|Set>", Doc: "Numbers, which give a weighted mean, or sets, which give the centroid."},
		{Name: "range", Type: "Number[]", Doc: "The least and greatest output, when the outputs are sets."},
		{Name: "rules", Type: "string[]", Doc: `Such as "if gap is near and speed is not low then hard".`},
		{Name: "default", Type: "Number", Doc: "The result when no rule fires; 0 if left out."},
	},
}

// maxTerms bounds a fuzzy value's inputs and outputs, so that working it out needs no allocation.
const maxTerms = 32

type fuzzy struct {
	inputs    []fuzzyInput
	outputs   []string
	numbers   []*expr.Expr // the outputs, if they are numbers
	shapes    []*shape     // the outputs, if they are sets
	low, high *expr.Expr
	rules     []fuzzyRule
	fallback  *expr.Expr
}

type fuzzyInput struct {
	name  string
	value *expr.Expr
	names []string
	sets  []*shape
}

// BuildFuzzy compiles fuzzy { ... } to an expression. What is wrong with it goes to the compiler's problems.
func BuildFuzzy(t *spec.Table, c Compiler) *expr.Expr {
	problems := c.Problems()
	FuzzyForm.Check(t, problems)
	f := &fuzzy{fallback: expr.Const(expr.NumberOf(0))}
	if fallback := t.Get("default"); fallback.Given() {
		f.fallback = c.Expr(fallback, expr.Number, Context{})
	}
	for _, field := range spec.Fields("inputs", t.Get("inputs"), problems) {
		f.inputs = append(f.inputs, buildInput(field, c))
	}
	f.buildOutput(t, c)
	lines := spec.List("rules", t.Get("rules"), problems)
	switch {
	case len(f.inputs) == 0 || len(f.outputs) == 0 || len(lines) == 0:
		problems.Errorf(t.Pos, "fuzzy needs inputs, output and rules")
		return expr.Invalid()
	case len(f.inputs) > maxTerms || len(f.outputs) > maxTerms:
		problems.Errorf(t.Pos, "fuzzy passes the limit of %d inputs or outputs", maxTerms)
	}
	for _, line := range lines {
		rule, err := f.parseRule(line)
		problems.Add(line.Pos, err)
		f.rules = append(f.rules, rule)
	}
	x := expr.Numeric(f.evaluate).Called("fuzzy { ... }", t.Pos)
	x.Detail = f.explain
	return x
}

func buildInput(field spec.Field, c Compiler) fuzzyInput {
	t := spec.Form{Name: "input " + field.Name(), Open: "Set", Items: "Number"}.Plain(field.Value, c.Problems())
	source := spec.Value{Type: spec.Text, Text: field.Name(), Pos: field.Pos}
	if len(t.Items) > 0 {
		source = t.Items[0]
	}
	if len(t.Items) > 1 {
		c.Problems().Errorf(t.Items[1].Pos, "this set needs a name, as near = ramp(5, 1)")
	}
	input := fuzzyInput{name: field.Name(), value: c.Expr(source, expr.Number, Context{})}
	for _, s := range t.Fields {
		input.names, input.sets = append(input.names, s.Name()), append(input.sets, buildShape(s.Value, c))
	}
	return input
}

func (f *fuzzy) buildOutput(t *spec.Table, c Compiler) {
	problems := c.Problems()
	for _, field := range spec.Fields("output", t.Get("output"), problems) {
		f.outputs = append(f.outputs, field.Name())
		if field.Type == spec.Tab {
			f.shapes = append(f.shapes, buildShape(field.Value, c))
		} else {
			f.numbers = append(f.numbers, c.Expr(field.Value, expr.Number, Context{}))
		}
	}
	if len(f.shapes) == 0 {
		return
	}
	if len(f.numbers) > 0 {
		problems.Errorf(t.Get("output").Pos, "the outputs must be all numbers or all sets")
	}
	ends := spec.List("range", t.Get("range"), problems)
	if len(ends) != 2 || ends[0].Type == spec.Number && ends[1].Type == spec.Number && !isRange(ends[0].Number, ends[1].Number) {
		problems.Errorf(t.Get("range").Pos, "outputs that are sets need range = { least, greatest }")
		return
	}
	f.low, f.high = c.Expr(ends[0], expr.Number, Context{}), c.Expr(ends[1], expr.Number, Context{})
}

func isRange(low, high float64) bool { return isFinite(low) && isFinite(high) && low < high }

func (f *fuzzy) read(e *expr.Env) (values [maxTerms]float64) {
	for i, input := range f.inputs {
		values[i] = input.value.Number(e)
	}
	return values
}

func (f *fuzzy) evaluate(e *expr.Env) float64 {
	values := f.read(e)
	var strengths [maxTerms]float64
	for _, rule := range f.rules {
		strengths[rule.output] = max(strengths[rule.output], rule.premise.degree(e, values[:]))
	}
	var weight, moment float64
	for i, number := range f.numbers {
		if strengths[i] > 0 {
			weight += strengths[i]
			moment += float64(strengths[i] * number.Number(e))
		}
	}
	if len(f.shapes) > 0 {
		weight, moment = f.integrate(e, strengths[:len(f.shapes)])
	}
	if weight > 0 {
		return moment / weight
	}
	return f.fallback.Number(e)
}

func (f *fuzzy) integrate(e *expr.Env, strengths []float64) (area, moment float64) {
	var sets [maxTerms]set
	for i, shape := range f.shapes {
		sets[i] = shape.now(e)
	}
	low, high := f.low.Number(e), f.high.Number(e)
	if !isRange(low, high) {
		expr.Fail(f.low.Pos, "the range is %s to %s; it must go from a lesser number to a greater", expr.ShowNumber(low), expr.ShowNumber(high))
	}
	return envelope{sets[:len(f.shapes)], strengths}.integrate(low, high)
}

// explain lists the inputs, and the rules that fire with their strengths.
func (f *fuzzy) explain(e *expr.Env) string {
	values := f.read(e)
	var inputs, fired []string
	for i, input := range f.inputs {
		inputs = append(inputs, input.name+" ("+expr.ShowNumber(values[i])+")")
	}
	for _, rule := range f.rules {
		if degree := rule.premise.degree(e, values[:]); degree > 0 {
			fired = append(fired, rule.text+" ("+expr.ShowNumber(degree)+")")
		}
	}
	if len(fired) == 0 {
		fired = []string{"no rule fires"}
	}
	return strings.Join(slices.Concat(inputs, fired), ", ")
}
