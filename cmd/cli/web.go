package cli

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"strings"
	"time"

	"github.com/terrarium/terrarium/cmd/internal/site"
)

type webCommand struct {
	Scenes []string `arg:"" optional:"" name:"scene" help:"Scene files or bundled scenes; by default all the bundled ones."`
	Out    string   `placeholder:"DIR" default:"site" help:"The folder to write; by default site."`
	Allow  []string `placeholder:"PATH" sep:"none" help:"Let this file or folder be published, though it lies outside the project. May be repeated."`
	Serve  bool     `help:"Then serve it to this machine alone, until Ctrl-C."`
}

func (*webCommand) Help() string {
	return `It needs Go, to build the WebAssembly.

Examples:

	terrarium web --serve
	terrarium web farm.yaml --out public`
}

func (w *webCommand) Run(c *console) error {
	archive, err := site.Pack(w.Scenes, w.Allow, c.baseOptions())
	if err != nil {
		return err
	}
	if len(archive.Files) > 0 {
		c.note("Anyone with the link will be able to read these files:\n  %s", strings.Join(archive.Files, "\n  "))
	}
	c.note("Building for the browser. The first time takes a minute or two.")
	if err := site.Write(c.Context, w.Out, archive); err != nil {
		return err
	}
	if !w.Serve {
		c.note("Wrote %s. Copy it to any static web host, or try it here with --serve.", w.Out)
		return nil
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	server := &http.Server{Handler: http.FileServer(http.Dir(w.Out)), ReadHeaderTimeout: time.Minute}
	context.AfterFunc(c.Context, func() { _ = server.Close() })
	c.note("Wrote %s, and serving it until Ctrl-C.", w.Out)
	fmt.Fprintf(c.Out, "http://%s/\n", listener.Addr())
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}
