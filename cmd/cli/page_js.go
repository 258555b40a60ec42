package cli

import (
	"errors"
	"syscall/js"
	"time"

	"github.com/terrarium/terrarium"
	"github.com/terrarium/terrarium/cmd/internal/site"
	"github.com/terrarium/terrarium/view"
)

// playPage plays the scenes of a folder that `web` wrote, and reports whether the program is in such a page.
// What goes wrong is shown there.
func playPage(c *console) bool {
	page := js.Global().Get("terrariumPage")
	if page.IsUndefined() {
		return false
	}
	note := func(err error) {
		if page.Call("note", ""); err != nil {
			page.Call("note", err.Error())
		}
	}
	archive := make([]byte, page.Get("scenes").Length())
	js.CopyBytesToGo(archive, page.Get("scenes"))
	scenes, err := site.Open(archive, c.baseOptions())
	if err != nil {
		note(err)
		return true
	}
	sim, err := scenes.Follow(js.Global().Get("location").Get("search").String())
	note(err) // over the picker
	_, err = view.Run(sim, view.Options{
		Scenes: scenes.List(), Load: scenes.Load, AfterTick: keepLink(scenes),
		Resume: func(string) (*terrarium.Sim, error) { return nil, errors.New("a page has no saves") },
	})
	note(err)
	return true
}

// keepLink keeps the address bar pointing at what is on show. Browsers limit how often it may change.
func keepLink(scenes *site.Scenes) func(*terrarium.Sim) (bool, error) {
	var last time.Time
	return func(sim *terrarium.Sim) (bool, error) {
		if time.Since(last) < 500*time.Millisecond {
			return false, nil
		}
		last = time.Now()
		if link := scenes.Link(sim); link != js.Global().Get("location").Get("search").String() {
			js.Global().Get("history").Call("replaceState", nil, "", link)
		}
		return false, nil
	}
}
