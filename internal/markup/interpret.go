package markup

import (
	"cmp"
	"iter"
	"slices"
	"strconv"
)

// The bounds on interpretation, which references could otherwise make endless.
const (
	maxSteps    = 1 << 20 // properties looked at
	maxProducts = 128
	maxOffers   = 256 // of a product
	maxReviews  = 64
	maxTrails   = 8
	maxCrumbs   = 16
)

// Interpret returns what a page's items say.
func Interpret(items []*Item) Statements {
	if len(items) == 0 {
		return Statements{}
	}
	in := interpreter{defined: map[string]*Item{}, seen: map[*Item]bool{}, offered: map[*Item]bool{}}
	for _, item := range items {
		in.define(item, 0)
	}
	for _, item := range items {
		in.visit(item, place{})
	}
	for _, item := range in.strays {
		in.adopt(item)
	}
	in.addTrail(in.looseCrumbs)
	in.Publisher = cmp.Or(in.Publisher, in.siteName)
	return in.Statements
}

type interpreter struct {
	Statements
	defined     map[string]*Item // by id
	seen        map[*Item]bool
	offered     map[*Item]bool // the offers that have a product
	strays      []*Item        // offers and properties outside any product
	looseCrumbs []string       // data-vocabulary.org has an item for each, and none for the trail
	siteName    string
	steps       int
}

// place is where an item was met.
type place struct {
	depth   int
	listed  bool
	subject *Item // of which it is a review
	reviews int   // how many the subject has
}

// define notes the fullest item of each id.
func (in *interpreter) define(item *Item, depth int) {
	if item.id != "" {
		if old := in.defined[item.id]; old == nil || len(item.Properties) > len(old.Properties) {
			in.defined[item.id] = item
		}
	}
	for p := range in.properties(item) {
		if p.Item != nil && depth < maxDepth {
			in.define(p.Item, depth+1)
		}
	}
}

// properties returns those of an item, or none once the steps are used up. item may be nil.
func (in *interpreter) properties(item *Item) iter.Seq[Property] {
	return func(yield func(Property) bool) {
		if item == nil {
			return
		}
		for _, p := range item.Properties {
			if in.steps++; in.steps > maxSteps || !yield(p) {
				return
			}
		}
	}
}

// resolve returns the item that another refers to, or else that other. Pages give one id to several things,
// so only an item that says nothing itself is a reference.
func (in *interpreter) resolve(item *Item) *Item {
	if item != nil && item.id != "" && len(item.Properties) == 0 {
		return cmp.Or(in.defined[item.id], item)
	}
	return item
}

// get returns the first value of the first of the named properties that has one.
func (in *interpreter) get(item *Item, names ...string) Property {
	for _, name := range names {
		for p := range in.properties(item) {
			if p.Name == name && (p.Text != "" || p.Item != nil) {
				p.Item = in.resolve(p.Item)
				return p
			}
		}
	}
	return Property{}
}

// text is like get, and takes an item's name for its text.
func (in *interpreter) text(item *Item, names ...string) string {
	p := in.get(item, names...)
	return cmp.Or(p.Text, in.get(p.Item, "name", "title", "value").Text)
}

func (in *interpreter) visit(item *Item, at place) {
	if item == nil || len(item.Properties) == 0 || in.seen[item] || at.depth > maxDepth {
		return
	}
	in.seen[item] = true
	switch role := roleOf(item.Type); {
	case role == reviewType || at.subject != nil || in.get(item, "reviewrating").Name != "" && role != productType:
		in.addReview(item, at)
	case role == productType || role != listType && item.Type != "" && role != offerType && in.get(item, "offers").Item != nil:
		in.addProduct(item, at.listed)
	case role == offerType || item.Type == "" && at.depth == 0:
		in.visitStray(item, at)
	case role == trailType:
		in.addTrail(in.crumbs(item))
		return
	case role == crumbType:
		in.looseCrumbs = append(in.looseCrumbs, in.text(item, "title", "name"))
	case role == listType:
		at.listed = true
	case role == articleType || role == pageType:
		in.noteArticle(item)
	case role == siteType:
		in.siteName = cmp.Or(in.siteName, in.text(item, "name"))
	}
	in.visitValues(item, at)
}

func (in *interpreter) visitValues(item *Item, at place) {
	reviews := 0
	for p := range in.properties(item) {
		if p.Name == "review" || p.Name == "reviews" {
			reviews++
		}
	}
	for p := range in.properties(item) {
		next := place{depth: at.depth + 1, listed: at.listed}
		switch p.Name {
		case "review", "reviews":
			next.subject, next.reviews = item, reviews
		case "isrelatedto", "issimilarto", "isaccessoryorsparepartfor", "isconsumablefor", "itemlistelement":
			next.listed = true
		case "isvariantof", "model":
			continue
		}
		in.visit(in.resolve(p.Item), next)
	}
}

func (in *interpreter) noteArticle(item *Item) {
	in.Headline = cmp.Or(in.Headline, in.text(item, "headline"))
	in.Publisher = cmp.Or(in.Publisher, in.text(item, "publisher"))
}

func (in *interpreter) addReview(item *Item, at place) {
	if len(in.Reviews) == maxReviews {
		return
	}
	r := Review{
		Source: item.Source, Run: item.Run, Nested: at.subject != nil, Siblings: max(at.reviews-1, 0),
		Name: in.text(item, "name", "headline"), Author: in.text(item, "author", "reviewer"),
		Subject: cmp.Or(in.text(item, "itemreviewed"), in.text(at.subject, "name")),
		Brand:   in.text(cmp.Or(in.get(item, "itemreviewed").Item, at.subject), "brand", "manufacturer"),
	}
	rating := in.get(item, "reviewrating", "rating")
	scale := cmp.Or(rating.Item, item)
	if scale.Type != "aggregaterating" {
		r.Rating = cmp.Or(in.text(scale, "ratingvalue", "value"), rating.Text)
		r.BestRating = in.text(scale, "bestrating", "best")
	}
	in.Reviews = append(in.Reviews, r)
	if !r.Nested {
		in.noteArticle(item)
	}
}

// crumbs returns the names in a breadcrumb list: by position if all have one, and else as they come.
func (in *interpreter) crumbs(list *Item) []string {
	type crumb struct {
		position int
		name     string
	}
	var crumbs []crumb
	numbered := true
	for p := range in.properties(list) {
		if p.Name == "itemlistelement" && len(crumbs) < maxCrumbs {
			entry := in.resolve(p.Item)
			position, err := strconv.Atoi(in.text(entry, "position"))
			numbered = numbered && err == nil
			name := cmp.Or(in.text(entry, "name", "title"), in.text(in.get(entry, "item").Item, "name"), p.Text)
			crumbs = append(crumbs, crumb{position, name})
		}
	}
	if numbered {
		slices.SortStableFunc(crumbs, func(a, b crumb) int { return cmp.Compare(a.position, b.position) })
	}
	names := make([]string, len(crumbs))
	for i, c := range crumbs {
		names[i] = c.name
	}
	return names
}

func (in *interpreter) addTrail(names []string) {
	names = slices.DeleteFunc(names, func(name string) bool { return name == "" })
	if len(names) > 0 && len(in.Trails) < maxTrails {
		in.Trails = append(in.Trails, names[:min(len(names), maxCrumbs)])
	}
}
