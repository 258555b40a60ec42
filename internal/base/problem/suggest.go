package problem

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// maxListed is the longest list of choices that is still quicker to read than the manual.
const maxListed = 12

// Suggest returns the end of a message about an unknown name: `; did you mean "food"?` if one of
// known is spelled nearly like it, else the choices if they are few, else nothing.
func Suggest(name string, known []string) string {
	if nearest, ok := Nearest(name, known); ok {
		return fmt.Sprintf("; did you mean %q?", nearest)
	}
	if len(known) == 0 || len(known) > maxListed {
		return ""
	}
	return "; choose from " + strings.Join(slices.Compact(slices.Sorted(slices.Values(known))), ", ")
}

// longestName is the longest that is taken for a misspelling. Comparing takes the square of the length.
const longestName = 100

// Nearest returns the one of known that name is most likely a misspelling of, if there is one.
func Nearest(name string, known []string) (nearest string, ok bool) {
	length := utf8.RuneCountInString(name)
	least := min(max(length/3, 2), length-1) + 1
	for _, candidate := range known {
		if candidate == name || length > 2*len(candidate) || length > longestName || len(candidate) > 4*longestName {
			continue
		}
		distance := edits(strings.ToLower(name), strings.ToLower(candidate))
		if length < 5 && distance > 1 && !sameEnds(name, candidate) { // two edits turn it into most other short words
			continue
		}
		if distance < least || distance == least && ok && candidate < nearest {
			nearest, least, ok = candidate, distance, true
		}
	}
	return nearest, ok
}

func sameEnds(a, b string) bool {
	return a != "" && b != "" && a[0] == b[0] && a[len(a)-1] == b[len(b)-1]
}

// edits counts the letters that must be added, dropped or changed to turn a into b. Where they first differ,
// two swapped letters count as one edit.
func edits(a, b string) int {
	distance := levenshtein.ComputeDistance(a, b)
	p, q := []rune(a), []rune(b)
	i := 0
	for i < min(len(p), len(q)) && p[i] == q[i] {
		i++
	}
	if i+1 < min(len(p), len(q)) && p[i] == q[i+1] && p[i+1] == q[i] {
		return min(distance, 1+edits(string(p[i+2:]), string(q[i+2:])))
	}
	return distance
}
