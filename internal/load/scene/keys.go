package scene

// section lists the keys that one part of a scene file may have.
type section struct {
	what string // as a message calls it
	keys []string
}

var (
	sceneKeys = section{"a scene", []string{
		"about", "size", "edges", "seed", "rate", "seconds", "day", "hour", "light", "params",
		"map", "obstacles", "ground", "graph", "places", "routes", "npcs", "things", "tags", "shared", "watch", "resources", "limits", "$schema",
	}}
	paramKeys    = section{"a param", []string{"value", "min", "max"}}
	mapKeys      = section{"the map", []string{"rows", "file", "cell", "terrain", "walls", "ignore", "detail", "level", "grid"}}
	terrainKeys  = section{"a terrain", []string{"name", "cost", "blocked", "opaque", "color", "speed"}}
	obstacleKeys = section{"an obstacle", []string{"rect", "circle", "polygon", "cost", "blocked", "opaque", "open_to", "terrain", "when", "color"}}
	graphKeys    = section{"the graph", []string{"nodes", "links", "one_way"}}
	placeKeys    = section{"a place", []string{"at", "radius", "rect", "kind", "capacity", "values", "tags", "shape", "color"}}
	routeKeys    = section{"a route", []string{"points", "loop", "radius"}}
	npcKeys      = section{"an NPC", []string{"script", "name", "count", "at", "in", "velocity", "heading", "values", "components", "tags", "capacity", "player"}}
	thingKeys    = section{"a thing", []string{"script", "name", "count", "at", "in", "values", "tags", "capacity"}}
	limitKeys    = section{"the limits", limitNames()}

	groundValueKeys = section{"a ground value", []string{"value", "min", "max", "rate", "decay", "spread"}}
)

var (
	edgeNames = []string{string(Wall), string(Wrap), string(Open)}
	// keyNames has the keys that a player can be given, besides letters and digits.
	keyNames = []string{"space", "enter", "tab", "shift", "control"}
)

func limitNames() []string {
	var names []string
	for _, row := range limitTable {
		names = append(names, row.key)
	}
	return names
}
