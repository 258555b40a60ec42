package maps

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"image"
	"io"
	"strconv"

	"github.com/klauspost/compress/zstd"

	"github.com/terrarium/terrarium/internal/base/problem"
)

// maxLayerCells caps the cells of all tile layers together: four layers of 4096 by 4096.
const maxLayerCells = 4 * 4096 * 4096

// gid is a tile's number in a map. 0 is no tile. Its top four bits say how it is turned.
type gid uint32

const (
	flipX        gid = 1 << 31
	flipY        gid = 1 << 30
	flipDiagonal gid = 1 << 29
	turnHexagon  gid = 1 << 28
)

func (g gid) plain() gid { return g &^ (flipX | flipY | flipDiagonal | turnHexagon) }

// chunk is a rectangle of a tile layer. A map that is not infinite has one for each layer.
type chunk struct {
	bounds image.Rectangle // in cells
	data   []byte          // a little-endian gid for each cell, row by row
}

func (c *chunk) at(x, y int) gid {
	return gid(binary.LittleEndian.Uint32(c.data[4*((y-c.bounds.Min.Y)*c.bounds.Dx()+x-c.bounds.Min.X):]))
}

// tiles yields each cell that is not empty.
func (c *chunk) tiles(yield func(image.Point, gid) bool) {
	cell := c.bounds.Min
	for data := c.data; len(data) >= 4; data = data[4:] {
		if g := gid(binary.LittleEndian.Uint32(data)); g.plain() != 0 && !yield(cell, g) {
			return
		}
		if cell.X++; cell.X == c.bounds.Max.X {
			cell = image.Pt(c.bounds.Min.X, cell.Y+1)
		}
	}
}

// count returns how many cells are not empty.
func (c *chunk) count() (tiles int) {
	for data := c.data; len(data) >= 4; data = data[4:] {
		tiles += int(min(gid(binary.LittleEndian.Uint32(data)).plain(), 1))
	}
	return tiles
}

func (r *reader) readChunks(layer *element) []chunk {
	data := layer.child("data")
	if data == nil {
		return nil
	}
	var chunks []chunk
	read := func(sized, holder *element, corner image.Point) {
		width, height := r.size(sized, "width"), r.size(sized, "height")
		if width > (maxLayerCells-r.cells)/height {
			r.errorf(sized.pos, "the tile layers together have more than the limit of %d cells", maxLayerCells)
		}
		if r.failed() {
			return
		}
		r.cells += width * height
		ids := r.decode(holder, data.get("encoding"), data.get("compression"), width*height)
		if len(ids) > 4*width*height {
			r.errorf(holder.pos, "this data has more tiles than its %d by %d cells; save the map again from Tiled", width, height)
		} else if len(ids) < 4*width*height && !r.failed() {
			r.errorf(holder.pos, "this data has %d tiles, too few for its %d by %d cells; save the map again from Tiled", len(ids)/4, width, height)
		}
		chunks = append(chunks, chunk{image.Rect(0, 0, width, height).Add(corner), ids})
	}
	if len(bytes.TrimSpace(data.text)) > 0 {
		read(layer, data, image.Point{})
	}
	for _, e := range data.children {
		if e.name == "chunk" {
			read(e, e, image.Pt(r.whole(e, "x"), r.whole(e, "y")))
		}
	}
	return chunks
}

// decode returns the ids in e's text. It stops soon after it has more than count.
func (r *reader) decode(e *element, encoding, compression string, count int) []byte {
	switch encoding {
	case "", "csv":
		return r.decodeList(e, count)
	case "base64":
	default:
		r.errorf(e.pos, "unknown tile encoding %.20q; choose CSV or Base64 in Tiled's map properties", encoding)
		return nil
	}
	packed := base64.NewDecoder(base64.StdEncoding, bytes.NewReader(bytes.Map(dropSpace, e.text)))
	var ids io.Reader
	var err error
	switch compression {
	case "":
		ids = packed
	case "zlib":
		ids, err = zlib.NewReader(packed)
	case "gzip":
		ids, err = gzip.NewReader(packed)
	case "zstd":
		if r.zstd == nil { // with a concurrency of 1 it starts no goroutine, and needs no closing
			r.zstd, err = zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(128<<20))
		}
		if err == nil {
			ids, err = r.zstd, r.zstd.Reset(packed)
		}
	default:
		r.errorf(e.pos, "unknown tile compression %.20q; choose zlib, gzip or Zstandard in Tiled's map properties", compression)
		return nil
	}
	var data []byte
	if err == nil {
		data, err = io.ReadAll(io.LimitReader(ids, int64(count)*4+1))
	}
	if err != nil {
		r.errorf(e.pos, "this tile data is damaged; save the map again from Tiled")
	}
	return data
}

func dropSpace(character rune) rune {
	if character <= ' ' {
		return -1
	}
	return character
}

func (r *reader) decodeList(e *element, count int) []byte {
	data := make([]byte, 0, 4*min(count, len(e.text)))
	text := bytes.TrimRight(e.text, ", \t\n")
	for rest := text; len(rest) > 0 && len(data) <= 4*count; {
		if id, length := leadingID(rest); length > 0 {
			data, rest = binary.LittleEndian.AppendUint32(data, id), rest[length:]
			continue
		}
		field, after, _ := bytes.Cut(rest, []byte(","))
		digits := bytes.TrimSpace(field)
		id, err := strconv.ParseUint(string(digits), 10, 32)
		if err != nil {
			before := text[:len(text)-len(rest)+bytes.Index(field, digits)]
			at := problem.Pos{File: e.pos.File, Line: e.textLine + bytes.Count(before, []byte("\n"))}
			r.errorf(at, "%.20q is not a tile's number; write whole numbers with a comma between each two", digits)
			return nil
		}
		data, rest = binary.LittleEndian.AppendUint32(data, uint32(id)), after
	}
	return data
}

// leadingID reads up to 9 digits and the comma after them, which is how nearly all of a list goes. Otherwise length is 0.
func leadingID(text []byte) (id uint32, length int) {
	for i, c := range text[:min(len(text), 10)] {
		if c == ',' && i > 0 {
			return id, i + 1
		} else if c < '0' || c > '9' {
			break
		}
		id = 10*id + uint32(c-'0')
	}
	return 0, 0
}
