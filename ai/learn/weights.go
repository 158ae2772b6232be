package learn

import (
	"bufio"
	"bytes"
	"cmp"
	"compress/gzip"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/gridgame/gridgame/turn"
)

// A file of weights is a line with the magic words and the format, and then a gzip stream,
// whose checksum guards it: the header as a line of JSON, and each weight as a varint.
const (
	magic     = "gridgame weights "
	format    = "1"
	maxHeader = 1 << 20
)

// ErrNotWeights is the error for data that is no file of weights, not even a damaged one.
var ErrNotWeights = errors.New("this is not a file of weights")

// Weights are what training has learned. Their fields Games and Moves count the self-play
// that went into them. They are for reading only.
type Weights struct {
	header
	network *network
	values  []int16 // set after set
}

type header struct {
	Game   string     `json:"game"`
	Rules  int        `json:"rules"`
	Setup  turn.Setup `json:"setup"`  // in training
	Serves []string   `json:"serves"` // the settings that may differ from it
	Games  int64      `json:"games"`  // of self-play so far
	Moves  int64      `json:"moves"`  // in those

	Shape shape `json:"shape"`
	Goal  goal  `json:"goal"`
	// EachSeat is set unless one seat's value is the opposite of the other's, or there is only one.
	EachSeat bool `json:"eachSeat"`
	// Fingerprint is a checksum of what the model reads in a certain game.
	Fingerprint uint32  `json:"fingerprint"`
	Step        float32 `json:"step"`  // what one of a value stands for
	Error       float32 `json:"error"` // the mean size of the latest errors, from which training resumes
}

// TrainedOn returns the setup that the weights were learned with. It refuses another game.
func (w *Weights) TrainedOn(game turn.Info) (turn.Setup, error) {
	switch {
	case w.Game != game.Name:
		return nil, fmt.Errorf("these weights are for %.20q, not %s", w.Game, game.Name)
	case w.Rules != game.Version:
		return nil, fmt.Errorf("these weights are for version %d of the rules, not %d: train again", w.Rules, game.Version)
	}
	setup, err := game.Complete(w.Setup)
	if err != nil {
		return nil, fmt.Errorf("these weights are for other settings: %w", err)
	}
	return setup, nil
}

// suit says why the weights do not suit a game with a setup, or returns nil.
func (w *Weights) suit(game turn.Info, setup turn.Setup) error {
	trained, err := w.TrainedOn(game)
	if err != nil {
		return err
	}
	setup, err = game.Complete(setup)
	if err != nil {
		return err
	}
	for _, s := range game.Settings {
		if !sameValue(setup[s.Name], trained[s.Name]) && !slices.Contains(w.Serves, s.Name) {
			return fmt.Errorf("these weights are for %s %.20q, not %.20q", s.Name, trained[s.Name], setup[s.Name])
		}
	}
	return nil
}

// sameValue takes 7, 07 and +7 for the same, as [turn.Setup.Int] does.
func sameValue(a, b string) bool {
	x, errA := strconv.Atoi(a)
	y, errB := strconv.Atoi(b)
	return a == b || errA == nil && errB == nil && x == y
}

// Encode returns the weights as a file. Equal weights give equal bytes.
func (w *Weights) Encode() []byte {
	body, _ := json.Marshal(w.header) // it holds nothing that JSON cannot
	body = append(body, '\n')
	for _, value := range w.values {
		body = binary.AppendVarint(body, int64(value))
	}
	file := bytes.NewBufferString(magic + format + "\n")
	packer := gzip.NewWriter(file)
	packer.Write(body)
	packer.Close()
	return file.Bytes()
}

// Decode reads a file of weights.
func Decode(file []byte) (*Weights, error) {
	line, packed, _ := bytes.Cut(file, []byte("\n"))
	version, ok := strings.CutPrefix(string(line), magic)
	switch {
	case !ok:
		return nil, ErrNotWeights
	case strings.HasSuffix(version, "\r"):
		return nil, errors.New("the weights are damaged: their line ends were converted, as if they were text")
	case version != format:
		return nil, fmt.Errorf("the weights are in format %.10q, which needs a newer program", version)
	}
	w, err := unpack(packed)
	if err != nil {
		return nil, fmt.Errorf("the weights are damaged: %w", err)
	}
	return w, nil
}

func unpack(packed []byte) (*Weights, error) {
	unpacker, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, err
	}
	body := bufio.NewReaderSize(unpacker, maxHeader)
	line, err := body.ReadSlice('\n')
	if err != nil {
		return nil, err
	}
	w := &Weights{}
	if err := json.Unmarshal(line, &w.header); err != nil {
		return nil, err
	}
	w.network, err = newNetwork(w.Shape)
	if err != nil {
		return nil, err
	}
	w.values = make([]int16, w.Shape.sets()*w.network.weights)
	for i := range w.values {
		value, err := binary.ReadVarint(body)
		if err != nil {
			return nil, err
		}
		w.values[i] = int16(max(math.MinInt16, min(value, math.MaxInt16)))
	}
	// Only at the end does gzip compare its checksum.
	if _, err := body.ReadByte(); err != io.EOF {
		return nil, cmp.Or(err, errors.New("they do not end where they should"))
	}
	return w, nil
}
