package maps

import (
	"cmp"
	"encoding/binary"
	"image"
	"image/color"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/terrarium/terrarium/ecs/geom"
	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/load/source"
)

// maxSheetTiles is the most tiles in an LDtk tileset, and the most values in an IntGrid layer.
const maxSheetTiles = 1 << 20

// ldtk is the state of reading one level of an LDtk project.
type ldtk struct {
	*reader
	project     string
	definitions ldtkDefinitions
	definedAt   problem.Pos
	sheets      map[int]tilesetUse // by the tileset's uid
}

// readLDtk reads a level of a project, or a level file, whose project is named after its folder.
func (r *reader) readLDtk(file string) {
	p := &ldtk{reader: r, project: file, sheets: map[int]tilesetUse{}}
	r.classes = map[string]*class{} // no Tiled project is to be looked for
	levelFile := ""
	if strings.EqualFold(path.Ext(file), ".ldtkl") {
		levelFile, p.project = file, r.projectOf(file)
	}
	root := r.openJSON(p.project, problem.Pos{File: file}).members()
	if !r.failed() && root["defs"].text == nil {
		r.errorf(problem.Pos{File: p.project, Line: 1}, "this file is not an LDtk project; save it from LDtk")
	}
	var grid int
	if p.definedAt = root["defs"].pos; r.failed() || !decode(r, root["defs"], &p.definitions) || !decode(r, root["defaultGridSize"], &grid) {
		return
	}
	level, text := p.chooseLevel(root, levelFile)
	if !r.failed() && level.ExternalRelPath != "" {
		text = r.openJSON(source.Resolve(p.project, level.ExternalRelPath), text.pos)
		decode(r, text, &level)
	}
	if !r.failed() {
		p.readLevel(level, text, grid)
	}
}

// projectOf returns the project that a level file belongs to: the one that its folder is named after, or else the only one above it.
func (r *reader) projectOf(levelFile string) string {
	above := path.Join(path.Dir(levelFile), "..")
	projects := slices.DeleteFunc(r.files.List(above), func(name string) bool { return path.Ext(name) != ".ldtk" })
	if len(projects) == 1 {
		return path.Join(above, projects[0])
	}
	return path.Dir(levelFile) + ".ldtk"
}

// chooseLevel returns the level that the scene names, or that levelFile holds, or else the first.
func (p *ldtk) chooseLevel(root map[string]jsonValue, levelFile string) (chosen ldtkLevel, text jsonValue) {
	wanted := p.options.Level
	search := func(world string, levels jsonValue) {
		for _, v := range levels.parts {
			var level ldtkLevel
			if !decode(p.reader, v, &level) {
				return
			}
			name := level.Identifier
			if slices.Contains(p.levels, name) {
				name = world + "/" + name
			}
			p.levels = append(p.levels, name)
			matches := slices.Contains([]string{level.Identifier, level.IID, world + "/" + level.Identifier}, wanted.Text)
			if wanted.Text == "" {
				matches = levelFile == "" || path.Base(levelFile) == path.Base(source.Clean(level.ExternalRelPath))
			}
			if matches && text.text == nil {
				chosen, text, p.level = level, v, name
			}
		}
	}
	search("World", root["levels"])
	for _, v := range root["worlds"].parts {
		var name string
		world := v.members()
		decode(p.reader, world["identifier"], &name)
		search(name, world["levels"])
	}
	switch {
	case text.text != nil || p.failed():
	case wanted.Text != "":
		p.errorf(wanted.Pos, "the project has no level called %q%s", wanted.Text, problem.Suggest(wanted.Text, p.levels))
	case levelFile != "":
		p.errorf(problem.Pos{File: levelFile}, "this is not a level of %q; name its project, and the level under map.level", p.project)
	default:
		p.errorf(problem.Pos{File: p.project}, "this project has no levels; add one in LDtk")
	}
	return chosen, text
}

