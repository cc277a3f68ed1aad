package counts

import (
	"github.com/pageclass/pageclass/internal/linear"
	"github.com/pageclass/pageclass/internal/page"
	"github.com/pageclass/pageclass/internal/terms"
)

// measure is something that is counted on a page.
type measure uint8

const (
	// These are no features.

	nothing measure = iota
	inputButtons
	buyInputs

	// Counted in each region.

	buyControls
	cartTags
	buyButtons
	offsiteBuyLinks
	pricedBuyControls
	allPrices
	priceTags
	lonePrices
	pricedCards
	links
	offsiteLinks
	sponsoredLinks
	images
	linkedImages
	headlines
	subheadings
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

var measureNames = [measureCount]struct {
	name  string
	group string
}{
	buyControls:           {"buy-controls", BuyButton},
	cartTags:              {"cart-tags", BuyButton},
	buyButtons:            {"buy-buttons", Structure},
	offsiteBuyLinks:       {"offsite-buy-links", Structure},
	pricedBuyControls:     {"priced-buy-controls", Prices},
	allPrices:             {"prices", Prices},
	priceTags:             {"price-tags", Prices},
	lonePrices:            {"lone-prices", Prices},
	pricedCards:           {"priced-cards", Prices},
	links:                 {"links", Structure},
	offsiteLinks:          {"offsite-links", Structure},
	sponsoredLinks:        {"sponsored-links", Structure},
	images:                {"images", Structure},
	linkedImages:          {"linked-images", Structure},
	headlines:             {"headlines", Structure},
	subheadings:           {"headings", Structure},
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

// measures are the counts of a page, each in the innermost region that it was found in.
type measures [page.RegionCount][measureCount]int

var regionPrefixes = [page.RegionCount]string{"", "content.", "under-h1."}

// whole returns a measure that is counted for the whole page.
func (m *measures) whole(what measure) *int { return &m[page.Anywhere][what] }

// The number of steps of each ladder.
const (
	regionSteps = 9
	wholeSteps  = 16
)

// eachMeasureLadder calls f for the ladders of the measures in the order of their terms, and returns where those end.
func eachMeasureLadder(f func(what measure, region page.Region, l ladder)) terms.ID {
	l := ladder{first: terms.FirstReserved}
	for what := buyControls; what < allWords; what++ {
		for region := page.RegionCount; region > 0; region-- {
			l = l.next(regionSteps)
			f(what, region-1, l)
		}
	}
	for what := allWords; what < measureCount; what++ {
		l = l.next(wholeSteps)
		f(what, page.Anywhere, l)
	}
	return l.next(0).first
}

func (m *measures) appendLadders(counts linear.Counts) {
	var sums [measureCount]int // a region's count includes those within it, which come first
	eachMeasureLadder(func(what measure, region page.Region, l ladder) {
		sums[what] += m[region][what]
		counts[Measure] = l.append(counts[Measure], sums[what])
	})
}
