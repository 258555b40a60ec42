package luanum_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os/exec"
	"strings"
	"testing"

	"github.com/terrarium/terrarium/internal/base/luanum"
)

func TestFormat(t *testing.T) {
	for want, x := range map[string]float64{
		"0": 0, "-0": math.Copysign(0, -1), "-12": -12, "0.3": 0.30000000000000004, "1234567.5": 1234567.5, "0.0001": 1e-4, "1e-05": 1e-5,
		"99999999999999": 1e14 - 1, "1e+14": 1e14, "1e+100": 1e100, "inf": math.Inf(1), "-inf": math.Inf(-1), "nan": math.Copysign(math.NaN(), -1),
	} {
		if got := luanum.Format(x); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestParse(t *testing.T) {
	for text, want := range map[string]float64{"010": 10, " 1e2\n": 100, "-0x1F": -31, "0x.8p2": 2, "+.5": 0.5, "5.": 5, "1e999": math.Inf(1)} {
		if got, ok := luanum.Parse(text); !ok || got != want {
			t.Errorf("%q: got %v, %v", text, got, ok)
		}
	}
	for _, text := range []string{"", " ", ".", "1e", "1 2", "1,5", "1_000", "0x_1", "0x", "0b1", "--1", "İnf"} {
		if got, ok := luanum.Parse(text); ok {
			t.Errorf("%q: got %v", text, got)
		}
	}
}

func TestMod(t *testing.T) {
	for _, c := range [][3]float64{{5, 3, 2}, {-5, 3, 1}, {5, -3, -1}, {5.5, 1, 0.5}, {1, 0.1, 0}} {
		if got := luanum.Mod(c[0], c[1]); got != c[2] {
			t.Errorf("%v %% %v = %v, want %v", c[0], c[1], got, c[2])
		}
	}
}

func TestFormatAgreesWithLua51(t *testing.T) {
	if _, err := exec.LookPath("lua5.1"); err != nil {
		t.Skip("lua5.1 is not installed")
	}
	random := rand.New(rand.NewPCG(1, 1))
	var script, ours strings.Builder
	for range 5000 {
		digits := math.Floor(random.NormFloat64() * math.Pow10(random.IntN(17)))
		x := digits * math.Pow10(random.IntN(40)-25)
		fmt.Fprintf(&script, "print(tonumber'%.17g')\n", x)
		fmt.Fprintln(&ours, luanum.Format(x))
	}
	command := exec.Command("lua5.1", "-")
	command.Stdin = strings.NewReader(script.String())
	out, err := command.Output()
	if err != nil {
		t.Fatal(err)
	}
	want := strings.Fields(string(out))
	for i, got := range strings.Fields(ours.String()) {
		if got != want[i] {
			t.Errorf("got %s, want %s", got, want[i])
		}
	}
}
