package cli

import (
	"errors"
	"syscall/js"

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
	archive := make([]byte, page.Get("scenes").Length())
	js.CopyBytesToGo(archive, page.Get("scenes"))
	scenes, err := site.Open(archive, c.baseOptions())
	if err == nil {
		address, sim := site.Start(scenes, tab{page})
		_, err = view.Run(sim, view.Options{
			Scenes: scenes.List(), Load: scenes.Load, Switch: address.Switch,
			Resume: func(string) (*terrarium.Sim, error) { return nil, errors.New("a page has no saves") },
		})
	}
	tab{page}.Tell(err)
	return true
}

// tab implements site.Browser.
type tab struct{ page js.Value }

func (tab) Query() string          { return js.Global().Get("location").Get("search").String() }
func (t tab) Push(query string)    { t.write("pushState", query) }
func (t tab) Replace(query string) { t.write("replaceState", query) }

func (tab) write(method, query string) {
	js.Global().Get("history").Call(method, nil, "", js.Global().Get("location").Get("pathname").String()+query)
}

func (t tab) Tell(err error) {
	text := ""
	if err != nil {
		text = err.Error()
	}
	t.page.Call("note", text)
}
