package features

import (
	"golang.org/x/net/html/atom"

	"github.com/pageclass/pageclass/internal/skim"
)

// measure is something that is counted on a page.
type measure uint8

const (
	_ measure = iota

	// Counted in each region.

	buyControls
	cartTags
	buyButtons
	offsiteBuyLinks
	pricedBuyControls
	prices
	priceTags
	lonePrices
	pricedCards
	links
	offsiteLinks
	sponsoredLinks
	images
	linkedImages
	headlines
	headings
	linkedHeadings
	articles
	buttons
	forms
	selects
	textAreas
	passwordFields
	emailFields
	numberFields
	choiceFields
	listItems
	tableRows
	figures
	quotations
	listings
	times

	// Counted for the whole page.

	allWords
	characters
	shortestSentences
	_
	_
	_
	_
	_
	brands
	distinctBrands
	appraisals
	distinctAppraisals
	urlShopTokens
	urlReviewTokens
	urlWords
	urlDepth
	homePage
	titleWords
	paragraphs
	proseWords
	commentWords
	furnitureWords
	fragmentWords
	linkWords
	measureCount
)

var measures = [measureCount]struct {
	name  string
	group string
}{
	buyControls:           {"buy-controls", BuyButton},
	cartTags:              {"cart-tags", BuyButton},
	buyButtons:            {"buy-buttons", Structure},
	offsiteBuyLinks:       {"offsite-buy-links", Structure},
	pricedBuyControls:     {"priced-buy-controls", Prices},
	prices:                {"prices", Prices},
	priceTags:             {"price-tags", Prices},
	lonePrices:            {"lone-prices", Prices},
	pricedCards:           {"priced-cards", Prices},
	links:                 {"links", Structure},
	offsiteLinks:          {"offsite-links", Structure},
	sponsoredLinks:        {"sponsored-links", Structure},
	images:                {"images", Structure},
	linkedImages:          {"linked-images", Structure},
	headlines:             {"headlines", Structure},
	headings:              {"headings", Structure},
	linkedHeadings:        {"linked-headings", Structure},
	articles:              {"articles", Structure},
	buttons:               {"buttons", Structure},
	forms:                 {"forms", Structure},
	selects:               {"selects", Structure},
	textAreas:             {"text-areas", Structure},
	passwordFields:        {"password-fields", Structure},
	emailFields:           {"email-fields", Structure},
	numberFields:          {"number-fields", Structure},
	choiceFields:          {"choice-fields", Structure},
	listItems:             {"list-items", Structure},
	tableRows:             {"table-rows", Structure},
	figures:               {"figures", Structure},
	quotations:            {"quotations", Structure},
	listings:              {"code-listings", Structure},
	times:                 {"times", Structure},
	allWords:              {"words", Textual},
	characters:            {"characters", Textual},
	shortestSentences:     {"sentences-to-3", Textual},
	shortestSentences + 1: {"sentences-to-7", Textual},
	shortestSentences + 2: {"sentences-to-15", Textual},
	shortestSentences + 3: {"sentences-to-25", Textual},
	shortestSentences + 4: {"sentences-to-40", Textual},
	shortestSentences + 5: {"sentences-over-40", Textual},
	brands:                {"brands", Brands},
	distinctBrands:        {"distinct-brands", Brands},
	appraisals:            {"appraisals", Appraisal},
	distinctAppraisals:    {"distinct-appraisals", Appraisal},
	urlShopTokens:         {"url-shop-tokens", URL},
	urlReviewTokens:       {"url-review-tokens", URL},
	urlWords:              {"url-words", Structure},
	urlDepth:              {"url-depth", Structure},
	homePage:              {"home-page", Structure},
	titleWords:            {"title-words", Structure},
	paragraphs:            {"paragraphs", Structure},
	proseWords:            {"prose-words", Structure},
	commentWords:          {"comment-words", Structure},
	furnitureWords:        {"furniture-words", Structure},
	fragmentWords:         {"fragment-words", Structure},
	linkWords:             {"link-words", Structure},
}

// elementMeasures are the measures that count elements of one name.
var elementMeasures = func() (byElement [256]measure) {
	for a, m := range map[atom.Atom]measure{
		atom.A: links, atom.Img: images, atom.H1: headlines, atom.H2: headings, atom.H3: headings,
		atom.H4: headings, atom.Article: articles, atom.Button: buttons, atom.Form: forms, atom.Select: selects,
		atom.Textarea: textAreas, atom.Li: listItems, atom.Tr: tableRows, atom.Figure: figures,
		atom.Blockquote: quotations, atom.Pre: listings, atom.Time: times,
	} {
		byElement[skim.ElementOf(a)] = m
	}
	return byElement
}()

// The regions of a page, each within the one before.
const (
	anywhere      = iota
	content       // outside the furniture
	underHeadline // where a product's price and buy button are
	regionCount
)

var regionPrefixes = [regionCount]string{"", "content.", "under-h1."}

// headlineReach is the length of the region under a headline, in words.
const headlineReach = 150

// count adds one to a measure, in each region that the current position is in.
func (x *Extractor) count(m measure) {
	x.counts[anywhere][m]++
	if x.within(inFurniture) {
		return
	}
	x.counts[content][m]++
	if x.words-x.headlineAt < headlineReach {
		x.counts[underHeadline][m]++
	}
}

func (v *Vocabulary) nameMeasures() {
	for m := buyControls; m < measureCount; m++ {
		if m >= allWords {
			v.measureLadders[anywhere][m] = v.Ladder(measures[m].name, 16)
			continue
		}
		for region, prefix := range regionPrefixes {
			v.measureLadders[region][m] = v.Ladder(prefix+measures[m].name, 9)
		}
	}
}

func (x *Extractor) addMeasures() {
	for region := range x.counts {
		for m, n := range &x.counts[region] {
			if n > 0 {
				x.bag.AddLadder(Measure, x.vocab.measureLadders[region][m], n)
			}
		}
	}
}
