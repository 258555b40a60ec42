package tests

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/systems/expr"
)

func TestFuzzyLogic(t *testing.T) {
	// With the outputs 0 and 1 at strengths 1 and s, the mean is s / (1 + s), from which s is read back.
	strength := func(rules string) string {
		return `vars = { a = 0.8, b = 0.3 }, computed = { s = "f / (1 - f)", f = fuzzy {
			inputs = { a = { up = ramp(0, 1), down = ramp(1, 0), none = ramp(5, 6), all = ramp(-2, -1), peak = triangle(0, 0.5, 2),
				top = trapezoid(0, 0.5, 1, 2), bell = gaussian(0.3, 0.5) }, b = { up = ramp(0, 1) }, far = { "distance(hero)", away = ramp(1, 9) } },
			output = { zero = 0, one = 1 }, rules = { "if a is all then zero", ` + rules + ` } } }`
	}
	var tales []tale
	for premise, want := range map[string]float64{
		"a is up": 0.8, "a is down": 0.2, "a is peak": 0.8, "a is top": 1, "a is bell": math.Exp(-0.5), "far is away": 1,
		"a is up and b is up": 0.3, "a is up or b is up": 0.8, "b is not up": 0.7, "not (a is up or b is up)": 0.2,
		"a is up or a is none and b is up": 0.8, "(a is up or a is none) and b is up": 0.3, "not b is up and a is up": 0.7,
	} {
		tales = append(tales, tale{name: premise, hero: strength(`"if ` + premise + ` then one"`), holds: []string{fmt.Sprintf("0: abs(s - %v) < 1e-12", want)}})
	}
	clipped := func(more string) string {
		return `params = { top = 6 }, vars = { a = 0.5 }, computed = { f = fuzzy { inputs = { a = { up = ramp(0, 1), none = ramp(5, 6) } }, ` + more + ` } }`
	}
	tellTales(t, append(tales, []tale{
		{name: "two rules with one output", hero: strength(`"if a is up then one", "if a is none then one"`), holds: []string{"0: abs(s - 0.8) < 1e-12"}},
		{name: "in either order", hero: strength(`"if a is none then one", "if a is up then one"`), holds: []string{"0: abs(s - 0.8) < 1e-12"}},
		{name: "no rule fires", hero: clipped(`output = { x = 5 }, rules = { "if a is none then x" }`), holds: []string{"0: f == 0"}},
		{name: "no rule fires, with a default", holds: []string{"0: f == -6"},
			hero: clipped(`range = { 0, 9 }, output = { x = ramp(0, 1) }, default = "-top", rules = { "if a is none then x" }`)},
		// Clipped at a half, the ramp is a triangle of area 3/4 about 2, and a block of area 3/2 about 4.5.
		{name: "the centroid is exact", holds: []string{"0: abs(f - 11 / 3) < 1e-12"},
			hero: clipped(`range = { 0, 6 }, output = { x = ramp(0, 6) }, rules = { "if a is up then x" }`)},
		{name: "sets and ranges may be expressions", holds: []string{"0: abs(f - 11 / 3) < 1e-12"},
			hero: clipped(`range = { 0, "top" }, output = { x = ramp(0, "top") }, rules = { "if a is up then x" }`)},
		{name: "and so may outputs", hero: clipped(`output = { x = "top + a" }, rules = { "if a is up then x" }`), holds: []string{"0: f == 6.5"}},
		{name: "a set that turns out wrong", ticks: 1, fails: "hero.lua:1: a ramp's two numbers must differ (NPC me, tick 1)",
			hero: `dies = "f > 9", ` + clipped(`range = { 0, 9 }, output = { x = ramp(6, "top") }, rules = { "if a is up then x" }`)},
		{name: "the reason has the rules that fire", ticks: 1, whys: []string{"1+a: f (5): a (0.5), if a is up then x (0.5)"},
			hero: `brain = decide { "f", [5] = action "a" {} }, ` + clipped(`output = { x = 5 }, rules = { "if a is up then x" }`)},
	}...))
}

// fuzzySystem is one system in two languages, with the inputs a and b from 0 to 10.
type fuzzySystem struct {
	lua, fll string
	inputs   [][2]float64
}

