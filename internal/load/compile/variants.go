package compile

import (
	"path"
	"slices"
	"strings"

	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/lua/vm"
	"github.com/terrarium/terrarium/systems/spec"
)

// description is what a script returned, merged with all that it extends.
type description struct {
	// scripts has the script, and then its bases, nearest first.
	scripts []string
	table   *spec.Table
	tags    []tag
}

// loadDescription runs a script and its bases, which must all return what one of makers makes.
// It returns nil if they cannot be read or merged. At is where the script is asked for.
func (c *compiler) loadDescription(file string, at problem.Pos, makers ...string) *description {
	d := &description{}
	defer c.blame(d)()
	var layers []*spec.Table
	for {
		d.scripts = append(d.scripts, file)
		v, err := c.host.Load(file, c.moduleFolders(d.scripts))
		if err != nil {
			c.problems.Add(at, err)
			return nil
		}
		if !slices.ContainsFunc(makers, v.Made) {
			c.problems.Errorf(v.Pos, "a script must end with return %s { ... }", strings.Join(makers, " { ... } or "))
			return nil
		}
		layers, makers = append(layers, v.Table), []string{v.Table.Maker}
		d.tags = append(d.tags, c.tagsIn(v.Table.Get("tags"))...)
		extends := v.Table.Get("extends")
		if !extends.Given() {
			break
		}
		if file, at = c.findBase(extends, d.scripts), extends.Pos; file == "" {
			return nil
		}
		d.tags = append(d.tags, tag{strings.TrimSuffix(path.Base(file), ".lua"), at})
	}
	d.table = layers[len(layers)-1]
	for _, key := range editKeys {
		if v := d.table.Get(key); v.Given() {
			c.problems.Errorf(v.Pos, `%s changes the brain of a base, and this script has none; name one with extends = "..."`, key)
		}
	}
	for _, variant := range slices.Backward(layers[:len(layers)-1]) {
		d.table = c.extend(d.table, variant)
	}
	return d
}

// moduleFolders lists where require and extends look from the last of files, each of which extends the next.
func (c *compiler) moduleFolders(files []string) (folders []string) {
	for _, file := range slices.Backward(files) {
		folders = append(folders, path.Dir(file))
	}
	return append(folders, c.sceneFolders...)
}

// foldersAbove lists the folders that a file's path goes through above the file's own, nearest first.
func foldersAbove(file string) (folders []string) {
	for folder := path.Dir(file); folder != path.Dir(folder) && path.Base(folder) != ".."; {
		folder = path.Dir(folder)
		folders = append(folders, folder)
	}
	return folders
}

// findBase returns the file that the last of files extends, or reports why there is none and returns "".
func (c *compiler) findBase(extends spec.Value, files []string) string {
	module, ok := vm.ModuleFile(extends.Text)
	if !ok {
		c.problems.Errorf(extends.Pos, `extends needs the name of a script in quotes, not %s; it lies in or below the folder of this script or of the scene, `+
			`and "lib.enemy" names lib/enemy.lua`, extends)
		return ""
	}
	file, err := c.files.Find(module, c.moduleFolders(files))
	shorter, hasEnding := strings.CutSuffix(extends.Text, ".lua")
	switch first := slices.Index(files, file); {
	case err != nil && hasEnding:
		c.problems.Errorf(extends.Pos, "cannot extend %s; leave out the ending, as in extends = %q", extends, shorter)
	case err != nil:
		c.problems.Errorf(extends.Pos, "cannot extend %s: %v", extends, err)
	case first >= 0:
		c.problems.Errorf(extends.Pos, "these scripts extend each other in a circle: %s -> %s; move what they share into another script",
			strings.Join(files[first:], " -> "), file)
	default:
		return file
	}
	return ""
}

// extend returns a base with a variant's changes.
func (c *compiler) extend(base, variant *spec.Table) *spec.Table {
	merged := mergeTables(base, variant, mergeSections)
	brain := c.editBrain(base.Get("brain"), variant)
	for i, field := range merged.Fields {
		if field.Name() == "brain" {
			merged.Fields[i].Value = brain
		}
	}
	return merged
}

// merger combines what a base and its variant have under one key.
type merger func(key string, base, variant spec.Value) spec.Value

// mergeTables merges two tables by key, and changes neither. The variant's list items, if it has any, replace the base's.
func mergeTables(base, variant *spec.Table, merge merger) *spec.Table {
	merged := &spec.Table{Pos: variant.Pos, Maker: variant.Maker, Items: variant.Items, Fields: slices.Clone(base.Fields)}
	if len(variant.Items) == 0 && len(variant.Fields)+len(base.Fields) > 0 { // {} empties a plain list
		merged.Items = base.Items
	}
	index := map[spec.Value]int{}
	keyOf := func(f spec.Field) spec.Value {
		f.Key.Pos = spec.Pos{}
		return f.Key
	}
	for i, field := range base.Fields {
		index[keyOf(field)] = i
	}
	for _, field := range variant.Fields {
		if i, inBase := index[keyOf(field)]; inBase {
			merged.Fields[i] = spec.Field{Key: field.Key, Value: merge(field.Name(), base.Fields[i].Value, field.Value)}
		} else {
			merged.Fields = append(merged.Fields, field)
		}
	}
	return merged
}

// mergeWith merges two plain tables. Anything else, such as a node, replaces what the base has.
func mergeWith(base, variant spec.Value, merge merger) spec.Value {
	if base.Made("") && variant.Made("") {
		variant.Table = mergeTables(base.Table, variant.Table, merge)
	}
	return variant
}

func mergeValues(_ string, base, variant spec.Value) spec.Value {
	return mergeWith(base, variant, mergeValues)
}

func mergeSections(section string, base, variant spec.Value) spec.Value {
	if section == "needs" || section == "params" {
		return mergeWith(base, variant, mergeLongForms)
	}
	return mergeWith(base, variant, mergeValues)
}

// mergeLongForms lets `health = 400` keep the rate and bounds of the base's need.
func mergeLongForms(_ string, base, variant spec.Value) spec.Value {
	return mergeWith(inLongForm(base), inLongForm(variant), mergeValues)
}
