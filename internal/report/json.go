package report

import (
	"encoding/json"
	"io"
	"math"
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
func (f *Figures) WriteJSON(w io.Writer) error { return json.NewEncoder(w).Encode(f) }

// WriteJSON writes the comparison as one object on one line.
func (c *Comparison) WriteJSON(w io.Writer) error { return json.NewEncoder(w).Encode(c) }
