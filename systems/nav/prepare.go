package nav

// Prepare does now what the first search for a body of this radius would otherwise have to do.
// It changes no answer, and is quick for a [Grid.Clone] of a prepared grid.
func (g *Grid) Prepare(radius float64) {
	if radius /= g.cellSize; radius > thin && radius <= maxRadius {
		g.layerFor(radius).joined()
	}
	g.walls.joined()
	g.usableLandmarks()
}

// Prepare makes the finder's buffers for a grid now, where otherwise its first searches would.
func (f *Finder) Prepare(g *Grid) {
	f.forget(len(g.cells))
	clear(f.visits) // writing to them is what makes the system hand the memory over
}

// IndexBytes returns the memory that the grid now holds to speed up searches, besides its cells and any [Finder].
// It must not run beside a search.
func (g *Grid) IndexBytes() int {
	total := 2*len(g.landmarks.floor) + g.walls.bytes()
	if c := g.landmarks.table; c != nil {
		total += 8 * len(c.costs)
	}
	for _, l := range g.wide.list() {
		total += l.bytes()
	}
	return total
}

func (l *layer) bytes() int {
	return len(l.rows.bytes) + len(l.cols.bytes) + 12*cap(l.regions.stretches) + 4*cap(l.regions.rowStart)
}
