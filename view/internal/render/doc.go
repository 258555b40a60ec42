// Package render paints a draw.List on an Ebitengine image. Shapes, figures and type all come from one
// texture, so that a frame takes a few draw calls however much is in it.
// Of Terrarium's packages it imports only internal/picture/canvas, view/draw and ecs/geom.
package render
