package source

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/terrarium/terrarium/internal/base/problem"
)

const (
	// MaxFileSize is the size in bytes of the largest file that a Set reads.
	MaxFileSize = 128 << 20
	// MaxTotalSize is the most bytes that one Set reads.
	MaxTotalSize = 512 << 20
)

// Set is the files of one load. It remembers each file that it has read, and gives the same bytes
// when asked again, so a fresh look at the disk needs a new Set. It is safe for concurrent use.
type Set struct {
	from fs.FS // nil when there is nothing beyond what was recorded

	mu     sync.Mutex
	read   map[string][]byte
	loaded map[string]bool // see Files
	failed map[string]error
	total  int
}

// Disk returns a Set that reads the disk. Relative paths start from the working directory.
func Disk() *Set { return FS(disk{}) }

// FS returns a Set that reads from.
func FS(from fs.FS) *Set {
	return &Set{from: from, read: map[string][]byte{}, loaded: map[string]bool{}, failed: map[string]error{}}
}

// Recorded returns a Set of just these contents, by path, such as another Set's [Set.Files].
func Recorded(files map[string][]byte) *Set {
	s := FS(nil)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		s.read[Clean(name)] = files[name]
	}
	return s
}

// disk differs from os.DirFS in taking absolute paths, and paths that begin with "..".
type disk struct{}

func (disk) Open(name string) (fs.File, error)     { return os.Open(name) }
func (disk) Stat(name string) (fs.FileInfo, error) { return os.Stat(name) }

// Clean returns the shortest spelling of a path, with slashes. A Set knows a file by this spelling.
func Clean(name string) string { return path.Clean(strings.ReplaceAll(name, `\`, "/")) }

// Resolve returns the path of the file that the file at from calls name.
func Resolve(from, name string) string {
	name = Clean(name)
	if hasDrive := len(name) > 2 && name[1:3] == ":/"; hasDrive || path.IsAbs(name) {
		return name
	}
	return path.Join(path.Dir(Clean(from)), name)
}

// Bytes returns a file's contents, which the caller must not change. Its error names the file but has no
// position, so that [problem.List.Add] places it at the line that asked for the file. For a missing file
// it matches [fs.ErrNotExist]. Reading a file in this way does not put it among [Set.Files].
func (s *Set) Bytes(name string) ([]byte, error) {
	name = Clean(name)
	s.mu.Lock()
	defer s.mu.Unlock()
	if data, ok := s.read[name]; ok {
		return data, nil
	}
	if err, ok := s.failed[name]; ok {
		return nil, err
	}
	data, err := s.load(name)
	if err != nil {
		s.failed[name] = s.explain(name, err)
		return nil, s.failed[name]
	}
	s.read[name] = data
	s.total += len(data)
	return data, nil
}

// Put gives the Set a file that is nowhere else. The caller must not change it.
func (s *Set) Put(name string, data []byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.read[Clean(name)] = data
}

// Decode hands a file's contents to decode, and puts the file among [Set.Files] if that succeeds.
// Other errors are those of [Set.Bytes].
func (s *Set) Decode(name string, decode func(data []byte) error) error {
	data, err := s.Bytes(name)
	if err == nil {
		err = decode(data)
	}
	if err == nil {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.loaded[Clean(name)] = true
	}
	return err
}

// Files returns, by path, the contents of all that a save or a web page may hold: the files that [Set.Decode] or
// [Set.Text] has loaded. So use Text only where text that does not parse fails the whole load. The caller must not change the bytes.
func (s *Set) Files() map[string][]byte {
	s.mu.Lock()
	defer s.mu.Unlock()
	files := make(map[string][]byte, len(s.loaded))
	for name := range s.loaded {
		files[name] = s.read[name]
	}
	return files
}

// Paths returns, in order, every path asked for so far. Those that could not be read are among them,
// since a watcher wants to hear when they appear.
func (s *Set) Paths() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	paths := slices.AppendSeq(slices.Collect(maps.Keys(s.read)), maps.Keys(s.failed))
	slices.Sort(paths)
	return paths
}

func (s *Set) load(name string) ([]byte, error) {
	if s.from == nil {
		return nil, fs.ErrNotExist
	}
	info, err := fs.Stat(s.from, name)
	switch {
	case err != nil:
		return nil, err
	case info.IsDir():
		return nil, errors.New("it is a folder; name a file in it")
	case !info.Mode().IsRegular(): // opening a pipe can wait for ever
		return nil, errors.New("it is not an ordinary file")
	case info.Size() > MaxFileSize:
		return nil, fmt.Errorf("it is larger than the limit of %d MB", MaxFileSize>>20)
	case info.Size() > int64(MaxTotalSize-s.total):
		return nil, fmt.Errorf("with it the scene's files pass the limit of %d MB", MaxTotalSize>>20)
	}
	file, err := s.from.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return io.ReadAll(io.LimitReader(file, info.Size()))
}

// missing is the error of a file that is not there.
type missing string

func (m missing) Error() string { return string(m) }
func (missing) Unwrap() error   { return fs.ErrNotExist }

func (s *Set) explain(name string, err error) error {
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrInvalid) {
		message := fmt.Sprintf("cannot find %q", name)
		folder, base := path.Split(name)
		if nearest, ok := problem.Nearest(base, s.list(path.Dir(name))); ok {
			message += fmt.Sprintf("; did you mean %q?", folder+nearest)
		}
		return missing(message)
	}
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	}
	return fmt.Errorf("cannot read %q: %w", name, err)
}

// List returns the names of the files in a folder, in no order. It reads none of them.
func (s *Set) List(folder string) []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.list(Clean(folder))
}

func (s *Set) list(folder string) []string {
	var names []string
	if s.from == nil {
		for name := range s.read {
			if path.Dir(name) == folder {
				names = append(names, path.Base(name))
			}
		}
		return names
	}
	entries, _ := fs.ReadDir(s.from, folder) // without a listing there is just no suggestion
	for _, entry := range entries {
		if !entry.IsDir() {
			names = append(names, entry.Name())
		}
	}
	return names
}

// Of returns a Set that reads from or, if that is nil, the disk.
func Of(from fs.FS) *Set {
	if from == nil {
		return Disk()
	}
	return FS(from)
}
