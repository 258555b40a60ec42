package decide

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/spec"
)

// maxWords bounds a fuzzy rule, and with that how deep its brackets can nest.
const maxWords = 400

type fuzzyRule struct {
	text    string
	premise *premise
	output  int
}

// premise is what stands between if and then: a set of an input, or `and`, `or` or `not` of its parts.
type premise struct {
	word  string
	a, b  *premise
	input int
	set   *shape
}

func (p *premise) degree(e *expr.Env, inputs []float64) float64 {
	switch {
	case p.set != nil:
		set := p.set.now(e)
		return set.degree(inputs[p.input])
	case p.b == nil:
		return 1 - p.a.degree(e, inputs)
	case p.word == "and":
		return min(p.a.degree(e, inputs), p.b.degree(e, inputs))
	}
	return max(p.a.degree(e, inputs), p.b.degree(e, inputs))
}

// ruleParser reads this grammar, and keeps the first error that it meets.
//
//	rule   = "if" either "then" OUTPUT
//	either = both { "or" both }
//	both   = term { "and" term }
//	term   = "not" term | "(" either ")" | INPUT "is" [ "not" ] SET
type ruleParser struct {
	fuzzy *fuzzy
	words []string
	err   error
}

var spacedBrackets = strings.NewReplacer("(", " ( ", ")", " ) ")

func (f *fuzzy) parseRule(line spec.Value) (fuzzyRule, error) {
	p := &ruleParser{fuzzy: f, words: strings.Fields(spacedBrackets.Replace(line.Text))}
	if line.Type != spec.Text || len(p.words) > maxWords {
		return fuzzyRule{}, fmt.Errorf(`a fuzzy rule is text of at most %d words, such as "if gap is near then hard"`, maxWords)
	}
	p.expect("if")
	rule := fuzzyRule{text: line.Text, premise: p.either()}
	p.expect("then")
	rule.output = p.name("an output", f.outputs)
	if len(p.words) > 0 {
		p.fail("the end of the rule", "")
	}
	if p.err != nil {
		return rule, fmt.Errorf("in the fuzzy rule %q, %w", line.Text, p.err)
	}
	return rule, nil
}

func (p *ruleParser) either() *premise {
	left := p.both()
	for p.take("or") {
		left = &premise{word: "or", a: left, b: p.both()}
	}
	return left
}

func (p *ruleParser) both() *premise {
	left := p.term()
	for p.take("and") {
		left = &premise{word: "and", a: left, b: p.term()}
	}
	return left
}

func (p *ruleParser) term() *premise {
	if p.take("not") {
		return &premise{a: p.term()}
	}
	if p.take("(") {
		defer p.expect(")")
		return p.either()
	}
	var names []string
	for _, input := range p.fuzzy.inputs {
		names = append(names, input.name)
	}
	term := &premise{input: p.name("an input", names)}
	input := &p.fuzzy.inputs[term.input]
	p.expect("is")
	negated := p.take("not")
	if set := p.name("a set of "+input.name, input.names); p.err == nil {
		term.set = input.sets[set]
	}
	if negated {
		return &premise{a: term}
	}
	return term
}

func (p *ruleParser) take(word string) bool {
	if p.err != nil || len(p.words) == 0 || p.words[0] != word {
		return false
	}
	p.words = p.words[1:]
	return true
}

func (p *ruleParser) expect(word string) {
	if !p.take(word) {
		p.fail(strconv.Quote(word), "")
	}
}

// name reads one of the given names, and returns its index.
func (p *ruleParser) name(what string, names []string) int {
	if i := slices.IndexFunc(names, p.take); i >= 0 {
		return i
	}
	p.fail(what, problem.Suggest(strings.Join(p.words[:min(1, len(p.words))], ""), names))
	return 0
}

func (p *ruleParser) fail(wanted, advice string) {
	switch {
	case p.err != nil:
	case len(p.words) == 0:
		p.err = fmt.Errorf("%s is missing at the end%s", wanted, advice)
	default:
		p.err = fmt.Errorf("%q stands where %s should%s", p.words[0], wanted, advice)
	}
}
