package crawl

import (
	"bytes"
	"cmp"
	"io"
	"math"
	"slices"
	"strings"
	"sync"

	"golang.org/x/net/publicsuffix"

	"github.com/pageclass/pageclass/internal/linear"
	"github.com/pageclass/pageclass/internal/text"
	"github.com/pageclass/pageclass/pageclass"
)

const maxPicksPerSite = 2

// Unsure collects the pages that are most worth labelling: those nearest to a threshold, at most two a site.
// It holds no more pages than it is to pick, and serves any number of goroutines.
type Unsure struct {
	size                           int
	shopThreshold, reviewThreshold float64
	maxPageSize                    int64

	mu     sync.Mutex
	picks  []*Pick            // nearest first
	bySite map[string][]*Pick // nearest first; a page with no site is in none
}

// Pick is a page to label. As JSON it is a line of `pageclass classify --unsure`.
type Pick struct {
	// Row is the judgement of the page, which the JSON leaves out.
	Row         Row
	ContentType string
	Body        []byte
	// Distance is the least that a margin would have to move for the label to change.
	Distance float64

	site string
}

// WriteJSON writes the page as an input row that has no label, and is otherwise as [Row.WriteJSON].
func (p Pick) WriteJSON(w io.Writer) error {
	return writeLine(w, inputRow{p.Row.ID, p.Row.URL, p.ContentType, p.Body}, p.Row.Kept)
}

// MarshalJSON is as [Row.MarshalJSON].
func (p Pick) MarshalJSON() ([]byte, error) { return marshal(p.WriteJSON) }

// NewUnsure returns an Unsure that picks n of the pages that c judges. o is what c was made with.
func NewUnsure(n int, c *pageclass.Classifier, o pageclass.Options) *Unsure {
	u := &Unsure{
		size: n, shopThreshold: o.ShopThreshold, reviewThreshold: o.ReviewThreshold,
		maxPageSize: cmp.Or(o.MaxPageSize, pageclass.DefaultMaxPageSize), bySite: map[string][]*Pick{},
	}
	if o.Mix != (pageclass.Mix{}) || o.Precision != 0 {
		heads := c.Model().Spec().Heads
		u.shopThreshold = linear.Preference{Threshold: o.ShopThreshold, Share: o.Mix.Shop, Precision: o.Precision}.ThresholdOf(heads[0])
		u.reviewThreshold = linear.Preference{Threshold: o.ReviewThreshold, Share: o.Mix.Review, Precision: o.Precision}.ThresholdOf(heads[1])
	}
	return u
}

// Offer considers a page, whose row is given. It opens the page again, so see [Page.Hold].
// A page that failed or is unknown is passed over.
func (u *Unsure) Offer(p Page, row Row) error {
	if row.Label == pageclass.Unknown {
		return nil
	}
	pick := &Pick{Row: row, ContentType: p.ContentType, Distance: u.distance(row.Result), site: p.Notes.SiteOf(p.URL)}
	if !u.mayTake(pick) {
		return nil
	}
	var content bytes.Buffer
	if err := p.Load(&content, u.maxPageSize); err != nil {
		return err
	}
	pick.Body = content.Bytes()
	u.take(pick)
	return nil
}

// Picks returns the pages picked so far, nearest first.
func (u *Unsure) Picks() []Pick {
	u.mu.Lock()
	defer u.mu.Unlock()
	picks := make([]Pick, len(u.picks))
	for i, pick := range u.picks {
		picks[i] = *pick
	}
	return picks
}

func (u *Unsure) distance(r pageclass.Result) float64 {
	toShop := math.Abs(r.Shop.Margin - u.shopThreshold)
	if r.Label == pageclass.Shop { // which it stays whatever the review SVM says
		return toShop
	}
	return min(toShop, math.Abs(r.Review.Margin-u.reviewThreshold))
}

// mayTake spares most pages of a long run their second reading.
func (u *Unsure) mayTake(pick *Pick) bool {
	u.mu.Lock()
	defer u.mu.Unlock()
	return rank(u.picks, pick) < u.size && rank(u.bySite[pick.site], pick) < maxPicksPerSite
}

// take drops the farthest page of whichever limit the new one breaks. No page that is dropped
// could be wanted later, so the picks do not depend on the order in which pages come.
func (u *Unsure) take(pick *Pick) {
	u.mu.Lock()
	defer u.mu.Unlock()
	u.picks = slices.Insert(u.picks, rank(u.picks, pick), pick)
	if ofSite := u.bySite[pick.site]; pick.site != "" {
		u.bySite[pick.site] = slices.Insert(ofSite, rank(ofSite, pick), pick)
	}
	if ofSite := u.bySite[pick.site]; len(ofSite) > maxPicksPerSite {
		u.drop(ofSite[maxPicksPerSite])
	} else if len(u.picks) > u.size {
		u.drop(u.picks[u.size])
	}
}

func (u *Unsure) drop(pick *Pick) {
	isIt := func(p *Pick) bool { return p == pick }
	u.picks = slices.DeleteFunc(u.picks, isIt)
	if u.bySite[pick.site] = slices.DeleteFunc(u.bySite[pick.site], isIt); len(u.bySite[pick.site]) == 0 {
		delete(u.bySite, pick.site)
	}
}

// rank returns how many of picks come before pick. Ids settle a tie, since the order of arrival varies.
func rank(picks []*Pick, pick *Pick) int {
	i, _ := slices.BinarySearchFunc(picks, pick, func(a, b *Pick) int {
		return cmp.Or(cmp.Compare(a.Distance, b.Distance), cmp.Compare(a.Row.ID, b.Row.ID), cmp.Compare(a.Row.URL, b.Row.URL))
	})
	return i
}

// SiteOf returns the site of a page with these notes: Site, or else the URL's registered domain or host. It is empty if there is none.
func (n Notes) SiteOf(url string) string {
	if n.Site != "" {
		return n.Site
	}
	host := strings.TrimSuffix(string(text.ParseURL([]byte(url)).AppendHost(nil)), ".")
	if domain, err := publicsuffix.EffectiveTLDPlusOne(host); err == nil {
		return domain
	}
	return host
}