// readLevel reads a level's layers. usualGrid is the project's default size of a tile.
func (p *ldtk) readLevel(level ldtkLevel, text jsonValue, usualGrid int) {
	p.pos, p.background = text.pos, parseColor(level.BgColor)
	var instances []ldtkLayer
	var texts []jsonValue
	for _, v := range text.members()["layerInstances"].parts {
		instance := ldtkLayer{Visible: true, Opacity: 1}
		if !decode(p.reader, v, &instance) {
			return
		}
		if instance.GridSize < 1 || instance.GridSize > MaxSide {
			p.errorf(v.pos, "the layer needs a grid size from 1 to %d; save the file again from LDtk", MaxSide)
			return
		}
		if !slices.Contains([]string{"IntGrid", "Entities", "Tiles", "AutoLayer"}, instance.Type) {
			p.errorf(v.pos, "unknown type of layer %.20q; save the file again from LDtk", instance.Type)
			return
		}
		instances, texts = append(instances, instance), append(texts, v)
	}
	side := tileSide(instances, usualGrid)
	if min(level.PxWid, level.PxHei, side) < 1 || max(level.PxWid, level.PxHei, side) > MaxNumber {
		p.errorf(text.pos, "the level needs a width, a height and a grid size of at least 1; save the file again from LDtk")
		return
	}
	p.tileSize, p.bounds = image.Pt(side, side), image.Rect(0, 0, (level.PxWid+side-1)/side, (level.PxHei+side-1)/side)
	p.addBackground(level)
	for i, instance := range slices.Backward(instances) { // the first is the topmost
		p.addLayer(instance, texts[i])
	}
	p.nameEntities()
}

// tileSide returns the pixels in a tile's side: the project's usual if a layer of tiles or values has that,
// or else those of the topmost IntGrid layer, or else of the bottom layer.
func tileSide(instances []ldtkLayer, usual int) int {
	if len(instances) == 0 || slices.ContainsFunc(instances, func(l ldtkLayer) bool { return l.GridSize == usual && l.Type != "Entities" }) {
		return usual
	}
	if i := slices.IndexFunc(instances, func(l ldtkLayer) bool { return l.Type == "IntGrid" }); i >= 0 {
		return instances[i].GridSize
	}
	return instances[len(instances)-1].GridSize
}

func (p *ldtk) addBackground(level ldtkLevel) {
	if level.BgRelPath == "" || level.BgPos == nil {
		return
	}
	picture := p.image(imageKey{file: source.Resolve(p.project, level.BgRelPath)}, p.pos)
	if picture == nil {
		return
	}
	crop, scale, corner := level.BgPos.CropRect, level.BgPos.Scale, level.BgPos.TopLeftPx
	part := image.Rectangle{round(geom.V(crop[0], crop[1])), round(geom.V(crop[0]+crop[2], crop[1]+crop[3]))}.Intersect(picture.Bounds())
	set := &tileset{alignment: "topleft", tileSize: p.tileSize, tiles: map[int]*tile{0: {image: picture, part: part}}}
	backdrop := &object{at: geom.V(corner[0], corner[1]), size: stretch(vec(part.Size()), geom.V(scale[0], scale[1])), tile: tileRef{set: set}, opacity: 1}
	p.layers = append(p.layers, &layer{tint: noTint, artOnly: true, objects: []*object{backdrop}})
}

// addLayer adds an LDtk layer. An IntGrid layer with rules becomes two: its values, hidden, and its art.
func (p *ldtk) addLayer(instance ldtkLayer, text jsonValue) {
	l := layer{
		labels: []label{{pos: text.pos, kind: "layer", name: instance.Identifier}},
		offset: vec(image.Pt(instance.OffsetX, instance.OffsetY)), hidden: !instance.Visible, tint: noTint.times(color.NRGBA{}, instance.Opacity),
	}
	if instance.Type == "Entities" {
		l.objects = p.readEntities(text.members()["entityInstances"], instance.GridSize, l.offset)
		p.layers = append(p.layers, &l)
		return
	}
	l.grid = image.Pt(instance.GridSize, instance.GridSize)
	l.placed, l.artOnly = p.readTiles(instance), instance.Type != "Tiles"
	if instance.Type == "IntGrid" {
		values := l
		values.placed, values.artOnly = nil, false
		values.hidden = l.hidden || len(l.placed) > 0
		p.readValues(&values, instance, text.pos)
		if p.layers = append(p.layers, &values); len(l.placed) == 0 {
			return
		}
	}
	p.layers = append(p.layers, &l)
}

// addTileset gives a tileset the next free numbers.
func (p *ldtk) addTileset(set *tileset) tilesetUse {
	use := tilesetUse{gid(1 + len(p.tilesets)*maxSheetTiles), set}
	if (use.first + maxSheetTiles).plain() != use.first+maxSheetTiles {
		p.errorf(p.pos, "the level has more than the limit of %d tilesets and IntGrid layers", turnHexagon/maxSheetTiles-1)
		return use
	}
	p.tilesets = append(p.tilesets, use)
	return use
}

