package compile

import (
	"maps"
	"slices"
	"strings"

	"github.com/terrarium/terrarium/ecs"
	"github.com/terrarium/terrarium/internal/core/agent"
	"github.com/terrarium/terrarium/internal/core/model"
	"github.com/terrarium/terrarium/systems/decide"
	"github.com/terrarium/terrarium/systems/expr"
	"github.com/terrarium/terrarium/systems/spec"
)

// kindCompiler compiles one script.
type kindCompiler struct {
	*compiler
	*description
	kind *model.Kind
	// acting is the scope of the brain, whose functions may act; reading is that of everything else.
	acting, reading *scope
	own             map[string]*ownName
	order           []*ownName
	components      starts
	// terrain is its body.terrain, and blocking is for a thing with `blocks`.
	terrain  []terrainRule
	blocking blocking
	// hiding has the names from its components that hide built-ins.
	hiding map[string]*ecs.Function
	// unchecked has the fields that its expressions read of values of any type.
	unchecked []FieldRead
	// opening has the computed values and groups that are being compiled, each because of the one before.
	opening []string
	// changed has the kinds whose values its actions change.
	changed []*kindCompiler
}

// ownName is a need, a var, a computed value or a group. The last two are compiled when first used.
type ownName struct {
	spec.Field
	what     string
	variable *expr.Variable
	group    expr.Value
	meaning  *expr.Expr
}

func newKindCompiler(c *compiler, name string, d *description) *kindCompiler {
	k := &kindCompiler{compiler: c, description: d, own: map[string]*ownName{}, kind: &model.Kind{
		Name: name, File: d.scripts[0], Bases: d.scripts[1:], Fields: map[string]*expr.Expr{}, Builtin: map[string]*ecs.Function{},
		On: map[string]*expr.Expr{}, Hears: map[string]bool{},
	}}
	if d.table.Maker == thingForm.Name {
		k.kind.Thing = &model.Thing{}
	}
	k.kind.Index, k.kind.Group = len(c.model.Kinds), c.addGroup(&model.Group{Name: name, Kinds: []*model.Kind{k.kind}})
	c.model.Kinds, c.model.Names[name] = append(c.model.Kinds, k.kind), k.kind.Group
	k.reading, k.acting = c.newScope(k, name), c.newScope(k, name+" brain")
	k.acting.mayAct = true
	return k
}

// declare makes the kind's names known, so that any script can use them.
func (k *kindCompiler) declare() {
	if k.kind.Thing != nil {
		thingForm.Check(k.table, &k.problems)
	} else {
		npcForm.Check(k.table, &k.problems)
	}
	k.kind.Reads = make([]model.Reads, len(k.kinds))
	k.findHiding()
	for _, what := range []string{"needs", "vars", "computed", "groups"} {
		for _, field := range spec.Fields(what, k.table.Get(what), &k.problems) {
			if earlier := k.own[field.Name()]; earlier != nil {
				k.problems.Errorf(field.Pos, "%s is in both %s and %s; rename one", field.Name(), earlier.what, what)
				continue
			}
			name := &ownName{Field: field, what: what}
			k.own[field.Name()], k.order = name, append(k.order, name)
			switch what {
			case "needs":
				name.variable = &expr.Variable{Name: field.Name(), Pos: field.Pos, Index: len(k.kind.Needs), IsNeed: true}
				k.kind.Needs = append(k.kind.Needs, name.variable)
			case "vars":
				name.variable = &expr.Variable{Name: field.Name(), Pos: field.Pos, Index: len(k.kind.Vars)}
				k.kind.Vars = append(k.kind.Vars, name.variable)
			case "groups":
				name.group = k.addGroup(&model.Group{Name: field.Name()})
				k.kind.Groups = append(k.kind.Groups, name.group)
			}
		}
	}
	k.declareComponents()
}

