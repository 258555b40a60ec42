package scene

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/token"

	"github.com/terrarium/terrarium/internal/base/problem"
)

// node is a part of a scene file, with its aliases and merges resolved.
type node struct {
	pos  problem.Pos
	kind nodeKind
	// text is a scalar as it was written. What it means depends on where it stands, so "010" can be a name or ten.
	text string
	// quoted is set for a scalar that can only be text, and block for one whose lines are lines of the file.
	quoted, block bool
	// tight is set for digits with no space before them.
	tight bool
	// items has a list's items, or a table's values, each of which has its key.
	items []*node
	key   string
	// keyPos is where the key stands, which may be a line above pos.
	keyPos problem.Pos
	// from is the file to which a path in text is relative, if that is not the one that it stands in.
	from string
	// weight and height are its size and depth with every alias written out.
	weight, height int
}

type nodeKind int

const (
	empty nodeKind = iota
	scalar
	list
	table
)

// describe says what was found, for a message.
func (n *node) describe() string {
	switch n.kind {
	case empty:
		return "nothing"
	case list:
		return fmt.Sprintf("a list of %d", len(n.items))
	case table:
		return "keys and values"
	}
	return fmt.Sprintf("%.40q", n.text)
}

var (
	digitsPattern       = regexp.MustCompile(`^[0-9]+$`)
	wholePattern        = regexp.MustCompile(`^[-+]?[0-9]+$`)
	decimalCommaPattern = regexp.MustCompile(`^[-+]?[0-9]+,[0-9]+$`)
)

// decimalComma returns advice if two neighbours could be one number that YAML has cut at its decimal comma.
func decimalComma(before, after *node) string {
	if !after.tight || after.pos != before.pos || before.quoted || !wholePattern.MatchString(before.text) {
		return ""
	}
	return commaAdvice(before.text + "," + after.text)
}

func commaAdvice(number string) string {
	return fmt.Sprintf("%s has a decimal comma; write %s", number, strings.Replace(number, ",", ".", 1))
}

func isTight(t *token.Token) bool {
	return strings.HasPrefix(t.Origin, t.Value) && digitsPattern.MatchString(t.Value)
}

// builder turns the YAML library's tree into nodes.
type builder struct {
	file     string
	problems *problem.List
	anchors  map[string]*node
	rows     *node // the block that was lifted out of the text, if any
	merged   int   // how many entries "<<" has copied
	// unfit is set once an alias is unknown or the aliases pass a limit, after which the nodes are not fit to use.
	unfit bool
}

func (b *builder) at(n ast.Node) problem.Pos {
	return problem.Pos{File: b.file, Line: n.GetToken().Position.Line}
}

func (b *builder) build(from ast.Node) *node {
	if from == nil {
		return &node{pos: problem.Pos{File: b.file, Line: 1}}
	}
	n := &node{pos: b.at(from)}
	switch from := from.(type) {
	case *ast.AnchorNode:
		n = b.build(from.Value)
		b.anchors[from.Name.GetToken().Value] = n
		return n
	case *ast.AliasNode:
		name := from.Value.GetToken().Value
		if target, ok := b.anchors[name]; ok {
			return target
		}
		b.problems.Errorf(n.pos, "*%.40s is an alias, but no &%.40s stands before it; if it is meant as text, put it in quotes", name, name)
		b.unfit = true
	case *ast.TagNode:
		b.problems.Errorf(n.pos, "%.40s is a YAML tag, which a scene has no use for; if it is meant as text, put it in quotes", from.Start.Value)
		return b.build(from.Value)
	case *ast.MappingKeyNode:
		return b.build(from.Value)
	case *ast.MappingValueNode:
		b.fill(n, []*ast.MappingValueNode{from})
	case *ast.MappingNode:
		b.fill(n, from.Values)
	case *ast.SequenceNode:
		n.kind = list
		for _, item := range from.Values {
			n.items = append(n.items, b.build(item))
		}
	case *ast.LiteralNode:
		if n.pos.Line++; b.rows != nil && b.rows.pos == n.pos {
			return b.rows
		}
		n.kind, n.text, n.quoted, n.block = scalar, from.Value.Value, true, from.Start.Type == token.LiteralType
	case *ast.NullNode:
		if t := from.GetToken(); t.Type != token.ImplicitNullType {
			n.text = t.Value
		}
	default:
		t := from.GetToken()
		n.kind, n.text, n.tight = scalar, t.Value, isTight(t)
		n.quoted = t.Type == token.SingleQuoteType || t.Type == token.DoubleQuoteType
	}
	b.weigh(n)
	return n
}

func (b *builder) weigh(n *node) {
	n.weight = 1 + len(n.text)/16
	for _, item := range n.items {
		n.weight, n.height = min(n.weight+item.weight, maxWeight+1), max(n.height, item.height+1)
	}
	if n.weight > maxWeight || n.height > maxDepth {
		b.refuse(n.pos)
	}
}

func (b *builder) refuse(at problem.Pos) {
	if !b.unfit {
		b.unfit = true
		b.problems.Errorf(at, "with its aliases written out, this passes the limit of %d values or %d levels", maxWeight, maxDepth)
	}
}

// fill makes n a table of these entries.
func (b *builder) fill(n *node, entries []*ast.MappingValueNode) {
	n.kind = table
	lines := map[string]int{}
	var merged []*node
	for _, entry := range entries {
		key, value := b.build(entry.Key), *b.build(entry.Value) // a copy, since an alias has a key of its own
		value.key, value.keyPos = key.text, key.pos
		if value.kind == empty {
			value.pos = key.pos
		}
		if len(n.items) > 0 && value.kind == empty {
			if advice := decimalComma(n.items[len(n.items)-1], key); advice != "" {
				b.problems.Errorf(key.pos, "%s", advice)
				continue
			}
		}
		if first, ok := lines[key.text]; ok {
			b.problems.Errorf(key.pos, "duplicate key %q, which line %d has too; keep one of them", key.text, first)
			continue
		}
		lines[key.text] = key.pos.Line
		switch {
		case !entry.Key.IsMergeKey():
			n.items = append(n.items, &value)
		case value.kind == list:
			merged = value.items
		default:
			merged = []*node{&value}
		}
	}
	for _, other := range merged {
		b.merge(n, other, lines)
	}
}

// merge adds to n what other has under keys that are not in taken.
func (b *builder) merge(n, other *node, taken map[string]int) {
	if other.kind != table {
		b.problems.Errorf(n.pos, "<< merges keys and values, not %s", other.describe())
		return
	}
	if b.merged += len(other.items); b.merged > maxWeight {
		b.refuse(n.pos)
		return
	}
	for _, item := range other.items {
		if _, ok := taken[item.key]; !ok {
			taken[item.key] = item.keyPos.Line
			n.items = append(n.items, item)
		}
	}
}
