package maps

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	_ "image/gif" // the formats of tile sheets
	_ "image/jpeg"
	_ "image/png"
	"slices"

	_ "golang.org/x/image/bmp"
	_ "golang.org/x/image/webp"

	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/load/source"
)

const (
	// maxPixels caps the pixels of all of a map's images together.
	maxPixels = 8192 * 8192
	// Of the images that are left out, so many get a warning each, and after so many no more are looked for.
	maxListedImages  = 5
	maxMissingImages = 200
)

type imageKey struct {
	file  string
	clear color.NRGBA // the colour that stands for transparent, if any
}

// readImage returns the image that a Tiled element names, or nil.
func (r *reader) readImage(e *element) image.Image {
	if e == nil || e.get("source") == "" {
		return nil
	}
	return r.image(imageKey{source.Resolve(e.pos.File, e.get("source")), parseColor(e.get("trans"))}, e.pos)
}

// image returns an image, or nil. Paths do not depend on art, so what is wrong is only a warning.
func (r *reader) image(key imageKey, namedAt problem.Pos) image.Image {
	if _, tried := r.images[key]; !tried && r.missingImages < maxMissingImages {
		decoded, err := r.decodeImage(key)
		if r.images[key] = decoded; err != nil {
			if r.missingImages++; r.missingImages <= maxListedImages {
				r.warnf(namedAt, "%v", err)
			}
		}
	}
	return r.images[key]
}

func (r *reader) decodeImage(key imageKey) (image.Image, error) {
	data, err := r.files.Bytes(key.file)
	if err != nil {
		return nil, fmt.Errorf("an image is left out: %w", err)
	}
	config, _, err := image.DecodeConfig(bytes.NewReader(data))
	if err == nil && config.Width > (maxPixels-r.pixels)/max(config.Height, 1) {
		return nil, fmt.Errorf("the image %q is left out: with it the map's images pass the limit of %d pixels", key.file, maxPixels)
	}
	var decoded image.Image
	if err == nil {
		r.pixels += config.Width * config.Height
		err = r.files.Decode(key.file, func(data []byte) (err error) {
			decoded, _, err = image.Decode(bytes.NewReader(data))
			return err
		})
	}
	if err != nil {
		return nil, fmt.Errorf("the image %q is left out: it is damaged, or not a PNG, JPEG, GIF, BMP or WebP", key.file)
	}
	picture := image.NewRGBA(image.Rectangle{Max: decoded.Bounds().Size()})
	draw.Draw(picture, picture.Rect, decoded, decoded.Bounds().Min, draw.Src)
	if key.clear.A != 0 {
		for pixel := range slices.Chunk(picture.Pix, 4) {
			if [4]byte(pixel) == [4]byte{key.clear.R, key.clear.G, key.clear.B, 255} {
				clear(pixel)
			}
		}
	}
	return picture, nil
}
