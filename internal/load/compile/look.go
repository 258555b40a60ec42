package compile

import (
	"bytes"
	"fmt"
	"image"
	"image/png"

	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/load/source"
	"github.com/terrarium/terrarium/systems/spec"
	"github.com/terrarium/terrarium/view/draw"
)

// widestSprite is the most pixels along a sprite's side.
const widestSprite = 2048

func (k *kindCompiler) compileLook() {
	t, look := lookForm.Plain(k.table.Get("look"), &k.problems), &k.kind.Look
	for _, field := range t.Fields {
		if field.Type != spec.Text {
			k.problems.Errorf(field.Pos, "%s must be text in quotes, not %s", field.Name(), field.Value)
			return
		}
	}
	if v := t.Get("color"); v.Given() {
		var ok bool
		if look.Color, ok = draw.ParseColor(v.Text); !ok {
			k.problems.Errorf(v.Pos, `%s is neither a colour's name nor "#rrggbb"%s`, v, problem.Suggest(v.Text, draw.ColorNames()))
		}
	}
	if v := t.Get("shape"); v.Given() {
		if look.Shape = v.Text; draw.FindFigure(v.Text) == nil {
			k.problems.Errorf(v.Pos, "there is no shape %s%s", v, problem.Suggest(v.Text, draw.FigureNames()))
		}
	}
	if v := t.Get("sprite"); v.Given() {
		var err error
		look.Sprite, err = k.sprite(source.Resolve(v.Pos.File, v.Text))
		k.problems.Add(v.Pos, err)
	}
}

func (k *kindCompiler) sprite(path string) (sprite image.Image, err error) {
	err = k.files.Decode(path, func(data []byte) (err error) {
		sprite, err = decodeSprite(path, data)
		return err
	})
	return sprite, err
}

func decodeSprite(path string, data []byte) (image.Image, error) {
	if size, err := png.DecodeConfig(bytes.NewReader(data)); err == nil && max(size.Width, size.Height) > widestSprite {
		return nil, fmt.Errorf("%s passes the limit of %d pixels a side for a sprite", path, widestSprite)
	}
	sprite, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("%s cannot be read as a PNG picture: %w", path, err)
	}
	return sprite, nil
}
