package maps

import (
	"path"
	"slices"
	"strings"

	"github.com/terrarium/terrarium/internal/base/problem"
)

// class is a custom class of a Tiled project.
type class struct {
	element *element // nil once defaults has been read, or while it is
	members []Property
}

// maxFoldersUp is how far above the map a Tiled project is looked for.
const maxFoldersUp = 8

// readProject finds the nearest Tiled project in or above the map's folder, and notes its classes.
func (r *reader) readProject() {
	r.classes = map[string]*class{}
	folder := path.Dir(r.pos.File)
	for range maxFoldersUp + 1 {
		names := slices.DeleteFunc(r.files.List(folder), func(name string) bool { return !strings.EqualFold(path.Ext(name), ".tiled-project") })
		if len(names) > 0 {
			file := path.Join(folder, slices.Min(names))
			if len(names) > 1 {
				r.warnf(problem.Pos{File: file}, "there are %d Tiled projects in this folder, and the map's classes are taken from this one", len(names))
			}
			r.readClasses(file)
			return
		}
		folder = path.Join(folder, "..")
	}
}

func (r *reader) readClasses(file string) {
	root, err := r.parseFile(file, "project")
	if err != nil {
		r.problems.Add(r.pos, err)
		return
	}
	for _, e := range root.children {
		if e.name == "propertyTypes" && e.get("type") == "class" {
			r.classes[e.get("name")] = &class{element: e}
		}
	}
}

// defaults returns the members of a class of the project, if there is one of that name.
func (r *reader) defaults(name string, usedAt problem.Pos) []Property {
	if r.classes == nil && name != "" {
		r.readProject()
	}
	c := r.classes[name]
	if c == nil || r.parts > maxParts {
		return nil
	}
	if e := c.element; e != nil {
		c.element = nil // so that a class that holds itself ends
		var members []Property
		for _, member := range e.children {
			p := r.property(member, false)
			// A number that nobody has given a default is 0, which is no cost.
			if p.Optional = true; p.Name != "cost" || p.Value != "0" {
				members = append(members, p)
			}
		}
		c.members = members
	}
	if !r.spend(usedAt, weight(c.members)) {
		return nil
	}
	return c.members
}
