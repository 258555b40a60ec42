package save

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"

	"github.com/fxamacker/cbor/v2"
	"github.com/klauspost/compress/zstd"
	"github.com/zeebo/xxh3"
)

// Version is that of the format that [Write] writes. [Read] reads it and all before it.
const Version = 2

// Largest is the most bytes that a save may hold, compressed or not.
const Largest = 1 << 30

// A file is the magic, the version (4 bytes), the body's length (8), its length unpacked (8), its checksum (8) and the body.
const (
	magic      = "TERRARIUM SAVE\r\n"
	headerSize = len(magic) + 28
)

// File is what a save holds.
type File struct {
	// Version is that of the format of State.
	Version int `cbor:"-"`
	// Scene is the path, among Sources, of the scene's file.
	Scene   string            `cbor:"scene"`
	Sources map[string][]byte `cbor:"sources"`
	// Seed is what the scripts were loaded with. The run's own is in State.
	Seed uint64 `cbor:"seed"`
	// Extensions names those of the program that made it.
	Extensions []string `cbor:"extensions"`
	// State is from [Encode].
	State []byte `cbor:"state"`
	// Recording is nil in a plain save.
	Recording *Recording `cbor:"recording,omitempty"`
}

// Recording is what happened to a run after it was in a [File]'s State.
type Recording struct {
	Inputs []Input `cbor:"inputs"`
	Checks []Check `cbor:"checks"`
	// End is the last tick that was run.
	End int `cbor:"end"`
}

// Input is a change from outside, made after so many ticks. Data is the number of its kind, and then what [AppendFields] gives.
type Input struct {
	_    struct{} `cbor:",toarray"`
	Tick int
	Data []byte
}

// Check is the run's [Hash] at the end of a tick, before any input.
type Check struct {
	_    struct{} `cbor:",toarray"`
	Tick int
	Hash string
}

// Write writes a save. Equal files give equal bytes.
func Write(to io.Writer, file *File) error {
	if to == nil {
		return errors.New("there is no writer to save to")
	}
	encoding, err := cbor.CoreDetEncOptions().EncMode()
	if err != nil {
		return err
	}
	contents, err := encoding.Marshal(file)
	if err != nil {
		return err
	}
	if len(contents) > Largest {
		return fmt.Errorf("the save would pass the limit of %d MB; keep less in vars and messages", Largest>>20)
	}
	compressor, err := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderConcurrency(1), zstd.WithEncoderCRC(false))
	if err != nil {
		return err
	}
	body := compressor.EncodeAll(contents, nil)
	header := binary.LittleEndian.AppendUint32([]byte(magic), uint32(file.Version))
	header = binary.LittleEndian.AppendUint64(header, uint64(len(body)))
	header = binary.LittleEndian.AppendUint64(header, uint64(len(contents)))
	header = binary.LittleEndian.AppendUint64(header, xxh3.Hash(body))
	_, err = io.Copy(to, io.MultiReader(bytes.NewReader(header), bytes.NewReader(body)))
	return err
}

var (
	errNotASave = errors.New("this is not a Terrarium save; make one with run --save")
	errCutOff   = errors.New("this save is cut off; copy it again, whole")
	errAltered  = errors.New("this save has been altered or damaged since it was written; use another copy")
	errTooLarge = fmt.Errorf("this save holds more than the limit of %d MB", Largest>>20)
)

// Read reads a save, and no byte after it. Its errors do not name the file.
func Read(from io.Reader) (*File, error) {
	body, version, unpacked, err := readBody(from)
	if err != nil {
		return nil, err
	}
	decompressor, err := zstd.NewReader(nil, zstd.WithDecoderMaxMemory(Largest), zstd.WithDecodeAllCapLimit(true), zstd.WithDecoderConcurrency(1))
	if err != nil {
		return nil, err
	}
	defer decompressor.Close()
	contents, err := decompressor.DecodeAll(body, make([]byte, 0, unpacked))
	if err != nil || len(contents) != unpacked {
		return nil, errAltered
	}
	// A folder's name need not be UTF-8.
	decoding, err := cbor.DecOptions{UTF8: cbor.UTF8DecodeInvalid, MaxMapPairs: math.MaxInt32, MaxArrayElements: math.MaxInt32}.DecMode()
	if err != nil {
		return nil, err
	}
	file := File{Version: version}
	if decoding.Unmarshal(contents, &file) != nil {
		return nil, errAltered
	}
	return &file, nil
}

func readBody(from io.Reader) (body []byte, format, unpacked int, err error) {
	header, err := io.ReadAll(io.LimitReader(from, int64(headerSize)))
	switch start := min(len(header), len(magic)); {
	case err != nil:
		return nil, 0, 0, err
	case start == 0 || string(header[:start]) != magic[:start]:
		return nil, 0, 0, errNotASave
	case len(header) < headerSize:
		return nil, 0, 0, errCutOff
	}
	fields := header[len(magic):]
	version, checksum := binary.LittleEndian.Uint32(fields), binary.LittleEndian.Uint64(fields[20:])
	length, size := binary.LittleEndian.Uint64(fields[4:]), binary.LittleEndian.Uint64(fields[12:])
	switch {
	case version > Version:
		return nil, 0, 0, fmt.Errorf("this save has format version %d, and this Terrarium reads up to version %d; use a newer Terrarium", version, Version)
	case version == 0:
		return nil, 0, 0, errAltered
	case length > Largest || size > Largest:
		return nil, 0, 0, errTooLarge
	}
	body, err = io.ReadAll(io.LimitReader(from, int64(length)))
	switch {
	case err != nil:
		return nil, 0, 0, err
	case uint64(len(body)) < length:
		return nil, 0, 0, errCutOff
	case xxh3.Hash(body) != checksum:
		return nil, 0, 0, errAltered
	}
	return body, int(version), int(size), nil
}

// IsAt reports whether the file at path begins as a save does.
func IsAt(path string) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() { // opening a pipe can wait for ever
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	start, _ := io.ReadAll(io.LimitReader(file, int64(len(magic))))
	return string(start) == magic
}

// Replace has write fill a temporary file beside path, and then renames that. However it fails, a file
// that was at path stays whole.
func Replace(path string, write func(io.Writer) error) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	permissions := os.FileMode(0o644)
	if old, err := os.Stat(path); err == nil {
		if !old.Mode().IsRegular() { // renaming would put a file in place of a device or a pipe
			return errors.New("it is not an ordinary file")
		}
		permissions = old.Mode().Perm()
	}
	temporary, err := os.CreateTemp(filepath.Dir(path), ".terrarium-save-*")
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(temporary.Name()) }() // gone already, if all went well
	_ = temporary.Chmod(permissions)                   // not every file system has them
	if err := cmp.Or(write(temporary), temporary.Sync(), temporary.Close()); err != nil {
		return err
	}
	return os.Rename(temporary.Name(), path)
}
