// Package scene turns a scene file, or a bare map file, into a checked [Scene] of plain data.
// It runs no script and compiles no expression. It imports internal/load/maps, internal/load/source, systems/nav
// and the packages at the bottom of the import order.
//
// The keys of a scene file are listed once, in keys.go. The loader reads by those tables, and
// tests hold docs/scene.schema.json and docs/scenes.md to them.
package scene
