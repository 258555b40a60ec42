package tune

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/fxamacker/cbor/v2"

	"github.com/terrarium/terrarium/internal/output"
)

// Journal keeps the outcomes of an unfinished search in the user's cache folder. The search is the same every time,
// so going on is starting again, with the runs that are in the journal looked up.
type Journal struct {
	// Outcomes has what earlier calls found, by the flags of the run.
	Outcomes map[string]Outcome
	path     string
	file     io.WriteCloser
}

// entry is one run in the file, which is a sequence of them in CBOR.
type entry struct {
	Flags   string
	Outcome Outcome
}

// OpenJournal opens the journal for this program, these files and what this search measures, or starts one.
func (t *Tuning) OpenJournal() (*Journal, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return nil, err
	}
	name := "tune-" + t.Fingerprint(fmt.Sprintf("%q %q", t.Wants, t.Score))
	j := &Journal{Outcomes: map[string]Outcome{}, path: filepath.Join(cache, "terrarium", name)}
	if err := os.MkdirAll(filepath.Dir(j.path), 0o777); err != nil {
		return nil, output.Failure(j.path, err)
	}
	data, _ := os.ReadFile(j.path) // what cannot be read is run again
	mode, err := cbor.DecOptions{UTF8: cbor.UTF8DecodeInvalid}.DecMode()
	if err != nil {
		return nil, err
	}
	whole := 0 // a kill may have torn the last entry
	for decoder := mode.NewDecoder(bytes.NewReader(data)); ; whole = decoder.NumBytesRead() {
		var e entry
		if decoder.Decode(&e) != nil {
			break
		}
		j.Outcomes[e.Flags] = e.Outcome
	}
	file, err := output.NewGuard().ClaimStream("the journal", j.path)
	if err != nil {
		return nil, err
	}
	if j.file, err = file.Open(int64(whole)); err != nil {
		return nil, err
	}
	return j, nil
}

// Add records a run, unless an earlier call has.
func (j *Journal) Add(run Run) error {
	if _, known := j.Outcomes[run.Flags()]; known {
		return nil
	}
	return output.Failure(j.path, cbor.NewEncoder(j.file).Encode(entry{run.Flags(), run.Outcome}))
}

// Close closes the journal, and removes it if the search is finished.
func (j *Journal) Close(finished bool) {
	_ = j.file.Close() // each entry was written as it came, and losing one costs only its run
	if finished {
		_ = os.Remove(j.path)
	}
}