// readValues reads an IntGrid as a layer of tiles, a tile for each value.
func (p *ldtk) readValues(l *layer, instance ldtkLayer, at problem.Pos) {
	width, height := instance.Width, instance.Height
	if min(width, height) < 1 || max(width, height) > MaxSide || len(instance.IntGridCsv)/height != width || len(instance.IntGridCsv)%height != 0 {
		p.errorf(at, "this layer has %d values for its %d by %d cells; save the project again from LDtk 1.0 or later", len(instance.IntGridCsv), width, height)
		return
	}
	use := p.addTileset(&tileset{tileSize: l.grid, tiles: map[int]*tile{}})
	define := func(value int, name, group string, shade color.NRGBA) {
		swatch := image.NewNRGBA(image.Rect(0, 0, 1, 1))
		swatch.SetNRGBA(0, 0, shade)
		number := strconv.Itoa(value)
		use.set.tiles[value] = &tile{
			label: label{pos: at, kind: "value", name: name, classes: []string{number, instance.Identifier + "/" + number, group}},
			image: swatch, part: swatch.Rect, color: shade,
		}
		l.values = append(l.values, tileRef{use.set, value})
	}
	for _, definition := range p.definitions.Layers {
		if definition.UID != instance.LayerDefUID {
			continue
		}
		for i, v := range definition.IntGridValues {
			group := ""
			for _, g := range definition.IntGridValuesGroups {
				if g.UID == v.GroupUID {
					group = g.Identifier
				}
			}
			define(cmp.Or(v.Value, i+1), v.Identifier, group, parseColor(v.Color))
		}
	}
	data := make([]byte, 0, 4*len(instance.IntGridCsv))
	for _, value := range instance.IntGridCsv {
		var g gid
		if value != 0 {
			if g = use.first + gid(value); use.set.tiles[int(value)] == nil {
				define(int(value), "", "", color.NRGBA{})
			}
		}
		data = binary.LittleEndian.AppendUint32(data, uint32(g))
	}
	l.chunks = []chunk{{image.Rect(0, 0, width, height), data}}
}

// readTiles returns the tiles of a tile layer or an auto layer, the lowest first.
func (p *ldtk) readTiles(instance ldtkLayer) []placedTile {
	tiles := append(instance.AutoLayerTiles, instance.GridTiles...)
	if len(tiles) == 0 {
		return nil
	}
	use := p.sheet(instance.TilesetUID)
	set, step := use.set, use.set.tileSize.X+use.set.spacing
	placed := make([]placedTile, len(tiles))
	for i, t := range tiles {
		id := (int(t.Src[1])-set.margin)/step*set.columns + (int(t.Src[0])-set.margin)/step
		placed[i] = placedTile{image.Pt(int(t.Px[0]), int(t.Px[1])), use.first + gid(min(max(id, 0), maxSheetTiles-1)), 1}
		if t.A != nil {
			placed[i].opacity = *t.A
		}
		placed[i].gid |= [4]gid{0, flipX, flipY, flipX | flipY}[t.F&3]
	}
	return placed
}

// sheet returns a tileset of the project. Its tiles have their enum tags as classes.
func (p *ldtk) sheet(uid int) tilesetUse {
	if use, read := p.sheets[uid]; read {
		return use
	}
	var d ldtkTileset
	if i := slices.IndexFunc(p.definitions.Tilesets, func(t ldtkTileset) bool { return t.UID == uid }); i >= 0 {
		d = p.definitions.Tilesets[i]
	}
	within := func(n, least int) int { return min(max(n, least), MaxSide) }
	side := within(d.TileGridSize, 1)
	set := &tileset{tileSize: image.Pt(side, side), margin: within(d.Padding, 0), spacing: within(d.Spacing, 0), fitGrid: true, tiles: map[int]*tile{}}
	// LDtk counts a last column that is only partly there.
	set.columns = max((within(d.PxWid, 0)-2*set.margin+side+set.spacing-1)/(side+set.spacing), 1)
	if d.RelPath != "" {
		set.sheet = p.image(imageKey{file: source.Resolve(p.project, d.RelPath)}, p.definedAt)
	}
	for _, tag := range d.EnumTags {
		for _, id := range tag.TileIDs {
			set.tiles[id] = cmp.Or(set.tiles[id], &tile{label: label{pos: p.definedAt, kind: "tile"}})
			set.tiles[id].classes = append(set.tiles[id].classes, tag.EnumValueID)
		}
	}
	p.sheets[uid] = p.addTileset(set)
	return p.sheets[uid]
}
