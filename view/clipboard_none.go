//go:build js || android || ios

package view

// systemClipboard is empty here. A page edits text with the browser's own box, and the clipboard's library
// would bring a second copy of gomobile into a mobile game.
type systemClipboard struct{}

func (systemClipboard) Read() string { return "" }
func (systemClipboard) Write(string) {}
