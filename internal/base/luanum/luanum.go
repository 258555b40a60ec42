package luanum

import (
	"errors"
	"math"
	"strconv"
	"strings"
)

// Format returns x as Lua writes it, to 14 significant digits. Every NaN is "nan": the sign of a
// NaN depends on the CPU.
func Format(x float64) string {
	switch {
	case math.IsNaN(x):
		return "nan"
	case math.IsInf(x, 1):
		return "inf"
	case math.IsInf(x, -1):
		return "-inf"
	case x != 0 && math.Abs(x) < 1e14 && x == math.Floor(x):
		return strconv.FormatInt(int64(x), 10)
	}
	return strconv.FormatFloat(x, 'g', 14, 64)
}

// Parse reads text as Lua's tonumber does: a decimal or hexadecimal number, "inf" or "nan", with an
// optional sign, and white space around it. A number that is too large is infinite.
func Parse(text string) (float64, bool) {
	trimmed := strings.Trim(text, " \t\n\v\f\r")
	text = strings.ToLower(trimmed)
	unsigned := text
	if strings.HasPrefix(text, "+") || strings.HasPrefix(text, "-") {
		unsigned = text[1:]
	}
	switch {
	case unsigned == "nan":
		return math.NaN(), true
	case strings.Contains(text, "_") || len(text) != len(trimmed): // Go allows 1_000, and lowers İ to i
		return 0, false
	case strings.HasPrefix(unsigned, "0x") && !strings.Contains(text, "p"):
		text += "p0" // Go insists on an exponent
	}
	x, err := strconv.ParseFloat(text, 64)
	return x, err == nil || errors.Is(err, strconv.ErrRange)
}

// Mod returns Lua's a % b, which has the sign of b.
func Mod(a, b float64) float64 {
	return a - float64(math.Floor(a/b)*b)
}
