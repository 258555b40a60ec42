//go:build !js && !android && !ios

package view

import (
	"context"
	"time"

	"golang.design/x/clipboard"
)

// systemClipboard implements ui.Clipboard. Where there is none, or its owner does not answer, it is empty.
type systemClipboard struct{}

func (systemClipboard) Read() string {
	if clipboard.Init() != nil {
		return ""
	}
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	text, _ := clipboard.Read(ctx, clipboard.FmtText)
	return string(text)
}

func (systemClipboard) Write(text string) {
	if clipboard.Init() == nil {
		_, _ = clipboard.Write(context.Background(), clipboard.FmtText, []byte(text))
	}
}
