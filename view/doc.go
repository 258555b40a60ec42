// Package view shows a simulation with Ebitengine. It is the only part of Terrarium that imports
// Ebitengine, and importing it needs no display.
//
//   - [Run] opens Terrarium's own window: the scene, its sliders, the inspector and the timeline.
//   - [Renderer] draws a simulation, or just some overlays, inside a game of your own.
//   - [Inspector] puts the window's inspector over such a game.
//
// Looking at a simulation never changes its run.
package view
