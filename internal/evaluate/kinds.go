package evaluate

import "github.com/pageclass/pageclass/pageclass"

// Kind is a kind of page under its label: two labels may each have a kind of one name.
type Kind struct {
	Label pageclass.Label
	Name  string
}

// TrueKind is the kind that the case's row states.
func TrueKind(c Case) Kind { return Kind{c.Truth, c.Kind} }

// StatesKind reports whether the case's row has a kind. Only such cases count in the figures of kinds.
func StatesKind(c Case) bool { return c.Kind != "" }

// TallyKind counts the outcomes for one kind. A page with a wrong label has a wrong kind too.
func TallyKind(r *Report, kind Kind) (t Tally) {
	for _, c := range r.Cases {
		if StatesKind(c) {
			t.add(TrueKind(c) == kind, Kind{c.Label, c.CalledKind} == kind)
		}
	}
	return t
}

// LabelAccuracy is the share of the pages of a kind that were given the right label.
func LabelAccuracy(r *Report, kind Kind) float64 {
	return r.share(
		func(c Case) bool { return c.Label == c.Truth },
		func(c Case) bool { return TrueKind(c) == kind })
}

// KindAccuracy is the share of the pages rightly given a label whose kind is right too.
func KindAccuracy(r *Report, label pageclass.Label) float64 {
	return r.share(
		func(c Case) bool { return c.CalledKind == c.Kind },
		func(c Case) bool { return StatesKind(c) && c.Truth == label && c.Label == label })
}