// meaningOf returns what one of the kind's own names stands for.
func (k *kindCompiler) meaningOf(name *ownName) *expr.Expr {
	if name.meaning != nil {
		return name.meaning
	}
	if i := slices.Index(k.opening, name.Name()); i >= 0 {
		k.problems.Errorf(name.Pos, "%s depends on itself: %s; break the circle, or keep one of its values in vars",
			name.Name(), strings.Join(append(slices.Clone(k.opening[i:]), name.Name()), " -> "))
		return expr.Invalid()
	}
	k.opening = append(k.opening, name.Name())
	defer func() { k.opening = k.opening[:len(k.opening)-1] }()
	switch {
	case name.variable != nil:
		name.meaning = name.variable.Read().Called(name.Name(), name.Pos)
	case name.group.Truthy():
		k.compileGroup(name)
		name.meaning = k.reading.MemberOf(name.group, name.Pos)
	case name.Made(decide.FuzzyForm.Name):
		name.meaning = decide.BuildFuzzy(name.Table, k.reading)
	default:
		name.meaning = k.reading.Expr(name.Value, expr.Any, decide.Context{})
	}
	return name.meaning
}

func (k *kindCompiler) compile() {
	kind := k.kind
	for _, name := range slices.Concat(slices.Sorted(maps.Keys(k.functions)), slices.Sorted(maps.Keys(k.hiding))) {
		if f := k.reading.bare(name); f != nil && k.own[name] == nil {
			s := k.newScope(k, kind.Name+"."+f.Name)
			s.observing = true // reading a field is charged to whoever reads it
			kind.Fields[f.Name], kind.Builtin[f.Name] = s.invoke(f, nil, k.table.Pos).Called(f.Name, k.table.Pos), f
			if k.isAdded(name) || k.hiding[name] != nil {
				kind.Added = append(kind.Added, name)
			}
		}
	}
	for _, name := range k.order {
		kind.Fields[name.Name()] = k.meaningOf(name)
		switch name.what {
		case "needs":
			k.compileNeed(name)
		case "vars":
			name.variable.Start = k.reading.Expr(name.Value, expr.Any, decide.Context{})
		case "computed":
			kind.Computed = append(kind.Computed, model.Named{Name: name.Name(), Expr: name.meaning})
		}
	}
	k.compileBody()
	k.compileLook()
	if dies := k.table.Get("dies"); dies.Given() {
		kind.Dies = k.reading.Expr(dies, expr.Bool, decide.Context{})
		k.whenCompiled(func() { kind.DiesIsPure = k.dependenceOf(kind.Dies).isPure() })
	}
	if k.compileHandlers(); kind.Thing != nil {
		k.compileThing()
	}
	k.components = k.reading.compileStarts("components", k.table.Get("components"), nil)
	kind.Brain = decide.Build(k.table.Get("brain"), k.Nodes, k.acting)
	kind.Brain.Cells = k.model.Cells()
	k.compileTurns()
	k.compileMotions()
	if hook := k.table.Get("on_death"); hook.Type == spec.Function {
		kind.OnDeath = k.acting.Expr(hook, expr.Any, decide.Context{})
	} else if hook.Given() {
		k.problems.Errorf(hook.Pos, "on_death must be function(self) ... end, not %s", hook)
	}
}

// compileTurns works out when the brain needs a turn.
func (k *kindCompiler) compileTurns() {
	brain, think := k.kind.Brain, k.table.Get("think")
	switch {
	case brain.Root == nil && think.Given():
		k.problems.Warnf(think.Pos, "think does nothing without a brain")
	case think.Given():
		brain.SetThink(k.number(k.table, "think", 0))
	case brain.Root != nil:
		k.whenCompiled(func() { brain.FindWakeConditions(func(x *expr.Expr) bool { return !k.dependenceOf(x).effects }) })
	}
}

// number compiles a field that is a number, or gives its default.
func (k *kindCompiler) number(t *spec.Table, key string, usual float64) *expr.Expr {
	v := t.Get(key)
	if !v.Given() {
		v.Type, v.Number = spec.Number, usual
	}
	return k.reading.Expr(v, expr.Number, decide.Context{})
}