func randomFuzzySystem(seed uint64) fuzzySystem {
	dice, shapes := rand.New(rand.NewPCG(seed, 0)), seed%3 != 0
	var lua, fll strings.Builder
	set := func(name string) {
		n := []float64{0, 0, 0, 0}
		for i, step := range dice.Perm(49)[:4] {
			n[i] = float64(step-4) / 4
		}
		form := dice.IntN(4)
		switch form {
		case 1, 2:
			slices.Sort(n)
		case 3:
			n[1] = math.Abs(n[1])/4 + 0.25
		}
		numbers := strings.Trim(fmt.Sprint(n[:[]int{2, 3, 4, 2}[form]]), "[]")
		maker := []string{"Ramp", "Triangle", "Trapezoid", "Gaussian"}[form]
		fmt.Fprintf(&lua, "%s = %s(%s), ", name, strings.ToLower(maker), strings.ReplaceAll(numbers, " ", ", "))
		fmt.Fprintf(&fll, "  term: %s %s %s\n", name, maker, numbers)
	}
	lua.WriteString("inputs = { ")
	for _, input := range []string{"a", "b"} {
		fmt.Fprintf(&lua, "%s = { ", input)
		fmt.Fprintf(&fll, "InputVariable: %s\n  range: 0 10\n", input)
		for i := range 3 {
			set(fmt.Sprint("s", i))
		}
		lua.WriteString("}, ")
	}
	lua.WriteString("}, default = -1, range = { 0, 10 }, output = { ")
	fll.WriteString("OutputVariable: f\n  range: 0 10\n  aggregation: Maximum\n  default: -1\n")
	fll.WriteString(map[bool]string{true: "  defuzzifier: Centroid 20000\n", false: "  defuzzifier: WeightedAverage TakagiSugeno\n"}[shapes])
	for i := range 4 {
		if shapes {
			set(fmt.Sprint("o", i))
			continue
		}
		n := dice.IntN(11)
		fmt.Fprintf(&lua, "o%d = %d, ", i, n)
		fmt.Fprintf(&fll, "  term: o%d Constant %d\n", i, n)
	}
	lua.WriteString("}, rules = { ")
	fll.WriteString("RuleBlock:\n  conjunction: Minimum\n  disjunction: Maximum\n  implication: Minimum\n  activation: General\n")
	var premise func(depth int) string
	premise = func(depth int) string {
		if depth == 0 || dice.IntN(3) == 0 {
			return fmt.Sprintf("%c is %ss%d", 'a'+dice.IntN(2), []string{"", "", "not "}[dice.IntN(3)], dice.IntN(3))
		}
		return fmt.Sprintf([]string{"%s and %s", "%s or %s", "(%s or %s)"}[dice.IntN(3)], premise(depth-1), premise(depth-1))
	}
	// With numbers, each output has one rule: fuzzylite 6 adds up the rules of one output, where we take the strongest.
	for i := range map[bool]int{true: 6, false: 4}[shapes] {
		rule := fmt.Sprintf("if %s then ", premise(2))
		fmt.Fprintf(&lua, `"%so%d", `, rule, i%4)
		fmt.Fprintf(&fll, "  rule: %sf is o%d\n", rule, i%4)
	}
	s := fuzzySystem{lua: lua.String() + "}", fll: "Engine: random\n" + fll.String()}
	for range 5 {
		s.inputs = append(s.inputs, [2]float64{float64(dice.IntN(1000))/100 + 0.005, float64(dice.IntN(1000))/100 + 0.005})
	}
	return s
}

func (s fuzzySystem) compare(t *testing.T, want []float64) {
	t.Helper()
	files := tale{hero: "vars = { a = 0, b = 0 }, computed = { f = fuzzy { " + s.lua + " } }"}.fileSystem()
	sim, err := terrarium.Load("scene.yaml", terrarium.Options{FS: files, Workers: 1})
	if err != nil || len(want) != len(s.inputs) {
		t.Fatal(err, want)
	}
	for i, input := range s.inputs {
		for j, name := range []string{"a", "b"} {
			if err := sim.Set(1, name, expr.NumberOf(input[j])); err != nil {
				t.Fatal(err)
			}
		}
		if got, err := sim.EvalFor(1, "f"); err != nil || math.Abs(got.Number()-want[i]) > 1e-4 {
			t.Errorf("at %v it gives %v (%v), and fuzzylite %v:\n%s", input, got.Number(), err, want[i], s.lua)
		}
	}
}

func (s fuzzySystem) askFuzzylite(t *testing.T) (answers []float64) {
	dir, data := t.TempDir(), ""
	for _, input := range s.inputs {
		data += fmt.Sprintln(input[0], input[1])
	}
	for name, text := range map[string]string{"system.fll": s.fll, "inputs.fld": data} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	command := exec.CommandContext(t.Context(), "fuzzylite",
		strings.Fields("-i system.fll -if fll -of fld -d inputs.fld -dheader false -dinputs false -decimals 6")...)
	command.Dir = dir
	out, err := command.Output()
	if err != nil {
		t.Fatal(err)
	}
	for field := range strings.FieldsSeq(string(out)) {
		answer, err := strconv.ParseFloat(field, 64)
		if err != nil {
			t.Fatalf("fuzzylite says %s of\n%s", out, s.fll)
		}
		answers = append(answers, answer)
	}
	return answers
}

func TestFuzzyLogicAgreesWithFuzzylite(t *testing.T) {
	if _, err := exec.LookPath("fuzzylite"); err != nil || testing.Short() {
		t.Skip("it needs the program fuzzylite, and no -short")
	}
	t.Parallel()
	for seed := range uint64(60) {
		s := randomFuzzySystem(seed)
		s.compare(t, s.askFuzzylite(t))
	}
}

// TestFuzzyLogicGivesKnownAnswers has what fuzzylite 6.0 says of the first three random systems.
func TestFuzzyLogicGivesKnownAnswers(t *testing.T) {
	for seed, answers := range [][]float64{
		{2.952609, 2, 2, 3.069689, 2.085294},
		{4.394627, 4.05801, 4.370609, 4.343311, 4.368167},
		{5.191361, 5.186028, 5.169043, 5.205083, 5.212042},
	} {
		randomFuzzySystem(uint64(seed)).compare(t, answers)
	}
}
