package source

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/terrarium/terrarium/internal/base/problem"
)

// Find returns the path of a text file in the first of some folders that has it. If none has, the error
// matches [fs.ErrNotExist].
func (s *Set) Find(file string, folders []string) (string, error) {
	var tried []string
	advice := ""
	for _, folder := range folders {
		name := path.Join(folder, file)
		if slices.Contains(tried, strconv.Quote(name)) {
			continue
		}
		if _, err := s.Text(name); !errors.Is(err, fs.ErrNotExist) {
			return name, err
		}
		tried = append(tried, strconv.Quote(name))
		if nearest, ok := problem.Nearest(path.Base(name), s.list(path.Dir(name))); ok && advice == "" {
			advice = fmt.Sprintf("; did you mean %q?", path.Join(path.Dir(name), nearest))
		}
	}
	return "", missing("cannot find " + strings.Join(tried, " or ") + advice)
}