// measure is number for what cannot be less than 0.
func (k *kindCompiler) measure(t *spec.Table, key string, usual float64) *expr.Expr {
	if v := t.Get(key); v.Type == spec.Number && v.Number < 0 {
		k.problems.Errorf(v.Pos, "%s must be 0 or more, not %s", key, v)
	}
	return k.number(t, key, usual)
}

func (k *kindCompiler) compileNeed(name *ownName) {
	t, v := needForm.Plain(inLongForm(name.Value), &k.problems), name.variable
	v.Start, v.Rate, v.Min, v.Max = k.number(t, "value", 0), k.number(t, "rate", 0), k.number(t, "min", 0), k.number(t, "max", 100)
	k.checkBounds(v, t.Get("value").Given())
}

// checkBounds reports a need's constant bounds if they are the wrong way round, or leave out a start that was given.
func (c *compiler) checkBounds(v *expr.Variable, startGiven bool) {
	low, fixedLow := v.Min.Constant()
	high, fixedHigh := v.Max.Constant()
	start, fixedStart := v.Start.Constant()
	switch {
	case !fixedLow || !fixedHigh:
	case low.Number() > high.Number():
		c.problems.Errorf(v.Pos, "the min of %s is above its max", v.Name)
	case fixedStart && startGiven && start.Number() != expr.Clamp(start.Number(), low.Number(), high.Number()):
		c.problems.Warnf(v.Pos, "%s starts at %s, but stays within %s and %s; give it a min or max that allows that", v.Name, v.Start, v.Min, v.Max)
	}
}

func (k *kindCompiler) compileBody() {
	t := bodyForm.Plain(k.table.Get("body"), &k.problems)
	k.kind.Body = model.Body{
		Speed: k.measure(t, "speed", 5), Force: k.measure(t, "force", 20), Radius: k.measure(t, "radius", 0.4),
		Turn: k.measure(t, "turn", 0), Solid: expr.Const(expr.False), Priority: k.number(t, "priority", 0),
	}
	if solid := t.Get("solid"); solid.Given() && (solid.Type != spec.Bool || solid.Bool) {
		k.kind.Body.Solid = k.reading.Expr(solid, expr.Bool, decide.Context{})
	}
	if force := t.Get("force"); force.Type == spec.Number && force.Number == 0 && !t.Get("speed").Given() && !k.kind.MaybeSolid() {
		k.kind.Body.Speed = k.number(t, "speed", ecs.Largest) // a projectile keeps the speed that it is given
	}
	k.compileTerrain(t.Get("terrain"))
	t = sensesForm.Plain(k.table.Get("senses"), &k.problems)
	k.kind.Senses = model.Perception{
		Range: k.measure(t, "range", 10), Angle: k.measure(t, "angle", 360), Memory: k.measure(t, "memory", 0), Delay: k.measure(t, "delay", 0),
	}
}

var nameKey, senderKey, dataKey, atKey = expr.TextOf("name"), expr.TextOf("sender"), expr.TextOf("data"), expr.TextOf("at")

func (k *kindCompiler) compileHandlers() {
	message := expr.Dynamic(expr.Table, func(e *expr.Env) expr.Value {
		m, at := agent.Of(e).Message, expr.False
		if m.Sender != 0 || m.To == 0 {
			at = expr.PointOf(m.From)
		}
		return expr.TableOf([]expr.Entry{
			{Key: nameKey, Value: expr.TextOf(m.Name)}, {Key: senderKey, Value: m.Sender.Value()}, {Key: dataKey, Value: m.Data}, {Key: atKey, Value: at},
		})
	})
	for _, field := range spec.Fields("on", k.table.Get("on"), &k.problems) {
		if field.Type != spec.Function {
			k.problems.Errorf(field.Pos, "the handler of %s must be function(self, message) ... end, not %s", field.Name(), field.Value)
			continue
		}
		k.kind.On[field.Name()], k.kind.Hears[field.Name()] = k.acting.Expr(field.Value, expr.Any, decide.Context{Argument: message}), true
	}
}
