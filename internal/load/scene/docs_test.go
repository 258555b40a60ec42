package scene

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/terrarium/terrarium/internal/load/source"
)

// sections has every key table under the name of its definition in the schema.
var sections = map[string]section{
	"": sceneKeys, "param": paramKeys, "map": mapKeys, "terrain": terrainKeys, "obstacle": obstacleKeys,
	"graph": graphKeys, "place": placeKeys, "route": routeKeys, "npc": npcKeys, "thing": thingKeys, "limits": limitKeys,
	"ground_value": groundValueKeys,
}

func readDoc(t *testing.T, name string) string {
	t.Helper()
	text, err := source.Disk().Text("../../../docs/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

type schema struct {
	Properties  map[string]schema
	Definitions map[string]schema `json:"$defs"`
	Enum        []string
}

func TestSchemaHasTheLoadersKeys(t *testing.T) {
	var root schema
	if err := json.Unmarshal([]byte(readDoc(t, "scene.schema.json")), &root); err != nil {
		t.Fatal(err)
	}
	root.Definitions[""] = root
	for name, s := range sections {
		got, want := slices.Sorted(maps.Keys(root.Definitions[name].Properties)), slices.Sorted(slices.Values(s.keys))
		if !slices.Equal(got, want) {
			t.Errorf("for %s the schema has %v, and the loader %v", s.what, got, want)
		}
	}
	if got := root.Properties["edges"].Enum; !slices.Equal(got, edgeNames) {
		t.Errorf("the schema's edges are %v", got)
	}
}

func TestReferenceHasEveryKey(t *testing.T) {
	page := readDoc(t, "scenes.md")
	for _, s := range sections {
		for _, key := range slices.Concat(s.keys, keyNames) {
			if !strings.Contains(page, "`"+key+"`") {
				t.Errorf("scenes.md does not describe %q", key)
			}
		}
	}
	for _, row := range limitTable {
		if want := fmt.Sprintf("| `%s` | %d | %d |", row.key, row.usual, row.ceiling); !strings.Contains(strings.ReplaceAll(page, ",", ""), want) {
			t.Errorf("scenes.md lacks the row %s", want)
		}
	}
}

func TestExamplesInTheDocsLoad(t *testing.T) {
	const tiled = `<map width="9" height="9" tilewidth="8" tileheight="8"><layer name="water"/><layer name="road"/><layer name="bush"/><layer name="shallows"/><layer name="collision" width="1" height="1"><data>1</data></layer><tileset firstgid="1"/></map>`
	examples := regexp.MustCompile("(?s)```yaml\n(.*?)```").FindAllStringSubmatch(readDoc(t, "scenes.md")+readDoc(t, "maps.md"), -1)
	if len(examples) == 0 {
		t.Fatal("no examples")
	}
	picture, err := os.ReadFile("../../../scenes/island/tiles.png")
	if err != nil {
		t.Fatal(err)
	}
	for _, example := range examples {
		mustLoad(t, example[1], "village.tmx", tiled, "scenes/island/island.tmx", tiled, "scenes/ford/ford.ldtk", readDoc(t, "../scenes/ford/ford.ldtk"),
			"scenes/island/tiles.png", string(picture), "arena.map", "height 1\nwidth 1\nmap\nS")
	}
}
