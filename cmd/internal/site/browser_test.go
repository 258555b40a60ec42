package site

import (
	"bufio"
	"bytes"
	"encoding/json"
	"flag"
	"image"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"
)

var screenshot = flag.String("screenshot", "", "write a picture of the page to this PNG file, by its whole path")

const patience = 5 * time.Minute

// browser is a headless Chromium with one tab, spoken to over its DevTools pipe.
type browser struct {
	t        *testing.T
	to, from *os.File
	replies  *bufio.Reader
	calls    int
	session  string
}

type params map[string]any

func openBrowser(t *testing.T, chromium string) *browser {
	t.Helper()
	commands, to, err := os.Pipe()
	must(t, err)
	from, replies, err := os.Pipe()
	must(t, err)
	profile, err := os.MkdirTemp("", "chromium")
	must(t, err)
	command := exec.Command(chromium, "--headless", "--disable-gpu", "--enable-unsafe-swiftshader", "--disable-quic", "--no-first-run",
		"--disable-background-networking", "--disable-component-update", "--disable-sync", "--remote-debugging-pipe", "--user-data-dir="+profile)
	if os.Geteuid() == 0 { // it refuses to start otherwise
		command.Args = append(command.Args, "--no-sandbox")
	}
	command.ExtraFiles = []*os.File{commands, replies}
	must(t, command.Start())
	_, _ = commands.Close(), replies.Close()
	t.Cleanup(func() { // it ends when the pipe closes, but its helpers may still be writing to the profile
		_, _ = to.Close(), from.Close()
		_, _ = command.Wait(), os.RemoveAll(profile)
	})
	b := &browser{t: t, to: to, from: from, replies: bufio.NewReader(from)}
	var tab struct{ TargetID, SessionID string }
	b.call("Target.createTarget", params{"url": "about:blank"}, &tab)
	b.call("Target.attachToTarget", params{"targetId": tab.TargetID, "flatten": true}, &tab)
	b.session = tab.SessionID
	b.call("Emulation.setDeviceMetricsOverride", params{"width": 1000, "height": 600, "deviceScaleFactor": 1, "mobile": false}, nil)
	return b
}

func (b *browser) call(method string, with params, result any) {
	b.t.Helper()
	b.calls++
	message := params{"id": b.calls, "method": method, "params": with}
	if b.session != "" {
		message["sessionId"] = b.session
	}
	text, err := json.Marshal(message)
	must(b.t, err)
	_, err = b.to.Write(append(text, 0))
	must(b.t, err)
	must(b.t, b.from.SetReadDeadline(time.Now().Add(patience)))
	for {
		text, err := b.replies.ReadBytes(0)
		must(b.t, err)
		var reply struct {
			ID            int
			Result, Error json.RawMessage
		}
		must(b.t, json.Unmarshal(text[:len(text)-1], &reply))
		switch {
		case reply.ID != b.calls:
			continue
		case reply.Error != nil:
			b.t.Fatalf("%s: %s", method, reply.Error)
		case result != nil:
			must(b.t, json.Unmarshal(reply.Result, result))
		}
		return
	}
}

func (b *browser) eval(script string) string {
	b.t.Helper()
	var reply struct{ Result struct{ Value string } }
	b.call("Runtime.evaluate", params{"expression": script, "awaitPromise": true}, &reply)
	return reply.Result.Value
}

// until calls holds after each frame of the page until it is true.
func (b *browser) until(what string, holds func() bool) {
	b.t.Helper()
	for deadline := time.Now().Add(patience); !holds(); {
		note := b.eval(`new Promise(requestAnimationFrame).then(() => document.getElementById("note")?.textContent)`)
		if note != "" && !strings.HasPrefix(note, "Loading") || time.Now().After(deadline) {
			b.t.Fatalf("%s never came; the page says %q", what, note)
		}
	}
}

func (b *browser) picture() (image.Image, []byte) {
	b.t.Helper()
	var reply struct{ Data []byte }
	b.call("Page.captureScreenshot", params{}, &reply)
	decoded, err := png.Decode(bytes.NewReader(reply.Data))
	must(b.t, err)
	return decoded, reply.Data
}

