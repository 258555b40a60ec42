package canvas

import (
	"cmp"
	"image/color"
	"slices"
)

// quantiser picks a palette for the pixels that it has counted, by splitting the group of colours with
// the most squared error until there are 255. It does not dither, so flat areas stay flat.
type quantiser struct {
	bins []bin  // by binOf
	used []*bin // those with a count
}

// bin gathers the colours that agree in the top six bits of each channel.
type bin struct {
	count float64
	sum   [3]float64
	index uint8
}

func binOf(pixel [4]uint8) int { return int(pixel[0]>>2)<<12 | int(pixel[1]>>2)<<6 | int(pixel[2]>>2) }

func (q *quantiser) reset() {
	if q.bins == nil {
		q.bins = make([]bin, 1<<18)
	}
	for _, b := range q.used {
		*b = bin{}
	}
	q.used = q.used[:0]
}

func (q *quantiser) count(pixel [4]uint8) {
	b := &q.bins[binOf(pixel)]
	if b.count == 0 {
		q.used = append(q.used, b)
	}
	b.count++
	for channel := range b.sum {
		b.sum[channel] += float64(pixel[channel])
	}
}

// index returns the place in the last palette of a pixel that was counted.
func (q *quantiser) index(pixel [4]uint8) uint8 { return q.bins[binOf(pixel)].index }

// group is a set of bins that share one colour of the palette.
type group struct {
	bins   []*bin
	mean   [3]float64
	widest int     // the channel with the most error
	spread float64 // that error
}

func newGroup(bins []*bin) group {
	g := group{bins: bins}
	for channel := range g.mean {
		var count, sum, spread float64
		for _, b := range bins {
			count, sum = count+b.count, sum+b.sum[channel]
		}
		g.mean[channel] = sum / count
		for _, b := range bins {
			off := b.sum[channel]/b.count - g.mean[channel]
			spread += b.count * off * off
		}
		if spread > g.spread && len(bins) > 1 {
			g.widest, g.spread = channel, spread
		}
	}
	return g
}

// split parts a group of at least two bins at the mean of its widest channel.
func (g group) split() (low, high group) {
	level := func(b *bin) float64 { return b.sum[g.widest] / b.count }
	slices.SortFunc(g.bins, func(a, b *bin) int { return cmp.Compare(level(a), level(b)) })
	middle := max(1, slices.IndexFunc(g.bins, func(b *bin) bool { return level(b) > g.mean[g.widest] }))
	return newGroup(g.bins[:middle]), newGroup(g.bins[middle:])
}

// palette returns the transparent colour and then at most so many that serve the counted pixels.
func (q *quantiser) palette(most int) color.Palette {
	palette := color.Palette{color.RGBA{}}
	if len(q.used) == 0 {
		return palette
	}
	groups := []group{newGroup(q.used)}
	for len(groups) < most {
		worst := 0
		for i := range groups {
			if groups[i].spread > groups[worst].spread {
				worst = i
			}
		}
		if groups[worst].spread == 0 {
			break
		}
		low, high := groups[worst].split()
		groups[worst] = low
		groups = append(groups, high)
	}
	for _, g := range groups {
		for _, b := range g.bins {
			b.index = uint8(len(palette))
		}
		palette = append(palette, color.RGBA{uint8(g.mean[0] + 0.5), uint8(g.mean[1] + 0.5), uint8(g.mean[2] + 0.5), 0xff})
	}
	return palette
}
