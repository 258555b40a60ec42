package site

import (
	"time"

	"github.com/terrarium/terrarium"
)

// Browser is the tab that a page is in.
type Browser interface {
	// Query returns the address from its "?" on, or "".
	Query() string
	// Push changes that with a new entry in the history, and Replace without one.
	Push(query string)
	Replace(query string)
	// Tell shows an error over the page, or with nil takes the last one away.
	Tell(err error)
}

// Address keeps a tab's address and what its page shows in step. Going from the picker to a scene, or back,
// makes an entry in the history; nothing else does.
type Address struct {
	scenes  *Scenes
	browser Browser

	query    string // as it was last seen or written
	written  time.Time
	atPicker bool
	last     *terrarium.Sim // the one that was last on show
}

// Start follows the address with which a page was opened. The simulation is nil for the picker.
func Start(scenes *Scenes, browser Browser) (*Address, *terrarium.Sim) {
	sim, err := scenes.Follow(browser.Query())
	browser.Tell(err)
	return &Address{scenes: scenes, browser: browser, query: browser.Query(), atPicker: sim == nil}, sim
}

// Switch is for view.Options. It returns what Back or Forward has led to, or else writes down what is shown.
func (a *Address) Switch(shown *terrarium.Sim) *terrarium.Sim {
	const interval = 400 * time.Millisecond // browsers limit how often the address may change
	if shown != nil {
		a.last = shown
	}
	switch query := a.browser.Query(); {
	case query != a.query:
		shown = a.follow(query)
	case shown == nil && !a.atPicker:
		a.browser.Replace(a.scenes.Link(a.last))
		a.browser.Push("")
	case shown != nil && a.atPicker:
		a.browser.Push(a.scenes.Link(shown))
	case shown != nil && time.Since(a.written) >= interval:
		if link := a.scenes.Link(shown); link != query {
			a.browser.Replace(link)
			a.written = time.Now()
		}
	}
	a.query, a.atPicker = a.browser.Query(), shown == nil
	return shown
}

// follow goes on with the run that was left, if the query is its link.
func (a *Address) follow(query string) (sim *terrarium.Sim) {
	var err error
	if a.last != nil && query == a.scenes.Link(a.last) {
		sim = a.last
	} else if query != "" {
		sim, err = a.scenes.Follow(query)
	}
	a.browser.Tell(err)
	return sim
}