// serve builds terrarium, has it write and serve a folder, and returns the address.
func serve(t *testing.T, source string, scenes ...string) string {
	t.Helper()
	program := filepath.Join(t.TempDir(), "terrarium")
	build := exec.CommandContext(t.Context(), "go", "build", "-o", program, "./cmd/terrarium")
	build.Dir = source
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	var complaints bytes.Buffer
	web := exec.CommandContext(t.Context(), program, append([]string{"web", "--serve", "--out", t.TempDir()}, scenes...)...)
	web.Dir, web.Stderr = source, &complaints
	out, err := web.StdoutPipe()
	must(t, err)
	must(t, web.Start())
	t.Cleanup(func() { _ = web.Wait() })
	address, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		t.Fatalf("%v\n%s", web.Wait(), &complaints)
	}
	return strings.TrimSpace(address)
}

func TestAUsersSceneWorksInChromiumWithAMouseAndOnAPhone(t *testing.T) {
	chromium, err := exec.LookPath("chromium")
	if err != nil || runtime.GOOS != "linux" || testing.Short() {
		t.Skip("the browser test needs Linux with chromium on the PATH, and is left out with -short")
	}
	source, err := filepath.Abs("../../..")
	must(t, err)
	project(t)
	scene, err := filepath.Abs("oma mökki.yaml")
	must(t, err)
	address := serve(t, source, scene, "ant")
	b := openBrowser(t, chromium)
	b.call("Page.navigate", params{"url": address + "?scene=oma%20m%C3%B6kki&hunger=1&tag=x"}, nil)
	link := func() string { return b.eval("location.search") }
	b.until("the running scene's link", func() bool { return link() == "?scene=oma+m%C3%B6kki&hunger=1" })

	b.until("the hen in the middle of the world", func() bool {
		shown, _ := b.picture()
		red, green, blue, _ := shown.At(334, 302).RGBA()
		return red > 0xe000 && green < 0x2000 && blue > 0xe000
	})

	taken := b.eval(`[{ key: "F5" }, { key: "F12" }, { key: "l", ctrlKey: true }, { key: "r", metaKey: true }, { key: "ArrowLeft", altKey: true }, { key: "p", code: "KeyP" }]
		.filter(key => !document.querySelector("canvas").dispatchEvent(new KeyboardEvent("keydown", { ...key, bubbles: true, cancelable: true })))
		.map(key => key.key).join()`)
	if title := b.eval("document.title"); taken != "p" || title != "oma mökki - Terrarium" {
		t.Errorf("the page %q takes the keys %s; want only p, which pauses it", title, taken)
	}

	mouse := func(event string, x int) {
		b.call("Input.dispatchMouseEvent", params{"type": event, "x": x, "y": 154, "button": "left", "buttons": 1, "clickCount": 1}, nil)
	}
	mouse("mousePressed", 838) // the middle of the first slider
	b.until("the slider's move", func() bool { return strings.HasSuffix(link(), "kki") })
	mouse("mouseMoved", 990)
	b.until("the slider's end", func() bool { return strings.HasSuffix(link(), "&hunger=8") })
	if _, data := b.picture(); *screenshot != "" {
		must(t, os.WriteFile(*screenshot, data, 0o666))
	}
	mouse("mouseReleased", 990)

	b.call("Emulation.setDeviceMetricsOverride", params{"width": 390, "height": 844, "deviceScaleFactor": 1, "mobile": true}, nil)
	b.call("Emulation.setTouchEmulationEnabled", params{"enabled": true}, nil)
	tap := func(x, y int) {
		b.call("Input.dispatchTouchEvent", params{"type": "touchStart", "touchPoints": []params{{"x": x, "y": y}}}, nil)
		b.call("Input.dispatchTouchEvent", params{"type": "touchEnd", "touchPoints": []params{}}, nil)
	}
	b.until("the narrow layout", func() bool {
		shown, _ := b.picture()
		_, green, _, _ := shown.At(200, 561).RGBA() // the slider
		return shown.Bounds().Dx() == 390 && green > 0xb000
	})
	tap(340, 533)
	if focus := b.eval("document.activeElement.tagName + document.activeElement.value"); focus != "INPUT8" {
		t.Fatalf("a tap on the field gave the keyboard to %s", focus)
	}
	b.call("Input.insertText", params{"text": "2.5"}, nil)
	tap(27, 24) // the picker's button
	b.until("the picker's link", func() bool { return link() == "" && b.eval("document.title") == "Terrarium" })
	b.eval("history.back()")
	b.until("the scene again, with what was typed", func() bool {
		return strings.HasSuffix(link(), "&hunger=2.5") && b.eval("document.title") != "Terrarium"
	})
}
