package evaluate

import (
	"maps"
	"slices"
)

// Group is the cases of a report that have something in common.
type Group struct {
	Name string
	*Report
}

// GroupBy splits the report by the name that each case gives, in the names' order.
func GroupBy(r *Report, nameOf func(Case) string) (groups []Group) {
	cases := map[string][]Case{}
	for _, c := range r.Cases {
		name := nameOf(c)
		cases[name] = append(cases[name], c)
	}
	for _, name := range slices.Sorted(maps.Keys(cases)) {
		part := *r
		part.Cases = cases[name]
		groups = append(groups, Group{name, &part})
	}
	return groups
}

// NotBorderline reports whether the case's row leaves its label in no doubt.
func NotBorderline(c Case) bool { return !c.Borderline }
