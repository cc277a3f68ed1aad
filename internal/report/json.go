package report

import (
	"encoding/json"
	"io"
	"math"

	"github.com/pageclass/pageclass/internal/text"
)

// number is a figure that may be undefined.
type number float64

// MarshalJSON writes null for an undefined figure.
func (n number) MarshalJSON() ([]byte, error) {
	if math.IsNaN(float64(n)) {
		return []byte("null"), nil
	}
	return json.Marshal(float64(n))
}

func (n number) fraction() string { return Fraction(float64(n)) }

func (n number) percent() string { return Percent(float64(n)) }

// WriteJSON writes the figures as one object on one line.
func (f *Figures) WriteJSON(w io.Writer) error { return writeJSON(w, f) }

// WriteJSON writes the comparison as one object on one line.
func (c *Comparison) WriteJSON(w io.Writer) error { return writeJSON(w, c) }

func writeJSON[T Figures | Comparison](w io.Writer, figures *T) error {
	line, err := json.Marshal(figures)
	if err == nil {
		_, err = w.Write(append(text.PrintableJSON(line), '\n'))
	}
	return err
}
