package sweep

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/zeebo/xxh3"

	"github.com/terrarium/terrarium/internal/base/problem"
	"github.com/terrarium/terrarium/internal/core"
	"github.com/terrarium/terrarium/internal/load/compile"
	"github.com/terrarium/terrarium/internal/load/source"
	"github.com/terrarium/terrarium/internal/output"
)

// File is a CSV file that a sweep adds to, a row at a time, so that a sweep which was stopped in any way can go on.
//
// The file stays plain CSV. A hidden stamp beside it says which sweep its rows came from. Without the right stamp
// they are run again and compared, and the file is not touched until all have turned out the same.
type File struct {
	// Rows are those that were there, and Trusted tells whether they need not be run again.
	Rows    [][]string
	Trusted bool

	table, stampFile *output.File
	path, stamp      string
	header           []string
	whole            int64 // the bytes up to the end of the last whole line
	file             io.WriteCloser
}

// Line returns a row as CSV.
func Line(row []string) []byte {
	var b bytes.Buffer
	_ = csv.NewWriter(&b).WriteAll([][]string{row}) // a buffer cannot fail
	return b.Bytes()
}

// Open reads the file, if there is one, and refuses it unless it holds the start of this sweep.
func (s *Sweep) Open(guard *output.Guard, path string) (*File, error) {
	f := &File{path: path, stamp: s.Fingerprint(fmt.Sprintf("%q %q", s.Until, s.Watches)) + "\n", header: s.Header()}
	data, err := source.Disk().Bytes(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	reader := csv.NewReader(bytes.NewReader(data))
	for i := -1; f.whole < int64(len(data)); i++ {
		if i == s.Runs() {
			return nil, f.refuse(i, "it has more rows than this sweep")
		}
		begins := Line(f.header)
		if i >= 0 {
			begins = bytes.TrimSuffix(Line(s.run(i).Cells()), []byte("\n"))
		}
		rest := data[f.whole:]
		row, err := reader.Read()
		torn := reader.InputOffset() == int64(len(data)) && (err != nil && !errors.Is(err, csv.ErrFieldCount) || !bytes.HasSuffix(data, []byte("\n")))
		switch {
		case torn && (bytes.HasPrefix(rest, begins) || bytes.HasPrefix(begins, rest)):
			data = data[:f.whole]
		case err != nil || !bytes.HasPrefix(rest, begins) || i >= 0 && !slices.Equal(row[:len(s.Axes)+1], s.run(i).Cells()):
			return nil, f.refuse(i, fmt.Sprintf("this line should start with %s", bytes.TrimSpace(begins)))
		case i >= 0:
			f.Rows = append(f.Rows, row)
			fallthrough
		default:
			f.whole = reader.InputOffset()
		}
	}
	if f.table, err = guard.ClaimStream("--csv", path); err != nil {
		return nil, err
	}
	if f.stampFile, err = guard.Claim("the stamp of --csv", filepath.Join(filepath.Dir(path), "."+filepath.Base(path)+".sweep")); err != nil {
		return nil, err
	}
	stamp, _ := os.ReadFile(f.stampFile.Path) // without one the rows are compared
	f.Trusted = string(stamp) == f.stamp
	return f, nil
}

func (f *File) refuse(row int, why string) error {
	return problem.Pos{File: f.path, Line: row + 2}.Errorf(
		"this file is from another sweep, or a spreadsheet has saved it: %s; it is left as it is, so remove it or name another", why)
}

// Take compares a run's row with the one that was there, or else adds it.
func (f *File) Take(run int, row []string) error {
	if run < len(f.Rows) {
		if !bytes.Equal(Line(row), Line(f.Rows[run])) {
			return f.refuse(run, fmt.Sprintf("this run now gives %s", bytes.TrimSpace(Line(row))))
		}
		return nil
	}
	if err := f.Claim(); err != nil {
		return err
	}
	return f.write(row)
}

func (f *File) write(row []string) error {
	_, err := f.file.Write(Line(row))
	return output.Failure(f.path, err)
}

// Claim makes the file this sweep's: it cuts off a torn last line, and writes the header and the stamp.
// Call it only when there are no rows left to compare.
func (f *File) Claim() (err error) {
	if f.file != nil {
		return nil
	}
	if f.file, err = f.table.Open(f.whole); err == nil && f.whole == 0 {
		err = f.write(f.header)
	}
	if err != nil {
		return err
	}
	return f.stampFile.ReplaceWith([]byte(f.stamp))
}

// Close closes the file, if it was claimed.
func (f *File) Close() error {
	if f.file == nil {
		return nil
	}
	return output.Failure(f.path, f.file.Close())
}

// Fingerprint sums up all that a run's result depends on, besides its settings: the program, the files, the other params,
// the length, and what is measured.
func (p *Pool) Fingerprint(measured string) string {
	sum := xxh3.New()
	fmt.Fprintln(sum, programHash())
	files := compile.Of(core.Of(p.Scene.World())).Files.Files()
	for _, path := range slices.Sorted(maps.Keys(files)) {
		fmt.Fprintln(sum, xxh3.Hash(files[path]))
	}
	fmt.Fprintf(sum, "%q %v %d %s", filepath.Base(p.Scene.File()), p.Scene.Params(), p.Ticks, measured)
	return fmt.Sprintf("%016x", sum.Sum64())
}

var programHash = sync.OnceValue(func() uint64 {
	path, _ := os.Executable() // a program that cannot be read counts as unchanged
	program, _ := os.ReadFile(path)
	return xxh3.Hash(program)
})
