// Package canvas paints a draw.List without a display, and writes animated GIFs.
// It also rasterises the figures and the type that the window shows, so that both look the same.
// Of Terrarium's packages it imports only view/draw and ecs/geom.
package canvas
