package output

import (
	"os"
	"path/filepath"
)

// SameFile reports whether two paths lead to one ordinary file, or would once it is made.
func SameFile(a, b string) bool {
	first, err := os.Stat(a)
	if err != nil {
		return RealPath(a) == RealPath(b)
	}
	second, err := os.Stat(b)
	return err == nil && first.Mode().IsRegular() && os.SameFile(first, second)
}

// RealPath returns the absolute path, free of links, of the file that is at path or that writing to it would make.
func RealPath(path string) string {
	const maxLinks = 40
	for range maxLinks {
		folder, name := filepath.Split(path) // unlike Dir, it leaves ".." for EvalSymlinks
		if folder, err := filepath.EvalSymlinks(folder + "."); err == nil {
			path = filepath.Join(folder, name)
		}
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if !filepath.IsAbs(target) {
			target = filepath.Dir(path) + string(filepath.Separator) + target
		}
		path = target
	}
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	// Without a working directory the path stays relative.
	here, _ := os.Getwd()
	here, _ = filepath.EvalSymlinks(here)
	return filepath.Join(here, path)
}
